version: 1
title: The kubelet restarts while it cannot reach the API server
duration: 36s
behaviors:
  job/app:
    exit: {after: 7s, code: 0}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        containers:
          - {name: app, image: 'app:1'}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: job}
      spec:
        restartPolicy: Never
        containers:
          - {name: app, image: 'app:1'}
  - at: 5s
    apiOutage: {for: 9s}
  - at: 6s
    restartKubelet: {downFor: 2s}
  - at: 9s
    writeStatic:
      apiVersion: v1
      kind: Pod
      metadata: {name: etcd}
      spec:
        containers:
          - {name: etcd, image: 'etcd:1'}
