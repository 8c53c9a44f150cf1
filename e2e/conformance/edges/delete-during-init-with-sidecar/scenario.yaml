version: 1
title: A pod is deleted during an init container that follows a sidecar
duration: 20s
behaviors:
  setup:
    sigterm: {after: 3s, code: 0}
  proxy:
    sigterm: {after: 2s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        finalizers: [example.com/hold]
      spec:
        initContainers:
          - {name: proxy, image: 'proxy:1', restartPolicy: Always}
          - {name: setup, image: 'setup:1'}
          - {name: migrate, image: 'migrate:1'}
        containers:
          - {name: app, image: 'app:1'}
  - at: 6s
    delete: {pod: web}
