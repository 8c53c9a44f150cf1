version: 1
title: A sidecar crashes while its pod terminates
duration: 22s
behaviors:
  proxy:
    exit: {after: 7s, code: 1}
  app:
    sigterm: {after: 8s, code: 0}
  logs:
    sigterm: {after: 1s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        initContainers:
          - {name: logs, image: 'logs:1', restartPolicy: Always}
          - {name: proxy, image: 'proxy:1', restartPolicy: Always}
        containers:
          - {name: app, image: 'app:1'}
  - at: 6s
    delete: {pod: web}
