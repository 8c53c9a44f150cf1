version: 1
title: A container falls ill while the runtime is slow to list
duration: 22s
behaviors:
  app: {unhealthyAfter: 8s}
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
  - at: 4s
    fault: {call: ListContainers, delay: 12s, for: 2500ms}
