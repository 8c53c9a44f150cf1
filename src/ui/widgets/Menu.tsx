import { ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type ReactElement, type ReactNode } from 'react';

export interface MenuItem {
  readonly title: string;
  readonly hint?: string;
  /** Items that follow one another in a group share its heading. */
  readonly group?: string;
  readonly current?: boolean;
  readonly onSelect: () => void;
}

interface Props {
  items: readonly MenuItem[];
  label?: string;
  className?: string;
  children: ReactNode;
}

export function Menu({ items, label, className = '', children }: Props): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className={`button ${className}`} aria-label={label}>
        {children}
        <ChevronDown aria-hidden size={14} className="chevron" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup menu" align="start" sideOffset={6} collisionPadding={8}>
          {items.map(({ title, hint, group, current, onSelect }, index) => (
            <Fragment key={title}>
              {group !== items[index - 1]?.group && (
                <DropdownMenu.Label className="menu-group">{group}</DropdownMenu.Label>
              )}
              <DropdownMenu.Item className="menu-item" aria-current={current} onSelect={onSelect}>
                <span>{title}</span>
                {hint && <small>{hint}</small>}
              </DropdownMenu.Item>
            </Fragment>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
