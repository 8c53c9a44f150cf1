version: 1
title: Sandboxes die while the kubelet is down
duration: 24s
behaviors:
  setup:
    exit: {after: 1s, code: 0}
  app:
    sigterm: {after: 1s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        initContainers:
          - {name: setup, image: 'setup:1'}
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: job}
      spec:
        restartPolicy: Never
        containers:
          - {name: app, image: 'app:1'}
  - at: 6s
    restartKubelet: {downFor: 4s}
  - at: 7s
    kill: {pod: web}
  - at: 7s
    kill: {pod: job}
