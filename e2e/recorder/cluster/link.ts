import net from 'node:net';
import { type Micros, MILLISECOND } from '../../../src/kernel/time.ts';
import { SERVER } from './api.ts';

export const LINK_PORT = 6444;

/** The kubelet's way to the API server. An outage drops what is open and refuses what is new. */
export class Link {
  private readonly sockets = new Set<net.Socket>();
  private readonly outages = new Set<object>();
  private readonly server = net.createServer((client) => {
    const upstream = net.connect(SERVER.port, SERVER.host);
    this.forward(client, upstream);
    this.forward(upstream, client);
  });

  constructor() {
    this.listen();
  }

  cut(duration?: Micros): void {
    if (this.outages.size === 0) this.server.close();
    for (const socket of this.sockets) socket.destroy();
    const outage = {};
    this.outages.add(outage);
    if (duration === undefined) return;
    setTimeout(() => {
      if (this.outages.delete(outage) && this.outages.size === 0) this.listen();
    }, duration / MILLISECOND);
  }

  restore(): void {
    if (this.outages.size === 0) throw new Error('there is no outage');
    this.outages.clear();
    this.listen();
  }

  private listen(): void {
    this.server.listen(LINK_PORT, SERVER.host);
  }

  private forward(from: net.Socket, to: net.Socket): void {
    this.sockets.add(from);
    from.on('error', () => from.destroy());
    from.on('close', () => {
      this.sockets.delete(from);
      to.destroy();
    });
    from.setNoDelay().pipe(to);
  }
}
