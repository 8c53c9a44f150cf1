version: 1
title: A critical pod pushes out pods of several QoS classes
duration: 24s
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
      metadata: {name: small}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 300m}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: medium}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 500m}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: guaranteed}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              limits: {cpu: '1', memory: 64Mi}
  - at: 6s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: critical}
      spec:
        priorityClassName: system-node-critical
        containers:
          - name: agent
            image: agent:1
            resources:
              requests: {cpu: 1400m}
