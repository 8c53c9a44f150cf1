version: 1
title: A postStart hook fails in a container with a preStop hook and a neighbor
duration: 22s
behaviors:
  app:
    sigterm: {after: 2s, code: 1}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        restartPolicy: Never
        containers:
          - name: app
            image: app:1
            lifecycle:
              postStart:
                exec:
                  command: [sh, -c, sleep 1; exit 1]
              preStop:
                exec:
                  command: [sleep, '2']
          - name: logs
            image: logs:1
            command: [sleep, '4']
