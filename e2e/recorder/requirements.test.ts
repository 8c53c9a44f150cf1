import { expect, test } from 'vitest';
import { missingRequirements } from './requirements.ts';

const ready = {
  platform: 'linux/x64',
  isRoot: true,
  cgroups: '4:pids:/\n3:memory:/user\n2:cpuset:/\n1:cpu,cpuacct:/\n0::/\n',
  has: () => true,
};
const without = (...programs) => ({ has: (program) => !programs.includes(program) });

test('a host with everything lacks nothing', () => {
  expect(missingRequirements(ready)).toBeUndefined();
});

test.each([
  [{ platform: 'darwin/arm64' }, /Linux on x86-64, and this is darwin\/arm64/],
  [{ isRoot: false }, /root.*sudo/s],
  [{ cgroups: '0::/user.slice\n' }, /cgroup v1 controllers cpu, .*unified_cgroup_hierarchy=0/s],
  [without('containerd', 'ctr', 'etcd'), /containerd, ctr, etcd\..*recommends containerd etcd-server$/s],
  [without('kubelet'), /- kubelet\..*--bin.*kubernetes-node/s],
  [{ isRoot: false, ...without('runc', 'kubelet') }, /- root.*- runc.*- kubelet/s],
])('says what is missing and how to get it: %#', (difference, message) => {
  expect(missingRequirements({ ...ready, ...difference })).toMatch(message);
});
