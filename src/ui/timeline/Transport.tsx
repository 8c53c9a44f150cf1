import { FastForward, Pause, Play, RotateCcw, StepBack, StepForward, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactElement } from 'react';
import { SECOND } from '../../kernel/time.ts';
import { timeText } from '../../views/format.ts';
import { useView } from '../state/hooks.ts';
import { step, togglePlaying } from '../state/playback.ts';
import { useStore } from '../state/store.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Menu } from '../widgets/Menu.tsx';
import { useWindow, zoomBy } from './zoom.ts';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10];

function Clock(): ReactElement {
  const { duration } = useView().run;
  const digits = useWindow().span < 5 * SECOND ? 3 : 1;
  const text = useStore(({ time }) => timeText(time, digits));
  return (
    <span className="clock">
      <strong role="timer" aria-label="Time">
        {text}
      </strong>
      <span className="muted"> / {timeText(duration)}</span>
    </span>
  );
}

export function Transport(): ReactElement {
  const { seed, duration } = useView().run;
  const mode = useStore(({ playing, time }) => (playing ? 'Pause' : time >= duration ? 'Replay' : 'Play'));
  const speed = useStore((state) => state.speed);
  const skipQuiet = useStore((state) => state.skipQuiet);
  const { isZoomed } = useWindow();
  const Icon = { Pause, Play, Replay: RotateCcw }[mode];
  const speeds = SPEEDS.map((value) => ({
    title: `${value}×`,
    current: value === speed,
    onSelect: () => useStore.setState({ speed: value }),
  }));
  return (
    <div className="transport" role="group" aria-label="Playback">
      <IconButton icon={StepBack} label="Previous change" shortcut="," onClick={() => step(-1)} />
      <button className="button primary play" title={`${mode} (Space)`} onClick={togglePlaying}>
        <Icon aria-hidden size={15} fill={mode === 'Replay' ? 'none' : 'currentColor'} />
        <span>{mode}</span>
      </button>
      <IconButton icon={StepForward} label="Next change" shortcut="." onClick={() => step(1)} />
      <Menu items={speeds} label={`Speed: ${speed}×`}>
        {speed}×
      </Menu>
      <Clock />
      <span className="seed muted" title="The seed decides the jitter, and how long each call takes.">
        seed {seed}
      </span>
      <button
        className="button toggle"
        aria-pressed={skipQuiet}
        onClick={() => useStore.setState({ skipQuiet: !skipQuiet })}
      >
        <FastForward aria-hidden size={15} fill={skipQuiet ? 'currentColor' : 'none'} />
        <span>Skip quiet stretches</span>
      </button>
      <span className="zoom">
        <IconButton icon={ZoomOut} label="Zoom out" disabled={!isZoomed} onClick={() => zoomBy(0.5)} />
        <IconButton icon={ZoomIn} label="Zoom in" shortcut="Ctrl+wheel" onClick={() => zoomBy(2)} />
      </span>
    </div>
  );
}
