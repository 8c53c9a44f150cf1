version: 1
title: Exec probes run past their timeout
duration: 24s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: unready}
      spec:
        containers:
          - name: app
            image: app:1
            readinessProbe:
              exec:
                command: [sleep, '5']
              periodSeconds: 3
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: killed}
      spec:
        restartPolicy: Never
        containers:
          - name: app
            image: app:1
            livenessProbe:
              exec:
                command: [sleep, '5']
              periodSeconds: 3
              timeoutSeconds: 2
              failureThreshold: 2
