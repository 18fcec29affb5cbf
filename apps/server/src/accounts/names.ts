import { ServerError } from '../errors.js';

const NAME_LENGTH = 32;
/** Control and unassigned characters, those that show nothing or turn the text round, and towers of accents. */
const UNFIT = /[\p{C}\p{Default_Ignorable_Code_Point}\u2800]|\p{M}{4}|^\p{M}/u;

const tidy = (typed: string): string => typed.normalize('NFKC').trim().replace(/\s+/g, ' ');

/** Names that differ only in case, spacing, width or the encoding of accents have one key. */
export const nameKey = (typed: string): string =>
  tidy(typed).toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');

export function isFitName(typed: string): boolean {
  const name = tidy(typed);
  return name !== '' && [...name].length <= NAME_LENGTH && !UNFIT.test(name);
}

/** The name as it is stored and shown. */
export function checkName(typed: string): string {
  if (isFitName(typed)) return tidy(typed);
  throw new ServerError(400, 'bad-name', `A name has 1 to ${NAME_LENGTH} characters, and none that is invisible.`);
}
