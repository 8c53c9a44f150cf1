import type { SwitchName } from './switches.ts';
import { type Traits, TRAITS_1_5, TRAITS_1_17, TRAITS_1_21, TRAITS_1_25, TRAITS_1_34 } from './traits.ts';

export const PRESET_NAMES = ['1.5', '1.17', '1.21', '1.25', '1.34'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];
export const DEFAULT_PRESET: PresetName = '1.34';

export interface Preset {
  readonly name: PresetName;
  /** Held against recordings of a real kubelet, or only reasoned from its source. */
  readonly basis: 'recordings' | 'source';
  /** Every other switch is on, wherever its needs are met. */
  readonly off: readonly SwitchName[];
  readonly traits: Traits;
}

const LACKING_IN_1_25: readonly SwitchName[] = [
  'status-follows-worker',
  'retry-orphan-termination',
  'terminal-phase-on-delete',
  'status-latest-only',
  'prestop-counts-against-grace',
  'zero-grace-honoured',
  'cancel-mount-wait',
];
const LACKING_IN_1_21: readonly SwitchName[] = [
  ...LACKING_IN_1_25,
  'worker-owns-termination',
  'static-uid-reuse',
  'static-skip-dead-waiters',
  'withhold-terminal-phase',
  'readiness-while-terminating',
];
const LACKING_IN_1_17: readonly SwitchName[] = [
  ...LACKING_IN_1_21,
  'no-restart-after-delete',
  'finalize-after-containers-stop',
  'drain-status-queue',
  'keep-exit-codes',
  'keep-waiting-state',
  'static-name-exclusive',
];
const LACKING_IN_1_5: readonly SwitchName[] = [
  ...LACKING_IN_1_17,
  'delete-waits-for-volumes',
  'final-status-from-cache',
  'terminated-stays-terminated',
];

export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  '1.5': { name: '1.5', basis: 'source', off: LACKING_IN_1_5, traits: TRAITS_1_5 },
  '1.17': { name: '1.17', basis: 'recordings', off: LACKING_IN_1_17, traits: TRAITS_1_17 },
  '1.21': { name: '1.21', basis: 'recordings', off: LACKING_IN_1_21, traits: TRAITS_1_21 },
  '1.25': {
    name: '1.25',
    basis: 'recordings',
    off: [...LACKING_IN_1_25, 'keep-waiting-state'],
    traits: TRAITS_1_25,
  },
  '1.34': {
    name: '1.34',
    basis: 'recordings',
    off: ['status-follows-worker', 'keep-waiting-state'],
    traits: TRAITS_1_34,
  },
};

export const isPresetName = (name: string): name is PresetName => Object.hasOwn(PRESETS, name);
