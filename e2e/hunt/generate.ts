// Varied scenarios for the search to start from. Probes and images are such that the recorder can play them.
import type { Dice } from '../../src/races/dice.ts';

type Fields = Record<string, unknown>;

const VOLUMES: Fields[] = [
  { name: 'scratch', emptyDir: {} },
  { name: 'host', hostPath: { path: '/tmp' } },
  { name: 'labels', downwardAPI: { items: [{ path: 'name', fieldRef: { fieldPath: 'metadata.name' } }] } },
];
/** A static pod may not refer to API objects. */
const API_VOLUMES: Fields[] = [
  { name: 'one', persistentVolumeClaim: { claimName: 'one' } },
  { name: 'two', persistentVolumeClaim: { claimName: 'two' } },
  { name: 'settings', configMap: { name: 'settings' } },
  { name: 'token', secret: { secretName: 'token' } },
];
const SCRIPTS = [
  'sleep 3',
  'sleep 2; exit 1',
  'sleep 1000',
  'trap "sleep 2; exit 0" TERM; while true; do sleep 1; done',
] as const;
const HOOKS = [
  { sleep: { seconds: 1 } },
  { exec: { command: ['sleep', '5'] } },
  { exec: { command: ['sh', '-c', 'exit 1'] } },
  { exec: { command: ['sleep', '50'] } },
] as const;

class Generator {
  private readonly behaviors: Fields = {};

  constructor(private readonly dice: Dice) {}

