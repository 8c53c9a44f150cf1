version: 1
title: The kubelet restarts while init containers run
duration: 26s
behaviors:
  running/setup:
    exit: {after: 13s, code: 0}
  finishes/setup:
    exit: {after: 5s, code: 0}
  migrate:
    exit: {after: 2s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: running}
      spec:
        initContainers:
          - {name: setup, image: 'setup:1'}
          - {name: migrate, image: 'migrate:1'}
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: finishes}
      spec:
        initContainers:
          - {name: setup, image: 'setup:1'}
          - {name: migrate, image: 'migrate:1'}
        containers:
          - {name: app, image: 'app:1'}
  - at: 4s
    restartKubelet: {downFor: 5s}
