// The names of hidden fields. A save holds no more of a behavior or a trigger than these, so they say all that a change of
// program needs to know. Messages show what stands before the `#`.
import { Hasher } from '../snapshot/hasher.js';

/** A name as messages show it. */
export const baseName = (name: string): string => name.split('#')[0]!;

const digest = (text: string): string => new Hasher().text(text).digest().slice(0, 8);

/** Behaviors of one `shape` give the same meaning to their places and kept values. */
export function behaviorNames(behavior: string, shape: unknown) {
  const mark = digest(JSON.stringify(shape));
  return {
    place: `${behavior}/place#${mark}`,
    ticksLeft: `${behavior}/ticks left#${mark}`,
    /** At any other place than these, the field holds a value that nothing will read. */
    kept: (name: string, number: number, places: readonly number[]) =>
      `${behavior}/${name}#${mark} ${number} at ${places.join()}`,
  };
}

export const triggerName = (script: string, number: number, condition: string): string =>
  `${script}/when#${number} of ${digest(condition)}`;

interface HiddenName {
  /** The behavior or the script. */
  readonly owner: string;
  readonly isPlace: boolean;
  /** For a kept value. */
  readonly places?: readonly number[];
  /** For a trigger: the digest of its condition. */
  readonly condition?: string;
}

export function readHiddenName(name: string): HiddenName {
  return {
    owner: name.split(/[/#]/)[0]!,
    isPlace: /\/place#\w+$/.test(name),
    places: / at ([\d,]+)$/.exec(name)?.[1]!.split(',').map(Number),
    condition: /\/when#\d+ of (\w+)$/.exec(name)?.[1],
  };
}