  scenario(): Fields {
    const { dice } = this;
    const names = ['web', 'job', 'db'].slice(0, dice.pick([0, 1, 1, 1, 1, 2, 2, 3]));
    const hasStatic = names.length === 0 || dice.chance(0.2);
    const objectAt = (): number => dice.pick([0, 0, 0, 6]);
    const steps = [
      {
        at: objectAt(),
        apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { mode: 'on' } },
      },
      {
        at: objectAt(),
        apply: {
          apiVersion: 'v1',
          kind: 'Secret',
          metadata: { name: 'token' },
          stringData: { key: 'value' },
        },
      },
      ...names.flatMap((name, index) => this.life(name, index * dice.below(6))),
      ...(hasStatic ? [{ at: dice.below(3), writeStatic: this.pod('etcd', true) }] : []),
    ];
    return {
      version: 1,
      kubelet: '1.34',
      seed: 1 + dice.below(1000),
      node: this.maybe(0.15, () => ({ maxPods: dice.pick([1, 2]) })),
      images: { 'app:typo': { missing: true } },
      behaviors: this.behaviors,
      steps,
    };
  }

  private maybe<Value>(probability: number, make: () => Value): Value | undefined {
    return this.dice.chance(probability) ? make() : undefined;
  }

  private life(pod: string, at: number): Fields[] {
    const { dice } = this;
    const later = (verb: string, fields: Fields): Fields => ({
      at: at + 1 + dice.below(25),
      [verb]: { pod, ...fields },
    });
    const manifest = this.pod(pod, false);
    const isHeld = dice.chance(0.2);
    const hasGate = dice.chance(0.05);
    if (isHeld) manifest.metadata.finalizers = ['example.com/hold'];
    if (hasGate) manifest.spec.readinessGates = [{ conditionType: 'example.com/gate' }];
    return [
      { at, apply: manifest },
      this.maybe(0.3, () => later('delete', {})),
      this.maybe(0.15, () => ({
        when: { pod, is: dice.pick(['ready', 'done']) },
        after: dice.below(4),
        delete: { pod },
      })),
      this.maybe(0.05, () => later('patch', { merge: { spec: { activeDeadlineSeconds: 3 } } })),
      this.maybe(isHeld ? 0.4 : 0, () => later('patch', { merge: { metadata: { finalizers: null } } })),
      this.maybe(hasGate ? 0.8 : 0, () => later('setCondition', { type: 'example.com/gate', status: true })),
    ].filter((step) => step !== undefined);
  }

  private pod(name: string, isStatic: boolean): Fields & { metadata: Fields; spec: Fields } {
    const { dice } = this;
    const volumes = [
      ...VOLUMES.filter(() => dice.chance(0.1)),
      ...API_VOLUMES.filter(() => !isStatic && dice.chance(0.2)),
    ];
    const app = {
      ...this.longRunning(name, 'app'),
      image: dice.chance(0.04) ? 'app:typo' : 'app:1',
      imagePullPolicy: this.maybe(0.15, () => dice.pick(['Always', 'Always', 'Never'])),
      volumeMounts: volumes.map((volume) => ({ name: volume.name, mountPath: `/${String(volume.name)}` })),
      envFrom: this.maybe(isStatic ? 0 : 0.08, () => [{ configMapRef: { name: 'settings' } }]),
      ports: this.maybe(0.1, () => [{ containerPort: 8080, hostPort: 8080 }]),
      resources: this.maybe(0.1, () => ({ requests: { cpu: '1200m' } })),
    };
    const init = this.maybe(0.25, () => {
      this.behaviors[`${name}/init`] = { exit: { after: dice.below(5), code: dice.pick([0, 0, 0, 1]) } };
      return { name: 'init', image: 'init:1' };
    });
    const sidecar = this.maybe(0.25, () => ({ ...this.longRunning(name, 'side'), restartPolicy: 'Always' }));
    const second = this.maybe(0.25, () => ({
      name: 'script',
      image: 'script:1',
      command: ['sh', '-c', dice.pick(SCRIPTS)],
    }));
    // A hook may not sleep for longer than the grace period.
    const hasHooks = [app, sidecar].some(
      (container) => container && 'lifecycle' in container && container.lifecycle,
    );
    const spec = {
      restartPolicy: dice.pick(['Always', 'Always', 'OnFailure', 'Never']),
      terminationGracePeriodSeconds: this.maybe(0.4, () => dice.pick([hasHooks ? 1 : 0, 1, 3, 8, 60])),
      activeDeadlineSeconds: this.maybe(0.07, () => 4 + dice.below(15)),
      hostNetwork: this.maybe(0.05, () => true),
      initContainers: (dice.chance(0.5) ? [init, sidecar] : [sidecar, init]).filter(Boolean),
      containers: [app, second].filter(Boolean),
      volumes,
    };
    return { apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec };
  }

  private longRunning(pod: string, name: string): Fields {
    const { dice } = this;
    const probe = (probability: number): Fields | undefined =>
      this.maybe(probability, () => ({
        httpGet: { path: '/healthz', port: 8080 },
        periodSeconds: dice.pick([1, 2, 5, 10]),
        failureThreshold: 1 + dice.below(3),
        initialDelaySeconds: this.maybe(0.2, () => 1 + dice.below(5)),
      }));
    const isOom = dice.chance(0.03);
    this.behaviors[`${pod}/${name}`] = {
      exit: this.maybe(isOom ? 1 : 0.25, () => ({
        after: dice.below(12),
        ...(isOom ? { oom: true } : { code: dice.below(2) }),
      })),
      sigterm: this.maybe(0.3, () =>
        dice.chance(0.3) ? 'ignore' : { after: dice.below(8), code: dice.below(2) },
      ),
      healthyAfter: this.maybe(0.15, () => dice.below(8)),
      unhealthyAfter: this.maybe(0.1, () => 5 + dice.below(20)),
    };
    return {
      name,
      image: `${name}:1`,
      startupProbe: probe(0.12),
      readinessProbe: probe(0.3),
      livenessProbe: probe(0.15),
      lifecycle: this.maybe(0.3, () => ({
        postStart: this.maybe(0.4, () => dice.pick(HOOKS)),
        preStop: this.maybe(0.7, () => dice.pick(HOOKS)),
      })),
    };
  }
}

export const generateScenario = (dice: Dice): string => JSON.stringify(new Generator(dice).scenario());
