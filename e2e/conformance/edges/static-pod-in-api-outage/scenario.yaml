version: 1
title: A static pod is written and edited while the API server is away
duration: 36s
steps:
  - at: 1s
    apiOutage: {for: 8s}
  - at: 2s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        containers:
          - name: app
            image: app:1
  - at: 6s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        containers:
          - name: app
            image: app:2
