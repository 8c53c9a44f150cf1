import { expect } from 'vitest';
import { checkGroup } from './harness.ts';
import { EXITED, expectAbout, expectOnRecord, Gi, lastOf } from './observer.ts';

const rejected = (reason) => ({ phase: 'Failed', reason, kubectl: reason, sandbox: undefined });
const expectReasonOnRecord = (scenario, pod, reason) =>
  expectOnRecord(`node/${scenario}`, '1.34', ({ pods }) => lastOf(pods, pod).status.reason, reason);

checkGroup('Why was my pod rejected?', {
  'node-is-full': {
    captions: {
      'db requests 1.5': (run) =>
        run.nodeShows({
          cpu: { requested: 1500, allocatable: 2000 },
          memory: { requested: 3 * Gi, allocatable: 4 * Gi },
        }),
      'encoder requests a whole CPU': (run) => {
        run.shows('encoder', rejected('OutOfcpu'));
        expectReasonOnRecord('out-of-cpu', 'second', 'OutOfcpu');
      },
      'cache requests 2Gi': (run) => {
        run.shows('cache', rejected('OutOfmemory'));
        expect(run.nodeState().memory.used).toBeLessThan(Gi / 10);
      },
      'db is deleted': (run) => {
        run.nodeShows({ pods: { requested: 0, used: 0 } });
        run.at(run.now + 4).shows('encoder', rejected('OutOfcpu'));
        run.at(run.now + 4).shows('cache', rejected('OutOfmemory'));
      },
    },
  },
  'out-of-pods': {
    captions: {
      'This node has maxPods: 1': (run) => run.nodeShows({ pods: { allocatable: 1, requested: 1 } }),
      'web-old is deleted': (run) => {
        run.shows('web-old', { deleting: true });
        expectAbout(run.time('web-old', EXITED) - run.now, 10);
        run.at(run.now + 9).nodeShows({ pods: { requested: 1 } });
      },
      'Its replacement': (run) => run.shows('web-new', rejected('OutOfpods')),
      'web-old is gone': (run) => {
        run.shows('web-old', { listed: false });
        run.nodeShows({ pods: { requested: 0 } });
        run.shows('web-new', rejected('OutOfpods'));
      },
      'A third pod': (run) => {
        expect(run.spec('web-retry')).toEqual(run.spec('web-new'));
        run.shows('web-retry', { kubectl: 'Running' });
      },
    },
  },
  'port-and-selector': {
    captions: {
      'ingress takes host port 80': (run) => {
        expect(run.spec('ingress').containers[0].ports).toMatchObject([{ hostPort: 80 }]);
        run.at(1).shows('ingress', { running: ['app'] });
        expect(run.history.run.node.labels.disk).toBe('hdd');
      },
      'proxy wants the same': (run) => run.shows('proxy', rejected('NodePorts')),
      'db has a nodeSelector': (run) => {
        run.shows('db', rejected('NodeAffinity'));
        expectReasonOnRecord('port-and-selector', 'two', 'NodePorts');
        expectReasonOnRecord('port-and-selector', 'three', 'NodeAffinity');
      },
    },
  },
});
