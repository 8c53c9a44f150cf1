// What the side panel can show. The ids are part of links.
import { type ComponentType, lazy } from 'react';
import type { PodNow } from '../../views/moment.ts';
import { DifferencesTab } from '../compare/DifferencesTab.tsx';
import { useStore } from '../state/store.ts';
import { EventsTab } from './EventsTab.tsx';
import { LogsTab } from './LogsTab.tsx';
import { StatusTab } from './StatusTab.tsx';
import { WhyTab } from './WhyTab.tsx';

export interface Tab {
  readonly id: string;
  readonly title: string;
  readonly Content?: ComponentType;
  /** About the selected pod, and shown under its name. */
  readonly PodContent?: ComponentType<{ pod: PodNow }>;
  readonly hasActions?: boolean;
  readonly isWide?: boolean;
  readonly standsAlone?: boolean;
}

const WHY: Tab = { id: 'why', title: 'Why', PodContent: WhyTab, hasActions: true };
const DIFFERENCES: Tab = { id: 'diff', title: 'Diff', Content: DifferencesTab, hasActions: true };

const TABS: readonly Tab[] = [
  WHY,
  { id: 'status', title: 'Status', PodContent: StatusTab, hasActions: true },
  { id: 'events', title: 'Events', PodContent: EventsTab, hasActions: true },
  { id: 'logs', title: 'Logs', PodContent: LogsTab, hasActions: true },
];

const PANELS: readonly Tab[] = [
  { id: 'fixes', title: 'Fixes', Content: lazy(() => import('../fixes/FixesPanel.tsx')) },
  {
    id: 'profile',
    title: 'Deletion profile',
    Content: lazy(() => import('../compare/ProfilePanel.tsx')),
    isWide: true,
  },
].map((panel) => ({ ...panel, standsAlone: true }));

export const tabsOf = (isComparing: boolean): readonly Tab[] => (isComparing ? [DIFFERENCES, ...TABS] : TABS);

export const useTab = (): Tab =>
  useStore(
    ({ tab, pair }) =>
      [...tabsOf(pair !== undefined), ...PANELS].find(({ id }) => id === tab) ?? (pair ? DIFFERENCES : WHY),
  );
