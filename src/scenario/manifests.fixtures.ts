import { parseScenario } from './parse.ts';

export const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 2 # one to spare
  selector:
    matchLabels: &labels { app: web }
  template:
    metadata:
      labels: *labels
    spec:
      containers:
        - name: app
          image: nginx:1.27
          envFrom:
            - secretRef: { name: login }
          readinessProbe:
            httpGet: { port: 80 }
`;

export const SERVICE = 'apiVersion: v1\nkind: Service\nmetadata: { name: front }\n';

export const workload = (kind, spec = {}, podSpec = {}) => ({
  kind,
  metadata: { name: 'web' },
  spec: { ...spec, template: { spec: { containers: [{ name: 'app', image: 'app:1' }], ...podSpec } } },
});

export const textOf = (...objects) => objects.map((object) => JSON.stringify(object)).join('\n---\n');

export const podsOf = (text) =>
  parseScenario(text).steps.flatMap(({ action }) => (action.manifest?.kind === 'Pod' ? action.manifest : []));
