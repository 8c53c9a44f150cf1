import { withSettings } from '../../scenario/edit.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { simulate } from '../../simulation/simulation.ts';
import {
  type DeletionProfile,
  deletionProfile,
  PROFILE_KUBELETS,
} from '../../views/compare/deletion-profile.ts';
import { History } from '../../views/history.ts';

export interface LabelledProfile extends DeletionProfile {
  readonly label: string;
}

/** A scenario's deletions on each of the three kubelets that #41095 was argued with. */
export function profilesOf(text: string): LabelledProfile[] {
  return PROFILE_KUBELETS.flatMap(({ label, kubelet, fixes }) => {
    const profile = deletionProfile(
      new History(simulate(parseScenario(withSettings(text, { kubelet, fixes })))),
    );
    return profile ? { ...profile, label } : [];
  });
}
