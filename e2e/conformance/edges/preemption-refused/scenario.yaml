version: 1
title: Preemption cannot help a critical pod, and spares other critical pods
duration: 20s
behaviors:
  app:
    sigterm: {after: 2s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: agent}
      spec:
        priorityClassName: system-node-critical
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 1200m}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 500m}
  - at: 5s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: dns}
      spec:
        priorityClassName: system-cluster-critical
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: '1'}
  - at: 9s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        containers:
          - name: etcd
            image: etcd:1
            resources:
              requests: {cpu: '1'}
