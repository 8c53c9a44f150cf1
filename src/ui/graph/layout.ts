// Where the graph's boxes and edges are. The layout is fixed for a run, and grows with its pods.
import { allContainers, PROBE_TYPES, probeOf, usedVolumes } from '../../kubernetes/pods.ts';
import type { PodSpec } from '../../kubernetes/types.ts';
import type { Route } from '../../views/messages.ts';
import type { RunView } from '../state/run-view.ts';

export type BoxId =
  'api' | 'manifests' | 'podManager' | 'workers' | 'statusManager' | 'runtime' | 'probes' | 'volumes';
export type Point = readonly [x: number, y: number];

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Wire {
  readonly points: readonly Point[];
  /** Where its words go, and on which side of that point. */
  readonly label: Point;
  readonly side: 'above' | 'left' | 'right' | 'across';
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: Partial<Record<BoxId, Box>>;
  readonly wires: Partial<Record<Route, Wire>>;
  readonly lane: Lane;
}

export interface Lane {
  readonly height: number;
  /** How many containers a card lists. With none it is a chip. */
  readonly containerLines: number;
  readonly hasCountdown: boolean;
}

const ROW = 21;
const TITLE = 43;
const COLUMN_HEADS = 78;
const MOST_ROWS = 8;
const MOST_FULL_CARDS = 2;
const MOST_BRIEF_CARDS = 5;

interface Sizes {
  readonly lane: Lane;
  readonly hasManifests: boolean;
  readonly heights: Record<BoxId, number>;
}

function sizesOf({ history, cards }: RunView, isNarrow: boolean): Sizes {
  const specs = [...history.pods.values()].map(({ first }) => first.spec);
  const total = (count: (spec: PodSpec) => number): number =>
    specs.reduce((sum, spec) => sum + count(spec), 0);
  const rows = (count: number, least: number): number =>
    TITLE + ROW * Math.min(Math.max(count, least), MOST_ROWS);
  const lanes = cards.reduce((most, { lane }) => Math.max(most, lane + 1), 1);
  const containerLines =
    lanes > MOST_BRIEF_CARDS
      ? 0
      : Math.min(4, Math.max(1, ...specs.map((spec) => allContainers(spec).length)));
  const hasCountdown = lanes <= MOST_FULL_CARDS;
  const laneHeight =
    containerLines === 0
      ? 36
      : isNarrow
        ? 38 + 30 * containerLines
        : (hasCountdown ? 76 : 56) + 18 * containerLines;
  const files = new Set(history.node.all('manifest').map(({ file }) => file)).size;
  const probes = total(
    (spec) =>
      allContainers(spec).flatMap((container) => PROBE_TYPES.filter((type) => probeOf(container, type)))
        .length,
  );
  return {
    lane: { height: laneHeight, containerLines, hasCountdown },
    hasManifests: files > 0,
    heights: {
      api: rows(history.subjects.size + 1, 2),
      manifests: TITLE + ROW * Math.min(Math.max(files, 1), 2),
      podManager: rows(lanes + 1, 2),
      workers: COLUMN_HEADS + Math.max(lanes * laneHeight, isNarrow ? 0 : 128),
      statusManager: rows(lanes, 1) + 32,
      runtime: rows(
        total((spec) => allContainers(spec).length + 1),
        2,
      ),
      probes: rows(probes, 1),
      volumes: rows(
        total((spec) => 2 * usedVolumes(spec).length),
        isNarrow ? 1 : 2,
      ),
    },
  };
}

const vertical = (x: number, from: number, to: number, side: Wire['side']): Wire => ({
  points: [
    [x, from],
    [x, to],
  ],
  label: [x, (from + to) / 2],
  side,
});

