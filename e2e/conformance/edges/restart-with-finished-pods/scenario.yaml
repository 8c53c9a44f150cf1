version: 1
title: Finished pods stay finished, and hold no CPU, after a kubelet restart
duration: 22s
behaviors:
  succeeded/app:
    exit: {after: 1s, code: 0}
  failed/app:
    exit: {after: 1s, code: 2}
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: succeeded}
      spec:
        restartPolicy: Never
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 1500m}
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: failed}
      spec:
        restartPolicy: Never
        containers:
          - {name: app, image: 'app:1'}
  - at: 7s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: next}
      spec:
        containers:
          - name: app
            image: app:1
            resources:
              requests: {cpu: 1500m}
  - at: 10s
    restartKubelet: {downFor: 2s}
  - at: 16s
    delete: {pod: failed}
