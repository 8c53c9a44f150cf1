version: 1
title: Evicting a pod with a finalizer, a pending pod and a finished pod
duration: 22s
images:
  app:typo: {missing: true}
behaviors:
  held/app:
    sigterm: {after: 2s, code: 1}
  done/app:
    exit: {after: 1s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata:
        name: held
        finalizers: [example.com/hold]
      spec:
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pending}
      spec:
        containers:
          - {name: app, image: 'app:typo'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: done}
      spec:
        restartPolicy: Never
        containers:
          - {name: app, image: 'app:1'}
  - at: 7s
    evict: {pod: held}
  - at: 7s
    evict: {pod: pending}
  - at: 7s
    evict: {pod: done}
  - at: 16s
    patch:
      pod: held
      merge:
        metadata: {finalizers: null}
