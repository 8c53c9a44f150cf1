version: 1
title: A second delete shortens the grace period during a preStop hook
duration: 28s
behaviors:
  app: {sigterm: ignore}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        terminationGracePeriodSeconds: 14
        containers:
          - name: app
            image: app:1
            lifecycle:
              preStop:
                exec:
                  command: [sleep, '6']
  - at: 4s
    delete: {pod: web}
  - at: 7s
    delete: {pod: web, gracePeriod: 4}
