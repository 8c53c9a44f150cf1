version: 1
title: The runtime fails to create one container and to start another
duration: 32s
steps:
  - at: 0s
    fault: {call: CreateContainer, pod: uncreated, fail: no space left on device, for: 6s}
  - at: 0s
    fault: {call: StartContainer, pod: unstarted, fail: runtime is busy, for: 6s}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: uncreated}
      spec:
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: unstarted}
      spec:
        containers:
          - {name: app, image: 'app:1'}
