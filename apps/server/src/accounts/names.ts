import { ServerError } from '../errors.js';

const NAME_LENGTH = 32;
/** Control and unassigned characters, those that show nothing or turn the text round, and towers of accents. */
const UNFIT = /[\p{C}\p{Default_Ignorable_Code_Point}\u2800]|\p{M}{4}|^\p{M}/u;
/** Persian is spelt with a non-joiner between some letters. */
const NON_JOINER = /(?<=\p{sc=Arabic})\u200C(?=\p{sc=Arabic})/gu;
/** These share the shapes of many letters, so a word that mixes them is most likely a forgery of another. */
const TWIN_ALPHABETS = [/\p{sc=Latin}/u, /\p{sc=Cyrillic}/u, /\p{sc=Greek}/u];

/** A phone puts U+FE0F after a sign such as a heart, to colour it. */
const tidy = (typed: string): string => typed.replaceAll('\uFE0F', '').normalize('NFKC').trim().replace(/\s+/g, ' ');

/** Names that differ only in case, spacing, width, the encoding of accents or the style of quotes and dashes have one key. */
export const nameKey = (typed: string): string =>
  tidy(typed)
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize('NFKC')
    .replace(NON_JOINER, '')
    .replace(/[‘’ʼ′]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-');

export function isFitName(typed: string): boolean {
  const name = tidy(typed);
  return name !== '' && [...name].length <= NAME_LENGTH && !UNFIT.test(name.replace(NON_JOINER, ''));
}

/** The name as it is stored and shown. */
export function checkName(typed: string): string {
  if (!isFitName(typed))
    throw new ServerError(400, 'bad-name', `A name has 1 to ${NAME_LENGTH} characters, and none that is invisible.`);
  const name = tidy(typed);
  if (name.split(/[^\p{L}\p{M}]+/u).some((word) => TWIN_ALPHABETS.filter((letters) => letters.test(word)).length > 1))
    throw new ServerError(400, 'bad-name', 'A word in a name may not mix Latin, Cyrillic and Greek letters.');
  return name;
}
