import './timeline.css';
import { type PointerEvent, type ReactElement, useEffect, useMemo, useRef } from 'react';
import {
  formatDuration,
  fromSeconds,
  type Micros,
  MILLISECOND,
  MINUTE,
  toSeconds,
} from '../../kernel/time.ts';
import { timeText } from '../../views/format.ts';
import { scenarioRow } from '../../views/timeline/pod-rows.ts';
import { useSelectedName, useView } from '../state/hooks.ts';
import { seek } from '../state/playback.ts';
import { useStore } from '../state/store.ts';
import { useSize } from '../widgets/use-size.ts';
import { SubjectRows } from './SubjectRows.tsx';
import { Track } from './Track.tsx';
import { panBy, useWindow, type Window, zoomBy } from './zoom.ts';

const TICK_SECONDS = [
  0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600,
];
const TICK_ROOM = 64;

function ticksIn({ start, span }: Window, width: number): Micros[] {
  const gap =
    TICK_SECONDS.map(fromSeconds).find((candidate) => (candidate / span) * width >= TICK_ROOM) ?? span;
  const first = Math.ceil(start / gap);
  return Array.from(
    { length: Math.floor((start + span) / gap) - first + 1 },
    (_, index) => (first + index) * gap,
  );
}

const tickText = (time: Micros): string =>
  time < 2 * MINUTE ? `${toSeconds(time)} s` : formatDuration(time).replace(/(?<=[hm])0[ms]/g, '');

function Playhead({ start, span }: Window): ReactElement {
  const { duration } = useView().run;
  const time = useStore((state) => state.time);
  const left = `${Math.min(Math.max((time - start) / span, 0), 1) * 100}%`;
  return (
    <>
      <input
        type="range"
        aria-label="Playhead"
        aria-valuetext={timeText(time)}
        min={0}
        max={toSeconds(duration)}
        step="any"
        value={toSeconds(time)}
        onChange={(event) => seek(fromSeconds(event.target.valueAsNumber))}
      />
      <div className="future" style={{ left }} />
      <div className="playhead" style={{ left }} hidden={time < start || time > start + span} />
    </>
  );
}

export function Timeline(): ReactElement {
  const { history } = useView();
  const selected = useSelectedName();
  const { start, span } = useWindow();
  const [axisRef, { width }] = useSize();
  const section = useRef<HTMLElement>(null);
  const overlay = useRef<HTMLDivElement>(null);
  const steps = useMemo(() => scenarioRow(history), [history]);
  const ticks = ticksIn({ start, span }, width);
  const leftOf = (time: Micros): number => ((time - start) / span) * width;

  const timeAt = (clientX: number): Micros => {
    const share = Math.min(
      Math.max((clientX - (overlay.current?.getBoundingClientRect().left ?? 0)) / width, 0),
      1,
    );
    return Math.round((start + share * span) / MILLISECOND) * MILLISECOND;
  };
  const scrub = (event: PointerEvent<HTMLElement>): void => {
    const isOnTrack = event.target instanceof Element && event.target.closest('.track') !== null;
    if (event.type === 'pointerdown' && isOnTrack && event.button === 0)
      event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId)) seek(timeAt(event.clientX));
  };

  useEffect(() => {
    // React's own wheel listener is passive, and could not keep the browser from zooming the page.
    const onWheel = (event: WheelEvent): void => {
      if (event.ctrlKey || event.metaKey) zoomBy(2 ** (-event.deltaY / 200), timeAt(event.clientX));
      else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) panBy(event.deltaX / width);
      else return;
      event.preventDefault();
    };
    const element = section.current;
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  });

  return (
    <section
      ref={section}
      className="timeline"
      aria-label="Timeline"
      onPointerDown={scrub}
      onPointerMove={scrub}
    >
      <div className="timeline-rows">
        <div className="timeline-row ruler">
          <span className="row-title" />
          <div ref={axisRef} className="track">
            {ticks.map(
              (tick) =>
                leftOf(tick) < width - 34 && (
                  <span key={tick} style={{ left: leftOf(tick) }}>
                    {tickText(tick)}
                  </span>
                ),
            )}
          </div>
        </div>
        <div className="timeline-overlay gridlines">
          {ticks.map((tick) => (
            <i key={tick} style={{ left: leftOf(tick) }} />
          ))}
        </div>
        <div className="timeline-row">
          <span className="row-title detail">{steps.title}</span>
          <Track row={steps} start={start} span={span} width={width} />
        </div>
        {[...history.subjects.values()].map((subject) => (
          <SubjectRows
            key={subject.name}
            history={history}
            subject={subject}
            isSelected={subject.name === selected}
            scale={{ start, span, width }}
          />
        ))}
        <div ref={overlay} className="timeline-overlay">
          <Playhead start={start} span={span} />
        </div>
      </div>
    </section>
  );
}
