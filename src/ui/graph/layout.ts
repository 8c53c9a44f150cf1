// Where the graph's boxes and edges are.
import { equal } from '../../kubernetes/equal.ts';
import type { Route } from '../../views/messages.ts';
import type { RunView } from '../state/run-view.ts';
import { type BoxId, type Lane, type Shape, type Sizes, sizesOf } from './sizes.ts';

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

const vertical = (x: number, from: number, to: number, side: Wire['side']): Wire => ({
  points: [
    [x, from],
    [x, to],
  ],
  label: [x, (from + to) / 2],
  side,
});

const across = (from: number, to: number, y: number): Wire => ({
  points: [
    [from, y],
    [to, y],
  ],
  label: [(from + to) / 2, y],
  side: 'across',
});

function wideLayout({ heights, lane }: Sizes): Layout {
  const top = heights.api + 26;
  const sideTop = top + 24;
  const sideHeight = Math.max(heights.podManager, heights.statusManager, Math.min(heights.workers - 48, 150));
  const bottom = top + Math.max(heights.workers, sideHeight + 24);
  const lower = {
    y: bottom + 48,
    height: Math.max(heights.runtime, heights.probes, heights.volumes, heights.node),
  };
  const apiY = Math.min(heights.api / 2, 48);
  return {
    width: 1064,
    height: lower.y + lower.height,
    lane,
    boxes: {
      api: { x: 272, y: 0, width: 520, height: heights.api },
      manifests: { x: 0, y: sideTop - 40 - heights.manifests, width: 112, height: heights.manifests },
      podManager: { x: 0, y: sideTop, width: 168, height: sideHeight },
      workers: { x: 220, y: top, width: 616, height: bottom - top },
      statusManager: { x: 888, y: sideTop, width: 176, height: sideHeight },
      node: { x: 0, width: 276, ...lower },
      runtime: { x: 288, width: 284, ...lower },
      probes: { x: 584, width: 208, ...lower },
      volumes: { x: 804, width: 260, ...lower },
    },
    wires: {
      watch: {
        points: [
          [272, apiY],
          [142, apiY],
          [142, sideTop],
        ],
        label: [196, apiY],
        side: 'above',
      },
      file: vertical(24, sideTop - 40, sideTop, 'right'),
      dispatch: across(168, 220, sideTop + 70),
      status: across(836, 888, sideTop + 70),
      write: {
        points: [
          [976, sideTop],
          [976, apiY],
          [792, apiY],
        ],
        label: [886, apiY],
        side: 'above',
      },
      runtime: vertical(400, bottom, lower.y, 'left'),
      pleg: vertical(470, lower.y, bottom, 'right'),
      probe: vertical(660, lower.y, bottom, 'right'),
      volume: vertical(822, bottom, lower.y, 'right'),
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
  const nodeY = probesY + heights.probes + 12;
  return {
    width: 374,
    height: nodeY + heights.node,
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
      node: { x: 0, y: nodeY, width: 374, height: heights.node },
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

/** To leave room for two, it has no pod manager: the API server's news goes straight to the workers. */
function halfLayout({ heights, lane }: Sizes): Layout {
  const gap = 34;
  const upper = { y: 0, height: Math.max(heights.api, heights.statusManager) };
  const top = upper.height + gap;
  const bottom = top + heights.workers;
  const lower = { y: bottom + gap, height: Math.max(heights.runtime, heights.volumes) };
  return {
    width: 520,
    height: lower.y + lower.height,
    lane,
    boxes: {
      api: { x: 0, width: 312, ...upper },
      statusManager: { x: 364, width: 156, ...upper },
      workers: { x: 0, y: top, width: 520, height: heights.workers },
      runtime: { x: 0, width: 280, ...lower },
      volumes: { x: 292, width: 228, ...lower },
    },
    wires: {
      dispatch: vertical(30, upper.height, top, 'right'),
      status: vertical(490, top, upper.height, 'left'),
      write: across(364, 312, 52),
      runtime: vertical(16, bottom, lower.y, 'right'),
      pleg: vertical(190, lower.y, bottom, 'right'),
      volume: vertical(490, bottom, lower.y, 'left'),
    },
  };
}

/** A tall graph is drawn small, and leaves room at its sides that long names can use. */
export function stretched(layout: Layout, factor: number): Layout {
  const moved = ([x, y]: Point): Point => [x * factor, y];
  const mapped = <Value>(
    record: Partial<Record<string, Value>>,
    change: (value: Value) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value as Value)]));
  return {
    ...layout,
    width: layout.width * factor,
    boxes: mapped(layout.boxes, (box) => ({ ...box, x: box.x * factor, width: box.width * factor })),
    wires: mapped(layout.wires, (wire) => ({
      ...wire,
      points: wire.points.map(moved),
      label: moved(wire.label),
    })),
  };
}

const LAYOUTS = { wide: wideLayout, narrow: narrowLayout, half: halfLayout };

let latest: Layout | undefined;

/** The same object for as long as nothing moves, so that a new run does not make React Flow start over. */
export function layoutOf(views: readonly RunView[], shape: Shape): Layout {
  const layout = LAYOUTS[shape](sizesOf(views, shape));
  if (!latest || !equal(layout, latest)) latest = layout;
  return latest;
}
