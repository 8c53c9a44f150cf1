version: 1
title: Pods with volumes are deleted while the kubelet is down
duration: 26s
behaviors:
  app:
    sigterm: {after: 3s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: graceful}
      spec:
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: graceful-data}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: data, mountPath: /data}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: forced}
      spec:
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: forced-data}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: data, mountPath: /data}
  - at: 6s
    restartKubelet: {downFor: 4s}
  - at: 7s
    delete: {pod: graceful}
  - at: 7s
    delete: {pod: forced, gracePeriod: 0}
