// How much room each box of the graph needs. It is fixed for a run, and grows with its pods.
import { allContainers, PROBE_TYPES, probeOf, usedVolumes } from '../../kubernetes/pods.ts';
import type { PodSpec } from '../../kubernetes/types.ts';
import type { RunView } from '../state/run-view.ts';

export type BoxId =
  | 'api'
  | 'manifests'
  | 'podManager'
  | 'workers'
  | 'statusManager'
  | 'runtime'
  | 'probes'
  | 'volumes'
  | 'node';

/** `half` is one of two graphs side by side. */
export type Shape = 'wide' | 'narrow' | 'half';

export interface Lane {
  readonly height: number;
  /** A chip has only its name, and a dot not even that. */
  readonly look: 'card' | 'chip' | 'dot';
  /** How many stand side by side in a column. */
  readonly abreast: number;
  readonly containerLines: number;
  readonly hasCountdown: boolean;
}

export interface Sizes {
  readonly lane: Lane;
  readonly hasManifests: boolean;
  readonly heights: Record<BoxId, number>;
}

export const ROW = 21;
const TITLE = 43;
const COLUMN_HEADS = 78;
const MOST_FULL_CARDS = 2;
const CHIP_HEIGHT = 21;

const ROOM: Record<
  Shape,
  { cards: number; chipRows: number; chipsAbreast: number; column: number; rows: number }
> = {
  wide: { cards: 4, chipRows: 12, chipsAbreast: 3, column: 132, rows: 4 },
  narrow: { cards: 5, chipRows: 14, chipsAbreast: 1, column: 80, rows: 6 },
  half: { cards: 2, chipRows: 7, chipsAbreast: 2, column: 112, rows: 3 },
};

function laneFor(lanes: number, containers: number, shape: Shape): Lane {
  const { cards, chipRows, chipsAbreast, column } = ROOM[shape];
  const plain = { containerLines: 0, hasCountdown: false };
  if (lanes > chipRows * chipsAbreast) {
    const abreast = Math.min(Math.max(7, Math.ceil(Math.sqrt(lanes))), 16);
    return { ...plain, look: 'dot', abreast, height: Math.round(column / abreast) };
  }
  if (lanes > cards)
    return { ...plain, look: 'chip', abreast: Math.ceil(lanes / chipRows), height: CHIP_HEIGHT };
  const containerLines = Math.min(4, containers);
  const hasCountdown = lanes <= (shape === 'half' ? 1 : MOST_FULL_CARDS);
  const height =
    shape === 'narrow' ? 38 + 30 * containerLines : (hasCountdown ? 76 : 56) + 18 * containerLines;
  return { look: 'card', abreast: 1, height, containerLines, hasCountdown };
}

/** Of compared runs each gets the room that the larger needs, so that their boxes line up. */
export function sizesOf(views: readonly RunView[], shape: Shape): Sizes {
  const [{ history }] = views as [RunView];
  const specs = [...history.pods.values()].map(({ first }) => first.spec);
  const total = (count: (spec: PodSpec) => number): number =>
    specs.reduce((sum, spec) => sum + count(spec), 0);
  const rows = (count: number, least: number, most = ROOM[shape].rows): number =>
    TITLE + ROW * Math.min(Math.max(count, least), most);
  const lanes = views.flatMap(({ cards }) => cards).reduce((most, { lane }) => Math.max(most, lane + 1), 1);
  const lane = laneFor(lanes, Math.max(1, ...specs.map((spec) => allContainers(spec).length)), shape);
  const files = new Set(history.node.all('manifest').map(({ file }) => file)).size;
  const probes = total(
    (spec) =>
      allContainers(spec).flatMap((container) => PROBE_TYPES.filter((type) => probeOf(container, type)))
        .length,
  );
  const laneRoom = Math.ceil(lanes / lane.abreast) * lane.height + (lane.look === 'card' ? 0 : 6);
  return {
    lane,
    hasManifests: files > 0,
    heights: {
      api: rows(history.subjects.size + 1, 2, shape === 'half' ? 4 : 5),
      manifests: rows(files, 1, 2),
      podManager: rows(lanes + 1, 2, 8),
      workers: COLUMN_HEADS + Math.max(laneRoom, shape === 'wide' ? 128 : 0),
      statusManager: rows(lanes, 1, shape === 'half' ? 2 : 7) + (shape === 'half' ? 21 : 32),
      runtime: rows(
        total((spec) => allContainers(spec).length + 1),
        2,
      ),
      probes: rows(probes, 1),
      volumes: rows(
        total((spec) => 2 * usedVolumes(spec).length),
        shape === 'narrow' ? 1 : 2,
      ),
      node: TITLE + 72,
    },
  };
}
