import { expect } from 'vitest';
import { fromSeconds } from '../../src/kernel/time.ts';
import { checkGroup } from './harness.ts';
import {
  call,
  EXITED,
  expectAbout,
  expectInOrder,
  expectWithin,
  gaps,
  SIGKILL,
  SIGTERM,
  STARTED,
  UNMOUNTED,
} from './observer.ts';

const WRITE = { kind: 'statusWrite' };

checkGroup('Why is kubectl wrong?', {
  'api-outage': {
    captions: {
      'job has eight seconds': (run) => expectAbout(run.time('job', EXITED) - run.time('job', STARTED), 8),
      'The kubelet loses the API server': (run) => {
        expect(run.history.node.last('apiLink', fromSeconds(run.now)).reachable).toBe(false);
        run.shows('job', { running: ['app'] });
      },
      'The job has finished': (run) =>
        run.shows('job', { exitCode: 0, sandbox: 'stopped', kubectl: 'Running' }),
      'The status manager keeps only': (run) => {
        const tries = run.entries('job', WRITE).filter(({ t }) => t > run.now);
        const { version } = run.entries('job', { kind: 'status' }).at(-1);
        expect(tries).toMatchObject([{ version }, { version }]);
        expectAbout(tries[1].t - tries[0].t, 10);
      },
      'The API server is back': (run) => {
        expect(run.history.node.last('apiLink', fromSeconds(run.now)).reachable).toBe(true);
        run.at(run.now + 5).shows('job', { kubectl: 'Running' });
      },
      'The next full sync': (run) => {
        run.shows('job', { phase: 'Succeeded' });
        const delivered = run.entries('job', { ...WRITE, outcome: 'patched' }).map(({ version }) => version);
        expect(gaps(delivered).at(-1)).toBeGreaterThan(1);
      },
    },
  },
  'force-delete': {
    captions: {
      'db writes to a volume': (run) => {
        run.at(1).shows('db #1', { volume: 'mounted' });
        expect(run.entries('db #1', SIGTERM)).toMatchObject([{ taken: 'ignored' }]);
      },
      'It is deleted': (run) => {
        run.shows('db #1', { deleting: true });
        expect(run.entries('db #1', call('StopContainer'))).toMatchObject([{ timeout: 20 }]);
      },
      'A force delete removes': (run) => run.shows('db #1', { listed: false, running: ['app'] }),
      'The name is free': (run) => {
        for (const pod of ['db #1', 'db #2'])
          run.at(run.now + 0.5).shows(pod, { running: ['app'], volume: 'mounted' });
        expect(run.spec('db #2').volumes).toEqual(run.spec('db #1').volumes);
      },
      'The old grace period ends': (run) => {
        expectAbout(run.time('db #1', SIGKILL) - run.time('db #1', SIGTERM), 20);
        expectInOrder(run.time('db #1', SIGKILL), run.time('db #1', UNMOUNTED), run.now);
      },
    },
  },
  'static-pod-edit': {
    captions: {
      'A static pod comes from a file': (run) => run.shows('etcd #1', { desired: true, listed: true }),
      'The UID is a hash': (run) => {
        run.shows('etcd #1', { worker: 'terminating', running: ['etcd'] });
        run.shows('etcd #2', { waits: ['staticName'] });
      },
      '#1 has stopped': (run) => {
        run.shows('etcd #1', { running: [], kubectl: 'Running' });
        expectWithin(
          [run.time('etcd #2', call('RunPodSandbox')) - run.time('etcd #2', { kind: 'desired' })],
          10,
          15,
        );
      },
      '#2 has taken the name': (run) => {
        run.shows('etcd #2', { running: ['etcd'], ready: true });
        const mirrors = run.history.subjects
          .get('etcd-node')
          .log.all('api')
          .filter(({ op }) => op === 'ADDED');
        expect(mirrors.map(({ object }) => object.spec.containers[0].image)).toEqual(['etcd:1', 'etcd:2']);
      },
    },
  },
});
