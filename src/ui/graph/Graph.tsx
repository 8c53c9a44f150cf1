import '@xyflow/react/base.css';
import './graph.css';
import { Background, type Edge, Handle, type Node, type NodeProps, Position, ReactFlow } from '@xyflow/react';
import { type ReactElement, useId, useMemo } from 'react';
import type { Route } from '../../views/messages.ts';
import { useMediaQuery, useView } from '../state/hooks.ts';
import { useStore } from '../state/store.ts';
import { useSize } from '../widgets/use-size.ts';
import { ApiServerBox } from './ApiServerBox.tsx';
import { ManifestsBox, PodManagerBox, StatusManagerBox } from './ManagerBoxes.tsx';
import { type Layout, layoutOf, stretched } from './layout.ts';
import { MessageEdge, type MessageEdgeData } from './MessageEdge.tsx';
import { ProbesBox, RuntimeBox, VolumesBox } from './RuntimeBoxes.tsx';
import { NodeBox } from './NodeBox.tsx';
import type { BoxId, Lane } from './sizes.ts';
import { WorkersBox } from './WorkersBox.tsx';

const MARGIN = 12;
const LARGEST_ZOOM = 1.35;
const MOST_STRETCH = 1.35;
/** Below this the text is too small to read, so the graph scrolls instead. */
const SMALLEST_FITTED_ZOOM = 0.72;

const BOXES: Record<BoxId, (props: { lane: Lane }) => ReactElement> = {
  api: ApiServerBox,
  manifests: ManifestsBox,
  podManager: PodManagerBox,
  workers: WorkersBox,
  statusManager: StatusManagerBox,
  runtime: RuntimeBox,
  probes: ProbesBox,
  volumes: VolumesBox,
  node: NodeBox,
};

const ROUTES: Record<Route, { source: BoxId; target: BoxId; name: string }> = {
  watch: { source: 'api', target: 'podManager', name: 'watch' },
  file: { source: 'manifests', target: 'podManager', name: 'files' },
  dispatch: { source: 'podManager', target: 'workers', name: 'updates' },
  status: { source: 'workers', target: 'statusManager', name: 'status' },
  write: { source: 'statusManager', target: 'api', name: 'status writes' },
  runtime: { source: 'workers', target: 'runtime', name: 'start, stop' },
  pleg: { source: 'runtime', target: 'workers', name: 'PLEG, 1 s' },
  probe: { source: 'probes', target: 'workers', name: 'results' },
  volume: { source: 'workers', target: 'volumes', name: 'mounts' },
};

function BoxNode({ id, data }: NodeProps<Node<{ lane: Lane }>>): ReactElement {
  const Content = BOXES[id as BoxId];
  // An edge needs handles to exist, but takes its path from the layout.
  return (
    <>
      <Handle type="source" position={Position.Bottom} />
      <Handle type="target" position={Position.Top} />
      <Content lane={data.lane} />
    </>
  );
}

const NODE_TYPES = { box: BoxNode };
const EDGE_TYPES = { message: MessageEdge };

function elementsOf({ boxes, wires, lane }: Layout): { nodes: Node[]; edges: Edge<MessageEdgeData>[] } {
  return {
    nodes: Object.entries(boxes).map(([id, { x, y, width, height }]) => ({
      id,
      type: 'box',
      position: { x, y },
      width,
      height,
      measured: { width, height },
      data: { lane },
    })),
    edges: Object.entries(wires).map(([id, wire]) => {
      const { source, target, name } = ROUTES[id as Route];
      return {
        id,
        type: 'message',
        source: source in boxes ? source : 'api',
        target,
        ariaLabel: name,
        data: { route: id as Route, wire, name },
      };
    }),
  };
}

export function Graph(): ReactElement {
  const id = useId();
  const view = useView();
  const isNarrow = useMediaQuery('(max-width: 640px)');
  const embed = useStore((state) => state.embed);
  const isStacked = useMediaQuery(embed ? '(max-width: 640px)' : '(max-width: 960px)');
  const [frameRef, frame] = useSize();
  const pair = useStore((state) => state.pair);
  const shape = pair ? 'half' : isNarrow ? 'narrow' : 'wide';
  const natural = useMemo(() => layoutOf(pair?.views ?? [view], shape), [view, pair, shape]);

  const margin = isNarrow ? MARGIN / 1.5 : MARGIN;
  const fitsWidth = (frame.width - 2 * margin) / natural.width;
  const fitsHeight = isStacked
    ? Infinity
    : Math.max((frame.height - 2 * margin) / natural.height, embed ? 0 : SMALLEST_FITTED_ZOOM);
  const zoom = Math.max(0.1, Math.min(fitsWidth, fitsHeight, LARGEST_ZOOM));
  const stretch = Math.min(Math.max(fitsWidth / zoom, 1), MOST_STRETCH);
  const layout = useMemo(() => stretched(natural, stretch), [natural, stretch]);
  const { nodes, edges } = useMemo(() => elementsOf(layout), [layout]);
  const height = Math.max(Math.floor(layout.height * zoom + 2 * margin), isStacked ? 0 : frame.height);
  const viewport = {
    x: Math.round((frame.width - layout.width * zoom) / 2),
    y: Math.round((height - layout.height * zoom) / 2),
    zoom,
  };

  return (
    <div ref={frameRef} className={`graph ${shape}`}>
      {frame.width > 0 && (
        <div style={{ height }}>
          <ReactFlow
            id={id}
            nodes={nodes}
            edges={edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            viewport={viewport}
            minZoom={0.1}
            nodesDraggable={false}
            nodesConnectable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            elementsSelectable={false}
            panOnDrag={false}
            zoomOnScroll={false}
            zoomOnPinch={false}
            zoomOnDoubleClick={false}
            preventScrolling={false}
            panActivationKeyCode={null}
            deleteKeyCode={null}
            disableKeyboardA11y
          >
            <Background gap={18} size={1.2} color="var(--dots)" bgColor="transparent" />
          </ReactFlow>
        </div>
      )}
    </div>
  );
}
