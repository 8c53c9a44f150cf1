import { isRecord } from '../kubernetes/equal.ts';
import { allContainers, displayName } from '../kubernetes/pods.ts';
import {
  DEFAULT_PRESET,
  isPresetName,
  PRESET_NAMES,
  type PresetName,
} from '../kubernetes/releases/presets.ts';
import type { Overrides } from '../kubernetes/releases/resolve.ts';
import { isSwitchName, SWITCH_NAMES } from '../kubernetes/releases/switches.ts';
import { stepsForManifests } from './bare-manifests.ts';
import { Place } from './checking.ts';
import { fitToRelease } from './fit-to-release.ts';
import { nodeOf } from './node-settings.ts';
import { type Note, type RunOptions, type Scenario, ScenarioError, type Step } from './scenario.ts';
import { scenarioSchema, settingsSchema } from './schema.ts';
import { readSources, type Source } from './source.ts';
import { suggestion } from './spelling.ts';
import { readStep } from './steps.ts';

export const isManifest = ({ value }: Source): boolean =>
  isRecord(value) && ('kind' in value || 'apiVersion' in value);

function presetNamed(name: string, place: Place): PresetName {
  if (isPresetName(name)) return name;
  throw place.error(`expected one of ${PRESET_NAMES.join(', ')}, found ${JSON.stringify(name)}`);
}

function checkSettings(
  written: unknown,
  place: Place,
): { kubelet?: PresetName; fixes: Overrides; seed?: number } {
  const { kubelet, fixes = {}, seed } = place.check(settingsSchema, written);
  const unknown = Object.keys(fixes).find((name) => !isSwitchName(name));
  if (unknown !== undefined)
    throw place
      .at('fixes', unknown)
      .error(
        `unknown switch.${suggestion(unknown, SWITCH_NAMES) || ` The switches are ${SWITCH_NAMES.join(', ')}.`}`,
      );
  return {
    kubelet: kubelet === undefined ? undefined : presetNamed(String(kubelet), place.at('kubelet')),
    fixes,
    seed,
  };
}

/** A behavior that fits no container is most likely a slip of the pen. */
function unusedBehaviorNotes(keys: readonly string[], steps: readonly Step[], place: Place): Note[] {
  const usable = steps.flatMap(({ action }) => {
    if (!('manifest' in action) || action.manifest.kind !== 'Pod') return [];
    const { metadata, spec } = action.manifest;
    return allContainers(spec).flatMap(({ name }) => [
      name,
      `${metadata.name}/${name}`,
      `${displayName(metadata)}/${name}`,
    ]);
  });
  return keys
    .filter((key) => !usable.includes(key))
    .map((key) => ({
      text: `The behavior "${key}" fits no container.${suggestion(key, usable)}`,
      line: place.at(key).line,
    }));
}

function readScenario(source: Source): Scenario {
  const place = new Place(source);
  if (!isRecord(source.value)) throw place.error('This is neither a scenario nor a Kubernetes manifest.');
  const { kubelet, fixes, seed, ...written } = place.check(scenarioSchema, source.value);
  const settings = checkSettings({ kubelet, fixes, seed }, place);
  const other = written.compare && checkSettings(written.compare, place.at('compare'));
  const notes: Note[] = [];
  const steps = (written.steps ?? []).map((step, index) => readStep(step, place.at('steps', index), notes));
  const behaviors = new Map(
    Object.entries(written.behaviors ?? {}).map(([key, behavior]) => [key, behavior ?? {}]),
  );
  notes.push(...unusedBehaviorNotes([...behaviors.keys()], steps, place.at('behaviors')));
  return {
    title: written.title,
    kubelet: settings.kubelet ?? DEFAULT_PRESET,
    fixes: settings.fixes,
    compare: other && { kubelet: other.kubelet ?? settings.kubelet ?? DEFAULT_PRESET, fixes: other.fixes },
    ...nodeOf(written.node),
    seed: settings.seed ?? 1,
    duration: written.duration,
    captionsUntil: written.captionsUntil,
    missingImages: Object.entries(written.images ?? {}).flatMap(([image, { missing }]) =>
      missing ? image : [],
    ),
    behaviors,
    steps,
    notes,
  };
}

function readText(text: string): Scenario {
  const sources = readSources(text);
  const [first, second] = sources;
  if (!first) throw new ScenarioError('There is nothing to run: expected a scenario or a pod manifest.');
  if (isManifest(first)) {
    const notes: Note[] = [];
    const steps = stepsForManifests(sources, notes);
    return {
      kubelet: DEFAULT_PRESET,
      fixes: {},
      ...nodeOf(),
      seed: 1,
      missingImages: [],
      behaviors: new Map(),
      steps,
      notes,
    };
  }
  if (second)
    throw new Place(second).error('A scenario is one YAML document. Put manifests in its apply steps.');
  return readScenario(first);
}

/** The scenario as each of its kubelets can run it: its own and, under `compare`, a second one. */
export function parseSides(text: string, options: RunOptions = {}): [Scenario, Scenario?] {
  const written = readText(text);
  const { kubelet, fixes, seed } = options;
  const overrides = checkSettings({ kubelet, fixes, seed }, new Place({ lineOf: () => 1 }, ['options']));
  const scenario = {
    ...written,
    fixes: { ...written.fixes, ...overrides.fixes },
    kubelet: overrides.kubelet ?? written.kubelet,
    seed: overrides.seed ?? written.seed,
  };
  return [fitToRelease(scenario), scenario.compare && fitToRelease({ ...scenario, ...scenario.compare })];
}

/** Reads a scenario or bare manifests. Throws a ScenarioError, with its line, for what cannot be run. */
export const parseScenario = (text: string, options?: RunOptions): Scenario => parseSides(text, options)[0];
