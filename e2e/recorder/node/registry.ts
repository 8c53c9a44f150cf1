// A registry on loopback that serves busybox under every name.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import { parseImage, withDefaultTag } from '../../../src/kubernetes/images.ts';
import { DEFAULT_COMMAND } from '../behavior-script.ts';
import { BUSYBOX } from '../requirements.ts';

export const REGISTRY_PORT = 5000;
export const SANDBOX_IMAGE = 'docker.io/library/pause:1';

const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
const PACK_LAYER = `mkdir -p root/bin root/tmp root/etc; cp ${BUSYBOX} root/bin/
  for name in $(${BUSYBOX} --list); do [ $name = busybox ] || ln -s busybox root/bin/$name; done
  tar cf layer.tar -C root .`;

interface Descriptor {
  readonly mediaType: string;
  readonly digest: string;
  readonly size: number;
}

function repositoryAndTag(image: string): string {
  const name = parseImage(withDefaultTag(image));
  return name ? `${name.repository}:${name.tag}` : image;
}

export function startRegistry(scratch: string, missingImages: readonly string[]): void {
  const missing = new Set(missingImages.map(repositoryAndTag));
  const blobs = new Map<string, Descriptor & { content: Buffer }>();
  const store = (mediaType: string, content: Buffer): Descriptor => {
    const digest = `sha256:${createHash('sha256').update(content).digest('hex')}`;
    const descriptor = { mediaType, digest, size: content.length };
    blobs.set(digest, { ...descriptor, content });
    return descriptor;
  };
  const storeJson = (mediaType: string, value: object): Descriptor =>
    store(mediaType, Buffer.from(JSON.stringify(value)));

  execFileSync('sh', ['-ec', PACK_LAYER], { cwd: scratch });
  const layer = store('application/vnd.oci.image.layer.v1.tar', readFileSync(`${scratch}/layer.tar`));
  const manifestOf = (name: string): Descriptor => {
    const Cmd = name === repositoryAndTag(SANDBOX_IMAGE) ? ['sleep', '100000'] : DEFAULT_COMMAND;
    const config = storeJson('application/vnd.oci.image.config.v1+json', {
      architecture: 'amd64',
      os: 'linux',
      // The label gives each name an image ID of its own.
      config: { Cmd, Env: ['PATH=/bin'], Labels: { name } },
      rootfs: { type: 'layers', diff_ids: [layer.digest] },
    });
    return storeJson(MANIFEST_TYPE, { schemaVersion: 2, mediaType: MANIFEST_TYPE, config, layers: [layer] });
  };

  const server = http.createServer(({ url = '', method }, response) => {
    const [, repository = '', reference = ''] = /^\/v2\/(.+)\/(?:manifests|blobs)\/([^?]+)/.exec(url) ?? [];
    const image = `${repository}:${reference}`;
    const blob = blobs.get(reference.startsWith('sha256:') ? reference : manifestOf(image).digest);
    if (!blob || missing.has(image)) return void response.writeHead(404).end();
    response.writeHead(200, {
      'content-type': blob.mediaType,
      'content-length': blob.size,
      'docker-content-digest': blob.digest,
    });
    response.end(method === 'HEAD' ? undefined : blob.content);
  });
  server.listen(REGISTRY_PORT, '127.0.0.1');
}
