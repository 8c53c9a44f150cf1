version: 1
title: A deadline passes just after a deleted pod has Succeeded
duration: 18s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        activeDeadlineSeconds: 9
        containers:
          - name: app
            image: app:1
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: other}
      spec:
        containers:
          - name: app
            image: app:1
  - at: 4s
    fault: {call: PodSandboxStatus, pod: other, delay: 7s, for: 2s}
  - at: 4s
    kill: {pod: other, container: app}
  - at: 6s
    delete: {pod: web}
