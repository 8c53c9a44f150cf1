import type { ReactElement } from 'react';
import type { Resource } from '../../kubernetes/node.ts';
import type { Label } from '../../views/format.ts';
import { nodeConditionLabel, sizeText } from '../../views/labels.ts';
import { type NodeNow, usedAt } from '../../views/node-now.ts';
import { useCoarseTime, useMoment } from '../state/hooks.ts';
import { Badge } from '../widgets/Badge.tsx';
import { Box } from './Box.tsx';

const GAUGES: Record<Resource, { name: string; text: (amount: number) => string }> = {
  pods: { name: 'pods', text: String },
  cpu: { name: 'cpu', text: (millicores) => String(millicores / 1000) },
  memory: { name: 'memory', text: (bytes) => (bytes > 0 ? sizeText(bytes) : '0') },
  'ephemeral-storage': { name: 'disk', text: (bytes) => (bytes > 0 ? sizeText(bytes) : '0') },
};

/** The bar is what pods request. Where use is modelled, a thinner one runs along it. */
function Gauge({ resource }: { resource: Resource }): ReactElement {
  const { history, node } = useMoment();
  const time = useCoarseTime();
  const { name, text } = GAUGES[resource];
  const { capacity, allocatable, requested } = node.resources[resource];
  const used =
    resource === 'memory' || resource === 'ephemeral-storage' ? usedAt(history, resource, time) : 0;
  const share = (amount: number): string => `${Math.min(amount / Math.max(capacity, 1), 1) * 100}%`;
  const detail = `${name}: ${text(requested)} requested of ${text(allocatable)}${used > 0 ? `, ${text(used)} in use` : ''}`;
  return (
    <li data-explain={name} data-detail={detail} aria-label={detail}>
      <span className="muted">{name}</span>
      <span>{used > 0 ? `${text(used)} used` : `${text(requested)} of ${text(allocatable)}`}</span>
      <span className="gauge">
        <i className="tone-starting" style={{ width: share(requested) }} />
        <i className="tone-stopping" style={{ width: share(used) }} />
      </span>
    </li>
  );
}

/** What is wrong with the node, which its conditions in the API may not say yet. */
function troubleOf({ power, kubelet, healthFaults, runtimeAnswers }: NodeNow): Label | undefined {
  if (power === 'off') return { text: 'node is off', tone: 'bad' };
  if (!kubelet.running) return { text: 'kubelet is down', tone: 'bad' };
  if (power === 'shuttingDown') return { text: 'shutting down', tone: 'stopping' };
  if (healthFaults.includes('plegUnhealthy')) return { text: 'PLEG is not healthy', tone: 'bad' };
  return runtimeAnswers && healthFaults.length === 0 ? undefined : { text: 'runtime is down', tone: 'bad' };
}

export function NodeBox(): ReactElement {
  const { node } = useMoment();
  const trouble = troubleOf(node);
  const conditions = node.conditions.map(nodeConditionLabel).filter(({ tone }) => tone !== 'idle');
  const badges = (
    <>
      {conditions.map((label) => (
        <Badge key={label.text} label={label} about="node" />
      ))}
      {trouble && <Badge label={trouble} about="node" />}
    </>
  );
  return (
    <Box
      title="Node"
      badges={badges}
      inTrouble={trouble !== undefined || conditions.some(({ tone }) => tone === 'bad')}
    >
      <ul className="gauges">
        {(Object.keys(GAUGES) as Resource[]).map((resource) => (
          <Gauge key={resource} resource={resource} />
        ))}
      </ul>
    </Box>
  );
}
