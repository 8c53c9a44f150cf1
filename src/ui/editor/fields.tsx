import { type ComponentProps, type ReactElement, useState } from 'react';
import { fromSeconds, HOUR, type Micros, toSeconds } from '../../kernel/time.ts';

interface Props<Value> {
  label: string;
  placeholder?: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Passes on each valid number as it is typed, and shows the text as typed until the focus leaves. */
function NumberField({
  label,
  value,
  onChange,
  ...input
}: Props<number | undefined> & Pick<ComponentProps<'input'>, 'max' | 'step'>): ReactElement {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      className="field"
      type="number"
      min={0}
      aria-label={label}
      value={typed ?? value ?? ''}
      onChange={({ target }) => {
        setTyped(target.value);
        if (target.validity.valid) onChange(target.value === '' ? undefined : target.valueAsNumber);
      }}
      onBlur={() => setTyped(undefined)}
      {...input}
    />
  );
}

export function SecondsField({ value, onChange, ...props }: Props<Micros | undefined>): ReactElement {
  return (
    <span>
      <NumberField
        {...props}
        step="any"
        max={toSeconds(24 * HOUR)}
        value={value && toSeconds(value)}
        onChange={(seconds) => onChange(seconds && fromSeconds(seconds))}
      />{' '}
      s
    </span>
  );
}

export function CodeField({ onChange, ...props }: Props<number>): ReactElement {
  return <NumberField {...props} max={255} onChange={(code) => onChange(code ?? 0)} />;
}
