// Older kubelets send the socket's path as HTTP/2's :authority, which Node rejects. This relay overwrites it.
import net from 'node:net';

const PREFACE_BYTES = 24;
const FRAME_HEADER_BYTES = 9;
const HEADERS_FRAME = 1;
// HPACK's codes for a header whose value follows as a literal.
const [AUTHORITY, PATH, OTHER_PATH] = [0x41, 0x44, 0x45];
const INDEXED = 0x80;

function blankAuthority(block: Buffer): void {
  for (let at = 0; at < block.length;) {
    const code = block[at++] ?? 0;
    if (code & INDEXED) continue;
    const length = (block[at++] ?? 0) & 0x7f;
    if (code === AUTHORITY) block.fill(length, at - 1, at).fill('a', at, at + length);
    if (code !== PATH && code !== OTHER_PATH) return;
    at += length;
  }
}

export function listenLeniently(server: net.Server, socket: string): void {
  const inner = `/run/h2${socket.replaceAll('/', '-')}`;
  server.listen(inner);
  const relay = net.createServer((client) => {
    const upstream = net.connect(inner);
    let pending = Buffer.alloc(0);
    let preface = PREFACE_BYTES;
    client.on('error', () => client.destroy()).on('close', () => upstream.destroy());
    upstream.on('error', () => upstream.destroy()).pipe(client);
    client.on('data', (chunk) => {
      pending = Buffer.concat([pending, chunk]);
      while (pending.length >= FRAME_HEADER_BYTES) {
        const size = preface || FRAME_HEADER_BYTES + pending.readUIntBE(0, 3);
        if (pending.length < size) return;
        if (!preface && pending[3] === HEADERS_FRAME)
          blankAuthority(pending.subarray(FRAME_HEADER_BYTES, size));
        upstream.write(pending.subarray(0, size));
        pending = pending.subarray(size);
        preface = 0;
      }
    });
  });
  relay.listen(socket);
}
