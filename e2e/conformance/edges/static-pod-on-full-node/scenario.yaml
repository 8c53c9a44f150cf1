version: 1
title: A static pod arrives on a node with no room for another pod
duration: 22s
node: {maxPods: 2}
behaviors:
  app:
    sigterm: {after: 3s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: best-effort}
      spec:
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: burstable}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 100m}
  - at: 5s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        containers:
          - {name: etcd, image: 'etcd:1'}
  - at: 15s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: late}
      spec:
        containers:
          - {name: app, image: 'app:1'}
