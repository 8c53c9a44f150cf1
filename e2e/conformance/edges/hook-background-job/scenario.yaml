version: 1
title: A hook leaves a background job that holds its output
duration: 24s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: holds}
      spec:
        containers:
          - name: app
            image: app:1
            lifecycle:
              postStart:
                exec:
                  command: [sh, -c, sleep 6 &]
              preStop:
                exec:
                  command: [sh, -c, sleep 6 &]
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: detached}
      spec:
        containers:
          - name: app
            image: app:1
            lifecycle:
              postStart:
                exec:
                  command: [sh, -c, sleep 6 >/dev/null 2>&1 &]
              preStop:
                exec:
                  command: [sh, -c, sleep 6 >/dev/null 2>&1 &]
  - at: 11s
    delete: {pod: holds}
  - at: 11s
    delete: {pod: detached}
