version: 1
title: The kubelet restarts during a preStop hook
duration: 28s
behaviors:
  app:
    sigterm: {after: 2s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        terminationGracePeriodSeconds: 20
        containers:
          - name: app
            image: app:1
            lifecycle:
              preStop:
                exec:
                  command: [sleep, '8']
  - at: 4s
    delete: {pod: web}
  - at: 7s
    restartKubelet: {downFor: 2s}
