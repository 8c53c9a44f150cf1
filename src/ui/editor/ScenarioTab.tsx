import './editor.css';
import type { EditorView } from '@codemirror/view';
import { Download } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useRef } from 'react';
import { traceOf } from '../../views/trace.ts';
import { typeText } from '../state/changes.ts';
import { useView } from '../state/hooks.ts';
import { useStore } from '../state/store.ts';
import { download } from '../widgets/download.ts';
import { Menu, type MenuItem } from '../widgets/Menu.tsx';
import { OutsideLink } from '../widgets/OutsideLink.tsx';
import { engine } from '../worker/client.ts';
import { createEditor, goToLine, showRemarks, showText } from './code-mirror.ts';

function Downloads(): ReactElement {
  const { run } = useView();
  const { text = '', typed } = useStore((state) => state.draft) ?? {};
  const item = (
    title: string,
    hint: string,
    ending: string,
    contents: () => string | Promise<string>,
  ): MenuItem => ({
    title,
    hint,
    onSelect: () => void Promise.resolve(contents()).then((file) => download(run.title, ending, file)),
  });
  const items = [
    item(
      'The scenario',
      'For podscope run, or to open here again.',
      '.yaml',
      () => typed?.text ?? engine.call('toScenarioText', text),
    ),
    item('Its manifests', 'For kubectl apply.', '.manifests.yaml', () => engine.call('manifestsOf', text)),
    item('The trace', 'Pod updates, events and calls, as JSON Lines.', '.jsonl', () =>
      traceOf(run)
        .map((record) => `${JSON.stringify(record)}\n`)
        .join(''),
    ),
  ];
  return (
    <Menu items={items}>
      <Download aria-hidden size={15} /> Download
    </Menu>
  );
}

export default function ScenarioTab(): ReactElement {
  const editor = useRef<EditorView>(null);
  const text = useStore(({ draft }) => draft?.typed?.text ?? draft?.text ?? '');
  const mistake = useStore(({ draft }) => draft?.typed?.mistake);
  const { history } = useView();
  const mount = useCallback((host: HTMLDivElement) => {
    const view = (editor.current = createEditor(host, typeText));
    return () => view.destroy();
  }, []);

  useEffect(() => {
    if (editor.current) showText(editor.current, text);
  }, [text]);

  useEffect(() => {
    if (!editor.current) return;
    const warnings = history.node
      .all('note')
      .flatMap((note) =>
        note.line === undefined || note.assumed
          ? []
          : { line: note.line, message: note.text, severity: 'warning' as const },
      );
    showRemarks(editor.current, mistake ? [{ ...mistake, severity: 'error' }] : warnings);
  }, [history, mistake]);

  return (
    <>
      <div ref={mount} className="editor" />
      <div className="editor-foot">
        {mistake && (
          <p className="callout tone-bad" role="alert">
            <button className="link" onClick={() => editor.current && goToLine(editor.current, mistake.line)}>
              Line {mistake.line}
            </button>
            : {mistake.message} <br />
            <span className="muted">The last good run is still shown.</span>
          </p>
        )}
        <span className="muted fine">
          It runs as you type. Ctrl+Space completes.{' '}
          <OutsideLink href="docs/scenarios.html">Format</OutsideLink>
        </span>
        <Downloads />
      </div>
    </>
  );
}
