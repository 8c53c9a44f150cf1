version: 1
title: The kubelet restarts while an unready pod drains
duration: 24s
behaviors:
  app: {sigterm: {after: 28s, code: 0, unhealthy: true}}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        containers:
          - name: app
            image: app:1
            readinessProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 1
              failureThreshold: 1
  - at: 3s
    delete: {pod: web}
  - at: 6s
    restartKubelet: {}
