version: 1
title: A new kubelet admits a static pod first, and refuses a running pod with its port
duration: 20s
behaviors:
  web/app: {sigterm: {after: 1s, code: 0}}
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
            ports:
              - {containerPort: 80, hostPort: 8080}
  - at: 5s
    restartKubelet: {downFor: 2s}
  - at: 6s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: proxy}
      spec:
        containers:
          - name: app
            image: app:1
            ports:
              - {containerPort: 80, hostPort: 8080}
