version: 1
title: The kubelet restarts during a slow mount
duration: 28s
steps:
  - at: 0s
    fault: {call: NodePublishVolume, delay: 8s, for: 5s}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: kept}
      spec:
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: kept-data}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: data, mountPath: /data}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: deleted}
      spec:
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: deleted-data}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: data, mountPath: /data}
  - at: 4s
    restartKubelet: {downFor: 3s}
  - at: 5s
    delete: {pod: deleted}
