version: 1
title: Pods that ask for too much memory or storage, another kind of node or another OS
duration: 12s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: memory}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {memory: 4Ti}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: storage}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {ephemeral-storage: 400Ti}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: elsewhere}
      spec:
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions:
                    - {key: kubernetes.io/arch, operator: NotIn, values: [amd64]}
        containers:
          - name: app
            image: app:1
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: here}
      spec:
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions:
                    - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        containers:
          - name: app
            image: app:1
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: windows}
      spec:
        os: {name: windows}
        containers:
          - name: app
            image: app:1
  - at: 6s
    delete: {pod: memory}
