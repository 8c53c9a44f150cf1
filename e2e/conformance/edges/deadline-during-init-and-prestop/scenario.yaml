version: 1
title: Deadlines pass during an init container and before a preStop hook
duration: 26s
behaviors:
  setup:
    sigterm: {after: 2s, code: 1}
  app:
    sigterm: {after: 1s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: initializing}
      spec:
        initContainers:
          - {name: setup, image: 'setup:1'}
        activeDeadlineSeconds: 5
        restartPolicy: Never
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: hooked}
      spec:
        activeDeadlineSeconds: 5
        containers:
          - name: app
            image: app:1
            lifecycle:
              preStop:
                exec:
                  command: [sleep, '4']
  - at: 8s
    patch:
      pod: initializing
      merge:
        metadata:
          labels: {poke: once}
  - at: 8s
    patch:
      pod: hooked
      merge:
        metadata:
          labels: {poke: once}
