import { execFile } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { REGISTRIES } from '../behavior-script.ts';
import { waitFor } from '../play/clock.ts';
import { CNI_FOLDER } from '../requirements.ts';
import { startLogged, writeConfig } from './programs.ts';
import { REGISTRY_PORT, SANDBOX_IMAGE } from './registry.ts';

export const CONTAINERD_SOCKET = '/run/containerd/containerd.sock';

const ctr = (...args: string[]): Promise<unknown> => promisify(execFile)('ctr', ['-n', 'k8s.io', ...args]);

export const killTask = (id: string): Promise<unknown> => ctr('tasks', 'kill', '-s', 'KILL', id);

export async function startContainerd(scratch: string): Promise<void> {
  const hosts = `${scratch}/hosts`;
  for (const host of REGISTRIES) {
    mkdirSync(`${hosts}/${host}`);
    writeConfig(`${hosts}/${host}/hosts.toml`, `server = "http://127.0.0.1:${REGISTRY_PORT}"\n[host]\n`);
  }
  writeConfig(`${scratch}/cni/net.conf`, {
    cniVersion: '0.4.0',
    name: 'pods',
    type: 'bridge',
    bridge: 'cni0',
    ipam: { type: 'host-local', subnet: '10.88.0.0/24' },
  });
  const config = `version = 2
    disabled_plugins = ["io.containerd.internal.v1.opt"]
    [plugins."io.containerd.grpc.v1.cri"]
    sandbox_image = "${SANDBOX_IMAGE}"
    disable_apparmor = true
    restrict_oom_score_adj = true
    cni = { bin_dir = "${CNI_FOLDER}", conf_dir = "${scratch}/cni" }
    registry = { config_path = "${hosts}" }`;
  startLogged(scratch, 'containerd', ['--config', writeConfig(`${scratch}/containerd.toml`, config)]);
  await waitFor('containerd', () => existsSync(CONTAINERD_SOCKET));
  await ctr('images', 'pull', '--hosts-dir', hosts, SANDBOX_IMAGE);
}
