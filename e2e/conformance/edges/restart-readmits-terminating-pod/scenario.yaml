version: 1
title: After a kubelet restart, a terminating pod and a newcomer compete for the CPU
duration: 26s
behaviors:
  old/app:
    sigterm: {after: 12s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: old}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 1500m}
  - at: 4s
    delete: {pod: old}
  - at: 5s
    restartKubelet: {downFor: 4s}
  - at: 6s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: new}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 1500m}
