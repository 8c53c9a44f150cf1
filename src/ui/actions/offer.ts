import { DEFAULT_NAMESPACE } from '../../kubernetes/pods.ts';
import type { PodName } from '../../kubernetes/types.ts';
import type { Addition } from '../../scenario/edit.ts';

/** An action that is possible at a moment, as what it adds to the scenario. */
export interface Offer extends Addition {
  readonly title: string;
  readonly hint: string;
}

export const offer = (title: string, hint: string, ...steps: Addition['steps']): Offer => ({
  title,
  hint,
  steps,
});

export const naming = ({ name, namespace }: PodName): object => ({
  pod: name,
  ...(namespace !== DEFAULT_NAMESPACE && { namespace }),
});
