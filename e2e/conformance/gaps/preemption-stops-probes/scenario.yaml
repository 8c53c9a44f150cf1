version: 1
title: A victim of preemption drains, while another pod falls ill
duration: 22s
node: {maxPods: 2}
behaviors:
  victim/app: {sigterm: {after: 10s, code: 0, unhealthy: true}}
  bystander/app: {unhealthyAfter: 7s}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: victim}
      spec:
        containers:
          - name: app
            image: app:1
            readinessProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 1
              failureThreshold: 1
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: bystander}
      spec:
        containers:
          - name: app
            image: app:1
            readinessProbe:
              httpGet: {path: /healthz, port: 8080}
              periodSeconds: 1
              failureThreshold: 1
            resources:
              requests: {cpu: 100m}
  - at: 5s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        containers:
          - name: app
            image: app:1
