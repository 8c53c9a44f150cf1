version: 1
title: A readiness gate opens and closes
duration: 16s
steps:
  - at: 0s
    apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        readinessGates:
          - {conditionType: example.com/gate}
        containers:
          - name: app
            image: app:1
  - at: 5s
    setCondition: {pod: web, type: example.com/gate, status: true}
  - at: 10s
    setCondition: {pod: web, type: example.com/gate, status: false}
