version: 1
title: The kubelet restarts during a slow unmount
duration: 28s
steps:
  - at: 0s
    fault: {call: NodeUnpublishVolume, delay: 6s}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: web-data}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: data, mountPath: /data}
  - at: 5s
    delete: {pod: web}
  - at: 9s
    restartKubelet: {downFor: 2s}
