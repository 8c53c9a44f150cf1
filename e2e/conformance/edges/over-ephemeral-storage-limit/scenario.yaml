version: 1
title: A container writes more than its ephemeral-storage limit
duration: 36s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        containers:
          - name: app
            image: app:1
            command: [sh, -c, dd if=/dev/zero of=/tmp/fill bs=1M count=20; trap 'exit 0' TERM; sleep 3600 & wait]
            resources:
              limits: {ephemeral-storage: 10Mi}
