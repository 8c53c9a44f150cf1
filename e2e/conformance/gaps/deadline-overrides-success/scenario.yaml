version: 1
title: A deadline passes just after a deleted pod has Succeeded, while PLEG is held up
duration: 21s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        activeDeadlineSeconds: 12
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
  - at: 7s
    fault: {call: PodSandboxStatus, pod: other, delay: 7s, for: 2s}
  - at: 7s
    kill: {pod: other, container: app}
  - at: 9s
    delete: {pod: web}
