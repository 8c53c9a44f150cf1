version: 1
title: A slow pull holds up another, whose pod is deleted as it waits
duration: 20s
steps:
  - at: 0s
    fault: {call: PullImage, delay: 10s, for: 3s}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: first}
      spec:
        containers:
          - name: app
            image: big:1
  - at: 4s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: second}
      spec:
        containers:
          - name: app
            image: app:1
  - at: 7s
    delete: {pod: second}
