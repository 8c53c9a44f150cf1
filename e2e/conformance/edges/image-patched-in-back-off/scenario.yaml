version: 1
title: Images are patched during crash and pull back-off
duration: 28s
images:
  app:typo: {missing: true}
behaviors:
  crashing/app:
    exit: {after: 1s, code: 1}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: crashing}
      spec:
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: typo}
      spec:
        containers:
          - {name: app, image: 'app:typo'}
  - at: 8s
    patch:
      pod: crashing
      merge:
        spec:
          containers:
            - {name: app, image: 'app:2'}
  - at: 8s
    patch:
      pod: typo
      merge:
        spec:
          containers:
            - {name: app, image: 'app:2'}
