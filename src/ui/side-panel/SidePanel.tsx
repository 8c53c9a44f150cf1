import './side-panel.css';
import { Tabs } from 'radix-ui';
import type { ReactElement } from 'react';
import { capitalized } from '../../views/format.ts';
import { WORKER_LABELS } from '../../views/labels.ts';
import type { PodNow } from '../../views/moment.ts';
import { Actions } from '../actions/Actions.tsx';
import { useSelectedName, useSelectedPod } from '../state/hooks.ts';
import { FIRST_TAB, useStore } from '../state/store.ts';
import { Badge } from '../widgets/Badge.tsx';
import { EventsTab } from './EventsTab.tsx';
import { LogsTab } from './LogsTab.tsx';
import { Notes } from './Notes.tsx';
import { StatusTab } from './StatusTab.tsx';
import { WhyTab } from './WhyTab.tsx';

const TABS = new Map<string, (props: { pod: PodNow }) => ReactElement>([
  ['why', WhyTab],
  ['status', StatusTab],
  ['events', EventsTab],
  ['logs', LogsTab],
]);

export function SidePanel(): ReactElement {
  const pod = useSelectedPod();
  const name = useSelectedName();
  const tab = useStore((state) => (TABS.has(state.tab) ? state.tab : FIRST_TAB));
  return (
    <aside className="side-panel" aria-label="Selected pod">
      <Tabs.Root className="tabs" value={tab} onValueChange={(value) => useStore.setState({ tab: value })}>
        <Tabs.List className="tab-list">
          {[...TABS.keys()].map((id) => (
            <Tabs.Trigger key={id} value={id}>
              {capitalized(id)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {[...TABS].map(([id, Content]) => (
          <Tabs.Content key={id} value={id} className="tab-content">
            <h2>
              <span>{pod?.history.label ?? name ?? 'No pods'}</span>{' '}
              {pod?.worker && <Badge label={WORKER_LABELS[pod.worker]} />}
            </h2>
            {pod ? (
              <Content pod={pod} />
            ) : (
              <p className="muted">
                {name
                  ? 'It does not exist yet at this time.'
                  : 'Add a pod to see what the kubelet does with it.'}
              </p>
            )}
          </Tabs.Content>
        ))}
      </Tabs.Root>
      <Actions pod={pod} />
      <Notes />
    </aside>
  );
}
