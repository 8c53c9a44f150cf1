version: 1
title: One pod overfills its emptyDir, and another its own layer
duration: 66s
behaviors:
  cache/app:
    disk: {to: 20Mi, volume: data}
    sigterm: {after: 6s, code: 1}
  layer/app:
    disk: 20Mi
    sigterm: {after: 6s, code: 1}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: cache}
      spec:
        volumes:
          - name: data
            emptyDir: {sizeLimit: 10Mi}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: data, mountPath: /data}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: layer}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              limits: {ephemeral-storage: 10Mi}
            lifecycle:
              preStop:
                exec:
                  command: [sleep, '4']
