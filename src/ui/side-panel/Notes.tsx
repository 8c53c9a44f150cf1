import { Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted, timeText } from '../../views/format.ts';
import { useView } from '../state/hooks.ts';
import { useStore } from '../state/store.ts';

/** What was not modelled or was refused, anywhere in the run. */
export function Notes(): ReactElement | null {
  const linkNotes = useStore((state) => state.linkNotes);
  const runNotes = useView()
    .history.node.all('note')
    .map(({ t, line, text }) => {
      const where = [t > 0 && `At ${timeText(t)}`, line !== undefined && `${t > 0 ? 'line' : 'Line'} ${line}`]
        .filter(Boolean)
        .join(', ');
      return where ? `${where}: ${text}` : text;
    });
  const notes = [...linkNotes, ...runNotes];
  if (notes.length === 0) return null;
  return (
    <details className="notes tone-stopping" open>
      <summary>
        <Info aria-hidden size={14} /> {counted(notes.length, 'note')} on this run
      </summary>
      <ul aria-label="Notes" tabIndex={0}>
        {notes.map((note, index) => (
          <li key={index}>{note}</li>
        ))}
      </ul>
    </details>
  );
}
