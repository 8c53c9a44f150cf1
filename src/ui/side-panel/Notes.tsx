import { Info, ListChecks, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { EntryOf } from '../../journal/entries.ts';
import { counted, timeText, type Tone } from '../../views/format.ts';
import { useView } from '../state/hooks.ts';
import { useStore } from '../state/store.ts';

function placed({ t, line, text }: EntryOf<'note'>): string {
  const where = [t > 0 && `At ${timeText(t)}`, line !== undefined && `${t > 0 ? 'line' : 'Line'} ${line}`]
    .filter(Boolean)
    .join(', ');
  return where ? `${where}: ${text}` : text;
}

interface Props {
  label: string;
  summary: string;
  icon: LucideIcon;
  tone: Tone;
  notes: readonly string[];
  isOpen: boolean;
}

function NoteList({ label, summary, icon: Icon, tone, notes, isOpen }: Props): ReactElement | null {
  if (notes.length === 0) return null;
  return (
    <details className={`notes tone-${tone}`} name="notes" open={isOpen}>
      <summary>
        <Icon aria-hidden size={14} /> {summary}
      </summary>
      <ul aria-label={label} tabIndex={0}>
        {notes.map((note, index) => (
          <li key={index}>{note}</li>
        ))}
      </ul>
    </details>
  );
}

/** What was assumed, not modelled or refused, anywhere in the run. */
export function Notes({ hasRoom }: { hasRoom: boolean }): ReactElement {
  const linkNotes = useStore((state) => state.linkNotes);
  const all = useView().history.node.all('note');
  const assumptions = all.filter(({ assumed }) => assumed).map(({ text }) => text);
  const notes = [...linkNotes, ...all.filter(({ assumed }) => !assumed).map(placed)];
  return (
    <>
      <NoteList
        label="Assumptions"
        summary={counted(assumptions.length, 'assumption')}
        icon={ListChecks}
        tone="idle"
        notes={assumptions}
        isOpen={hasRoom && notes.length === 0}
      />
      <NoteList
        label="Notes"
        summary={`${counted(notes.length, 'note')} on this run`}
        icon={Info}
        tone="stopping"
        notes={notes}
        isOpen={hasRoom}
      />
    </>
  );
}
