/** Pods with a readiness probe every 10 s run for so many seconds, and are all deleted. */
export function churnScenario(pods, seconds) {
  const names = Array.from({ length: pods }, (_, index) => `pod-${index}`);
  const readinessProbe = { httpGet: { path: '/', port: 8080 }, periodSeconds: 10 };
  const spec = { containers: [{ name: 'server', image: 'bench/server:1.0', readinessProbe }] };
  return JSON.stringify({
    version: 1,
    title: 'Churn',
    duration: `${seconds + 30 + Math.ceil(pods / 5)}s`,
    node: { maxPods: pods },
    // One pod falls ill late, to show that the probes were really kept up.
    behaviors: { 'pod-0/server': { unhealthyAfter: `${seconds - 100}s` } },
    steps: [
      ...names.map((name) => ({
        at: '0s',
        apply: { apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec },
      })),
      ...names.map((pod) => ({ at: `${seconds}s`, delete: { pod } })),
    ],
  });
}
