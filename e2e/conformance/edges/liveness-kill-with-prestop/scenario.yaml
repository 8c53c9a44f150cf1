version: 1
title: A liveness kill runs the preStop hook, and the pod is deleted meanwhile
duration: 28s
behaviors:
  app:
    unhealthyAfter: 3s
    sigterm: {after: 2s, code: 1}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: kept}
      spec:
        containers:
          - name: app
            image: app:1
            livenessProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 1
              failureThreshold: 2
            lifecycle:
              preStop:
                exec:
                  command: [sleep, '5']
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: deleted}
      spec:
        containers:
          - name: app
            image: app:1
            livenessProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 1
              failureThreshold: 2
            lifecycle:
              preStop:
                exec:
                  command: [sleep, '5']
  - at: 8s
    delete: {pod: deleted}
