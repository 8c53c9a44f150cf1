import './app.css';
import { type ReactElement, useEffect } from 'react';
import { Caption } from './graph/Caption.tsx';
import { Graph } from './graph/Graph.tsx';
import { Header } from './header/Header.tsx';
import { handleShortcut } from './keyboard.ts';
import { Problem } from './Problem.tsx';
import { SidePanel } from './side-panel/SidePanel.tsx';
import { useStore } from './state/store.ts';
import { Timeline } from './timeline/Timeline.tsx';
import { Transport } from './timeline/Transport.tsx';

export function App(): ReactElement {
  const problem = useStore((state) => state.problem);
  const hasRun = useStore((state) => state.view !== undefined);

  useEffect(() => {
    window.addEventListener('keydown', handleShortcut);
    return () => window.removeEventListener('keydown', handleShortcut);
  }, []);

  return (
    <div className="app">
      <Header />
      {problem ? (
        <Problem key={problem.text} problem={problem} />
      ) : hasRun ? (
        <main className="workspace">
          <section className="stage" aria-label="The node">
            <Caption />
            <Graph />
          </section>
          <SidePanel />
          <Transport />
          <Timeline />
        </main>
      ) : (
        <main className="loading">Starting the kubelet…</main>
      )}
    </div>
  );
}
