version: 1
title: preStop hooks send signals to PID 1
duration: 22s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: interrupted}
      spec:
        terminationGracePeriodSeconds: 8
        containers:
          - name: app
            image: app:1
            command: [sh, -c, trap 'exit 3' INT; while true; do sleep 1; done]
            lifecycle:
              preStop:
                exec:
                  command: [sh, -c, kill -INT 1; sleep 4]
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: terminated}
      spec:
        terminationGracePeriodSeconds: 8
        containers:
          - name: app
            image: app:1
            command: [sh, -c, trap 'exit 0' TERM; sleep 3600 & wait]
            lifecycle:
              preStop:
                exec:
                  command: [sh, -c, kill 1; sleep 4]
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: deaf}
      spec:
        terminationGracePeriodSeconds: 8
        containers:
          - name: app
            image: app:1
            command: [sleep, '3600']
            lifecycle:
              preStop:
                exec:
                  command: [sh, -c, kill -INT 1; kill 1]
  - at: 5s
    delete: {pod: interrupted}
  - at: 5s
    delete: {pod: terminated}
  - at: 5s
    delete: {pod: deaf}
