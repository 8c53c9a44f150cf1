version: 1
title: The kubelet restarts under startup probes, readiness probes and a sidecar
duration: 30s
behaviors:
  proxy: {healthyAfter: 1s}
  plain/app: {healthyAfter: 1s}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: meshed}
      spec:
        initContainers:
          - name: proxy
            image: proxy:1
            restartPolicy: Always
            startupProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 2
              failureThreshold: 10
            readinessProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 3
        containers:
          - name: app
            image: app:1
            command: [sleep, '3600']
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: plain}
      spec:
        containers:
          - name: app
            image: app:1
            startupProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 2
              failureThreshold: 10
            readinessProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 3
  - at: 12s
    restartKubelet: {downFor: 2s}
