version: 1
title: A static pod passes its deadline, and is slow to stop
duration: 18s
behaviors:
  app: {sigterm: {after: 6s, code: 0}}
steps:
  - at: 0s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        activeDeadlineSeconds: 5
        containers:
          - name: app
            image: app:1
