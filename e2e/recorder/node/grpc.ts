// Just enough unary gRPC over a Unix socket to proxy CRI and to serve CSI.
import http2 from 'node:http2';
import net from 'node:net';
import { listenLeniently } from './lenient-socket.ts';

export const [CANCELLED, UNKNOWN, UNIMPLEMENTED] = [1, 2, 12];
export const EMPTY: Buffer = Buffer.alloc(0);
export const CANCELLED_MESSAGE = 'context canceled';

const PREFIX_BYTES = 5;

export type Handler = (path: string, request: Buffer, signal: AbortSignal) => Buffer | Promise<Buffer>;

export class GrpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export const methodOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

function frame(message: Buffer): Buffer {
  const prefix = Buffer.alloc(PREFIX_BYTES);
  prefix.writeUInt32BE(message.length, 1);
  return Buffer.concat([prefix, message]);
}

/** The function returned gives the message that has arrived by then. */
function collect(stream: http2.Http2Stream): () => Buffer {
  const chunks: Buffer[] = [];
  stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  return () => Buffer.concat(chunks).subarray(PREFIX_BYTES);
}

export function serve(socket: string, handle: Handler): void {
  const server = http2.createServer();
  server.on('stream', (stream, headers) => {
    const request = collect(stream);
    const cancel = new AbortController();
    const answer = async (): Promise<void> => {
      let reply = EMPTY;
      let trailers: http2.OutgoingHttpHeaders = { 'grpc-status': 0 };
      try {
        reply = frame(await handle(headers[':path'] ?? '', request(), cancel.signal));
      } catch (error) {
        trailers = {
          'grpc-status': error instanceof GrpcError ? error.code : UNKNOWN,
          'grpc-message': encodeURIComponent((error as Error).message),
        };
      }
      if (stream.destroyed || stream.closed) return;
      stream.respond({ ':status': 200, 'content-type': 'application/grpc' }, { waitForTrailers: true });
      stream.on('wantTrailers', () => stream.sendTrailers(trailers));
      stream.end(reply);
    };
    stream.on('error', () => cancel.abort());
    stream.on('close', () => cancel.abort());
    stream.on('end', () => void answer());
  });
  listenLeniently(server, socket);
}

export function connect(socket: string): Handler {
  const session = http2.connect('http://localhost', { createConnection: () => net.connect(socket) });
  return (path, request, signal) =>
    new Promise((resolve, reject) => {
      const stream = session.request(
        { ':method': 'POST', ':path': path, 'content-type': 'application/grpc', te: 'trailers' },
        { signal },
      );
      const reply = collect(stream);
      const seen: Partial<Record<string, string>> = {};
      stream.on('response', (headers) => Object.assign(seen, headers));
      stream.on('trailers', (headers) => Object.assign(seen, headers));
      stream.on('error', () => reject(new GrpcError(CANCELLED, CANCELLED_MESSAGE)));
      stream.on('close', () => {
        const code = Number(seen['grpc-status'] ?? CANCELLED);
        if (code === 0) resolve(reply());
        else reject(new GrpcError(code, decodeURIComponent(seen['grpc-message'] ?? CANCELLED_MESSAGE)));
      });
      stream.end(frame(request));
    });
}
