version: 1
title: A new kubelet refuses a running pod, and cannot list the runtime
duration: 30s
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
  - at: 3s
    restartKubelet: {}
  - at: 3s
    apiOutage: {for: 5s}
  - at: 3.5s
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
  - at: 7.5s
    fault: {call: ListPodSandbox, fail: the runtime is busy}
