// Chooses the kubelet, its switches, and the one that it is compared with.
import { type PresetName, PRESETS } from '../../kubernetes/releases/presets.ts';
import type { SwitchName } from '../../kubernetes/releases/switches.ts';
import type { KubeletChoice } from '../../scenario/scenario.ts';
import { change } from './changes.ts';
import type { Side, State } from './store.ts';

const written = ({ kubelet, fixes }: KubeletChoice): Record<string, unknown> => ({
  kubelet,
  fixes: Object.keys(fixes).length > 0 ? fixes : undefined,
});

/** A switch that is back where its preset has it is no override. */
export function withSwitch(
  { kubelet, fixes }: KubeletChoice,
  name: SwitchName,
  isOn: boolean,
): KubeletChoice {
  const others = Object.fromEntries(Object.entries(fixes).filter(([other]) => other !== name));
  const isAsReleased = isOn !== PRESETS[kubelet].off.includes(name);
  return { kubelet, fixes: isAsReleased ? others : { ...others, [name]: isOn } };
}

function setChoices(
  update: (state: State) => readonly (KubeletChoice | undefined)[],
  alongside: Partial<State> = {},
): void {
  change((state) => {
    const [own, other] = update(state);
    const settings = { ...(own && written(own)), compare: other && written(other) };
    return { edit: { kind: 'settings', settings }, ...alongside };
  });
}

const changeChosen = (update: (choice: KubeletChoice) => KubeletChoice): void =>
  setChoices(({ choices, side }) =>
    choices.map((choice, index) => (index === side ? update(choice) : choice)),
  );

export const choosePreset = (kubelet: PresetName): void => changeChosen(() => ({ kubelet, fixes: {} }));

export const setSwitch = (name: SwitchName, isOn: boolean): void =>
  changeChosen((choice) => withSwitch(choice, name, isOn));

/** Sets the kubelet that is being looked at beside another, which is made from it. */
export const compareWith = (other: (choice: KubeletChoice) => KubeletChoice): void =>
  setChoices(
    ({ choices, side }) => {
      const own = choices[side];
      return [own, own && other(own)];
    },
    { side: 0, tab: undefined },
  );

export const stopComparing = (keep: Side): void => setChoices(({ choices }) => [choices[keep]]);
