// The churn workload on the nearest peer, @ngrok/webernetes. It prints { wallMs, rssMb }.
// wallMs leaves out module loading and the cluster's boot. rssMb is the peak of the whole process.
import { register } from 'node:module';
import { setImmediate as nextMacrotask } from 'node:timers/promises';

const PODS = 110;
const STEP_MS = 1000;
const RUN_SECONDS = 600;
const PROBE_PERIOD_SECONDS = 10;
const WALL_LIMIT_MS = 120_000;
const namespace = 'default';

// The peer hands requests for unknown hosts to the real fetch. Nothing here may leave the process.
globalThis.fetch = () => Promise.reject(new Error('the benchmark has no network'));

// The published files import each other without extensions, which only bundlers resolve.
async function importPeer() {
  const hook = `export async function resolve(specifier, context, next) {
    if (!specifier.startsWith(".") || specifier.endsWith(".js")) return next(specifier, context);
    try { return await next(specifier + ".js", context); }
    catch { return next(specifier + "/index.js", context); }
  }`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
  return import('@ngrok/webernetes');
}

const { BaseImage, Cluster } = await importPeer();
const counts = { started: 0, stopped: 0, probes: 0 };

class Server extends BaseImage {
  static imageName = 'bench/server';
  static imageVersion = '1.0';
  defaultCommand = ['serve'];

  async exec(ctx) {
    counts.started++;
    ctx.listenHttp(8080, async () => {
      counts.probes++;
      return { status: 200, body: 'ok' };
    });
    try {
      return await ctx.waitUntilKilled();
    } finally {
      counts.stopped++;
    }
  }
}

function podManifest(index) {
  const readinessProbe = { httpGet: { path: '/', port: 8080 }, periodSeconds: PROBE_PERIOD_SECONDS };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: `pod-${index}`, namespace },
    spec: {
      nodeName: 'node-1',
      containers: [{ name: 'server', image: 'bench/server:1.0', readinessProbe }],
    },
  };
}

const cluster = new Cluster({ nodes: 1 });
cluster.registerImage(Server);
await cluster.init();
const { clock } = cluster;
const api = cluster.api.corev1;
const listPods = async () => (await api.listNamespacedPod({ namespace })).items;
const isReady = (pod) =>
  pod.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');

const wallStart = performance.now();
const simStart = clock.nowMs();
const wallMs = () => Math.round(performance.now() - wallStart);
const simSeconds = () => (clock.nowMs() - simStart) / 1000;

// The peer has no speed setting. step() fires timers synchronously without running the promises
// they wake, so time advances in slices no longer than its 1 s PLEG period, with a macrotask after
// each. The clock keeps running because a paused one also holds back the peer's own microtasks.
async function advanceUntil(done) {
  while (!(await done())) {
    if (wallMs() > WALL_LIMIT_MS) throw new Error(`out of time at ${simSeconds()} simulated s`);
    clock.step(STEP_MS);
    await nextMacrotask();
  }
}

await cluster.apply(Array.from({ length: PODS }, (_, index) => podManifest(index)));
await advanceUntil(() => simSeconds() >= RUN_SECONDS);
const pods = await listPods();
const ready = pods.filter(isReady).length;

for (const pod of pods) await api.deleteNamespacedPod({ namespace, name: pod.metadata.name });
await advanceUntil(async () => counts.stopped === counts.started && (await listPods()).length === 0);

const result = {
  wallMs: wallMs(),
  rssMb: Math.round(process.resourceUsage().maxRSS / 1024),
};

const idealProbes = (PODS * RUN_SECONDS) / PROBE_PERIOD_SECONDS;
if (ready !== PODS || counts.started !== PODS || counts.probes < 0.9 * idealProbes) {
  throw new Error('the peer skipped work, so the timing is void');
}
console.log(JSON.stringify(result));
await cluster.close();
