version: 1
title: A pod with two claims is replaced while unstaging fails
duration: 22s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        volumes:
          - name: one
            persistentVolumeClaim: {claimName: one}
          - name: two
            persistentVolumeClaim: {claimName: two}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: one, mountPath: /one}
              - {name: two, mountPath: /two}
  - at: 5s
    fault: {call: NodeUnstageVolume, fail: device is busy, for: 8s}
  - at: 5s
    delete: {pod: web}
  - at: 10s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        volumes:
          - name: one
            persistentVolumeClaim: {claimName: one}
          - name: two
            persistentVolumeClaim: {claimName: two}
        containers:
          - name: app
            image: app:1
            volumeMounts:
              - {name: one, mountPath: /one}
              - {name: two, mountPath: /two}
  - at: 16s
    delete: {pod: web}
