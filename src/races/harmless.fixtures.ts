// Scenarios that break nothing as they stand, and for each guarded switch those that have the parts its bug needs.
import { create, etcd, held, mounting, oneCpu, probed, remove } from '../simulation/bugs.fixtures.ts';

const never = { restartPolicy: 'Never' };
const lazyProbe = { app: { readinessProbe: { httpGet: { path: '/healthz', port: 8080 } } } };
const twoContainers = { containers: ['app', 'proxy'].map((name) => ({ name, image: `${name}:1` })) };
const finishing = { behaviors: { app: { exit: { after: 4 } } } };

export const HARMLESS = {
  plain: { steps: [create()] },
  deleted: { duration: 30, steps: [create(), remove(10)] },
  whenReady: {
    steps: [create(twoContainers), { when: { pod: 'web', is: 'ready' }, after: 3, delete: { pod: 'web' } }],
  },
  twoPods: { steps: [create(never), create({}, 'other', 1)] },
  twoHeld: { steps: [create({}, 'other'), create(held, 'web', 1)] },
  volume: { steps: [create(mounting)] },
  volumeHeld: { steps: [create({ ...mounting, ...held, ...never })] },
  job: { steps: [create(never)] },
  jobOfTwo: { steps: [create({ ...twoContainers, ...never })] },
  finishingJob: { ...finishing, steps: [create({ ...never, ...oneCpu })] },
  probe: { steps: [create(probed), remove(10)] },
  lazyProbe: { steps: [create(lazyProbe)] },
  static: { steps: [etcd(0)] },
  staticRemoved: { steps: [etcd(0), { at: 20, removeStatic: { pod: 'etcd' } }] },
  staticAmongOthers: { steps: [create(mounting), etcd(2, 'etcd:1', probed), create(never, 'job', 3)] },
  staticProbe: { steps: [etcd(0, 'etcd:1', probed)] },
  staticLazyProbe: { steps: [etcd(0, 'etcd:1', lazyProbe)] },
};

const STATIC = ['static', 'staticRemoved', 'staticAmongOthers'];

/** `fixes` turns off whatever masks the switch. */
export const GUARDED = [
  { name: 'delete-waits-for-volumes', from: ['volume', 'volumeHeld', 'staticAmongOthers'] },
  {
    name: 'final-status-from-cache',
    kubelet: '1.5',
    fixes: { 'delete-waits-for-volumes': true },
    from: ['volumeHeld', 'job', 'finishingJob'],
  },
  {
    name: 'final-status-from-cache',
    fixes: { 'terminated-stays-terminated': false },
    from: ['plain', 'volume', 'job'],
  },
  {
    name: 'drain-status-queue',
    kubelet: '1.21',
    from: ['twoHeld', 'volumeHeld', 'plain', 'twoPods', 'job', 'static'],
  },
  {
    name: 'drain-status-queue',
    fixes: { 'status-latest-only': false, 'terminal-phase-on-delete': false },
    from: ['twoHeld', 'twoPods', 'plain', 'volumeHeld'],
  },
  { name: 'keep-exit-codes', kubelet: '1.17', from: ['job', 'plain', 'jobOfTwo'] },
  { name: 'keep-exit-codes', from: ['job', 'deleted', 'whenReady'] },
  { name: 'worker-owns-termination', kubelet: '1.21', from: ['plain', 'volume', 'twoPods'] },
  { name: 'worker-owns-termination', from: ['plain', 'volume', 'job'] },
  { name: 'static-name-exclusive', from: STATIC },
  { name: 'static-uid-reuse', from: STATIC },
  { name: 'static-skip-dead-waiters', fixes: { 'retry-orphan-termination': false }, from: STATIC },
  { name: 'withhold-terminal-phase', from: ['job', 'jobOfTwo', 'twoPods'] },
  { name: 'readiness-while-terminating', from: ['probe', 'lazyProbe'] },
  { name: 'retry-orphan-termination', from: ['deleted', 'volume', 'static', 'whenReady'] },
  { name: 'terminal-phase-on-delete', from: ['plain', 'job', 'volume'] },
  { name: 'status-follows-worker', from: ['staticProbe', 'staticLazyProbe', 'staticAmongOthers'] },
];

export const harmlessText = (name, settings = {}) =>
  JSON.stringify({ version: 1, ...HARMLESS[name], ...settings });
