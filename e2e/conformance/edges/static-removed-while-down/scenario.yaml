version: 1
title: A static pod is removed while the kubelet is down
duration: 26s
behaviors:
  etcd:
    sigterm: {after: 5s, code: 0}
steps:
  - at: 0s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        containers:
          - {name: etcd, image: 'etcd:1'}
  - at: 6s
    restartKubelet: {downFor: 3s}
  - at: 7s
    removeStatic: {pod: etcd}
