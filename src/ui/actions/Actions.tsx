import type { ReactElement } from 'react';
import { act } from '../state/changes.ts';
import { useMoment, useSelectedPod } from '../state/hooks.ts';
import { Menu } from '../widgets/Menu.tsx';
import { nodeMishaps, nodeRemedies } from './node-offers.ts';
import type { Offer } from './offer.ts';
import { podOffers } from './pod-offers.ts';

const BUTTONS = 4;

export function Actions(): ReactElement {
  const moment = useMoment();
  const pod = useSelectedPod();
  const { likely = [], rare = [] } = pod ? podOffers(moment, pod) : {};
  const remedies = nodeRemedies(moment);
  const mishaps = nodeMishaps(moment);
  const buttons = [...remedies, ...likely, ...mishaps.slice(0, 1)].slice(0, BUTTONS);
  // The selection is pinned, or the next caption could move it away from what the user acted on.
  const take = (offer: Offer): void => act(offer, pod && { name: pod.history.subject.name });
  const more = Object.entries({
    'This pod': [...likely, ...rare],
    'The node': [...remedies, ...mishaps],
  }).flatMap(([group, offers]) =>
    offers
      .filter((offer) => !buttons.includes(offer))
      .map((offer) => ({ ...offer, group, onSelect: () => take(offer) })),
  );
  return (
    <div className="button-row actions" role="group" aria-label="Actions at the playhead">
      {buttons.map((offer) => (
        <button key={offer.title} className="button" title={offer.hint} onClick={() => take(offer)}>
          <span>{offer.title}</span>
        </button>
      ))}
      {more.length > 0 && <Menu items={more}>More</Menu>}
    </div>
  );
}
