version: 1
title: The sandbox of a pod that never restarts dies while only its sidecar runs
duration: 200s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: job}
      spec:
        restartPolicy: Never
        terminationGracePeriodSeconds: 4
        initContainers:
          - name: side
            image: side:1
            restartPolicy: Always
            startupProbe:
              httpGet: {path: /healthz, port: 8080}
              initialDelaySeconds: 20
        containers:
          - name: app
            image: app:1
  - at: 6s
    kill: {pod: job}
  - at: 12s
    restartKubelet: {}