function wideLayout({ heights, lane }: Sizes): Layout {
  const top = heights.api + 26;
  const sideTop = top + 24;
  const sideHeight = Math.max(heights.podManager, heights.statusManager, Math.min(heights.workers - 48, 150));
  const bottom = top + Math.max(heights.workers, sideHeight + 24);
  const lower = { y: bottom + 48, height: Math.max(heights.runtime, heights.probes, heights.volumes) };
  const apiY = Math.min(heights.api / 2, 48);
  const across = (from: number, to: number): Wire => ({
    points: [
      [from, sideTop + 70],
      [to, sideTop + 70],
    ],
    label: [(from + to) / 2, sideTop + 70],
    side: 'across',
  });
  return {
    width: 1064,
    height: lower.y + lower.height,
    lane,
    boxes: {
      api: { x: 292, y: 0, width: 480, height: heights.api },
      manifests: { x: 0, y: sideTop - 40 - heights.manifests, width: 112, height: heights.manifests },
      podManager: { x: 0, y: sideTop, width: 168, height: sideHeight },
      workers: { x: 220, y: top, width: 616, height: bottom - top },
      statusManager: { x: 888, y: sideTop, width: 176, height: sideHeight },
      runtime: { x: 150, width: 290, ...lower },
      probes: { x: 454, width: 214, ...lower },
      volumes: { x: 682, width: 240, ...lower },
    },
    wires: {
      watch: {
        points: [
          [292, apiY],
          [142, apiY],
          [142, sideTop],
        ],
        label: [214, apiY],
        side: 'above',
      },
      file: vertical(24, sideTop - 40, sideTop, 'right'),
      dispatch: across(168, 220),
      status: across(836, 888),
      write: {
        points: [
          [976, sideTop],
          [976, apiY],
          [772, apiY],
        ],
        label: [876, apiY],
        side: 'above',
      },
      runtime: vertical(272, bottom, lower.y, 'left'),
      pleg: vertical(372, lower.y, bottom, 'right'),
      probe: vertical(560, lower.y, bottom, 'right'),
      volume: vertical(770, bottom, lower.y, 'right'),
    },
  };
}

function narrowLayout({ heights, lane, hasManifests }: Sizes): Layout {
  const gap = 40;
  const filesY = heights.api + 12;
  const sideTop = hasManifests ? filesY + heights.manifests + 30 : heights.api + gap;
  const side = { y: sideTop, height: Math.max(heights.podManager, heights.statusManager) };
  const top = side.y + side.height + gap;
  const bottom = top + heights.workers;
  const lower = { y: bottom + gap, height: Math.max(heights.runtime, heights.volumes) };
  const probesY = lower.y + lower.height + 12;
  return {
    width: 374,
    height: probesY + heights.probes,
    lane,
    boxes: {
      api: { x: 0, y: 0, width: 374, height: heights.api },
      ...(hasManifests && { manifests: { x: 0, y: filesY, width: 112, height: heights.manifests } }),
      podManager: { x: 0, width: 181, ...side },
      statusManager: { x: 193, width: 181, ...side },
      workers: { x: 0, y: top, width: 374, height: heights.workers },
      runtime: { x: 0, width: 196, ...lower },
      volumes: { x: 216, width: 158, ...lower },
      probes: { x: 0, y: probesY, width: 374, height: heights.probes },
    },
    wires: {
      watch: vertical(hasManifests ? 130 : 30, heights.api, side.y, 'right'),
      ...(hasManifests && { file: vertical(20, filesY + heights.manifests, side.y, 'right') }),
      dispatch: vertical(30, side.y + side.height, top, 'right'),
      status: vertical(350, top, side.y + side.height, 'left'),
      write: vertical(350, side.y, heights.api, 'left'),
      runtime: vertical(14, bottom, lower.y, 'right'),
      pleg: vertical(186, lower.y, bottom, 'left'),
      probe: { ...vertical(206, probesY, bottom, 'right'), label: [206, bottom + gap / 2] },
      volume: vertical(360, bottom, lower.y, 'left'),
    },
  };
}

export function layoutOf(view: RunView, isNarrow: boolean): Layout {
  return (isNarrow ? narrowLayout : wideLayout)(sizesOf(view, isNarrow));
}
