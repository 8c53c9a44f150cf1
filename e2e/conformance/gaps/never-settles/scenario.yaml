version: 1
title: A hook that never ends, and a static pod that is put back as it stops
duration: 192s
behaviors:
  etcd/app: {sigterm: {after: 2s, code: 0}}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: hooked}
      spec:
        terminationGracePeriodSeconds: 2
        containers:
          - name: app
            image: app:1
            lifecycle:
              postStart:
                exec: {command: [sleep, "1000"]}
  - at: 0s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        terminationGracePeriodSeconds: 4
        restartPolicy: OnFailure
        containers:
          - name: app
            image: app:1
  - at: 4s
    delete: {pod: hooked}
  - at: 4s
    removeStatic: {pod: etcd}
  - at: 5s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        terminationGracePeriodSeconds: 4
        restartPolicy: OnFailure
        containers:
          - name: app
            image: app:1
