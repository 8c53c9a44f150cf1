version: 1
title: A kubelet restart forgets the crash back-off
duration: 36s
behaviors:
  app:
    exit: {after: 1s, code: 1}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        containers:
          - {name: app, image: 'app:1'}
  - at: 8s
    restartKubelet: {downFor: 2s}
