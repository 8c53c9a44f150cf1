import type { ReactElement } from 'react';
import { useMoment, useSelectedPod } from '../state/hooks.ts';
import { act } from '../state/changes.ts';
import { Menu } from '../widgets/Menu.tsx';
import { type Offer, offersFor } from './offers.ts';

const BUTTONS = 5;

export function Actions(): ReactElement {
  const pod = useSelectedPod();
  const offers = offersFor(useMoment(), pod);
  // The selection is pinned, or the next caption could move it away from what the user acted on.
  const take = ({ steps, behaviors }: Offer): void =>
    act({ steps, behaviors }, pod && { name: pod.history.subject.name });
  const more = offers.slice(BUTTONS).map((offer) => ({ ...offer, onSelect: () => take(offer) }));
  return (
    <div className="button-row actions" role="group" aria-label="Actions at the playhead">
      {offers.slice(0, BUTTONS).map((offer) => (
        <button key={offer.title} className="button" title={offer.hint} onClick={() => take(offer)}>
          <span>{offer.title}</span>
        </button>
      ))}
      {more.length > 0 && <Menu items={more}>More</Menu>}
    </div>
  );
}
