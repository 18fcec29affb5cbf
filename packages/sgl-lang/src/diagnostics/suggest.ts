import leven from 'leven';

const MAX_NAME_LENGTH = 64;
const MAX_CANDIDATES = 500;
const MAX_NAMES_LISTED = 8;

const sortedLetters = (word: string): string => [...word].sort().join('');

/** The known name that `name` is most likely a slip for. */
export function closest(name: string, known: Iterable<string>): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const typed = name.toLowerCase();
  let least = Math.floor((name.length + 1) / 3) + 1;
  let best: string | undefined;
  let tried = 0;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= least || candidate === name) continue;
    if (++tried > MAX_CANDIDATES) break;
    const lower = candidate.toLowerCase();
    let distance = leven(typed, lower);
    // Two letters swapped are two edits, but one slip.
    if (distance === 2 && sortedLetters(typed) === sortedLetters(lower)) distance = 1;
    if (distance < least) [least, best] = [distance, candidate];
  }
  return best;
}

export function didYouMean(name: string, known: Iterable<string>): string | undefined {
  const guess = closest(name, known);
  return guess && `Did you mean \`${guess}\`?`;
}

/** A guess, or else the names to choose from, or else `whenNone`. */
export function suggest(name: string, known: Iterable<string>, whenNone: string): string {
  const names = [...known];
  if (names.length === 0) return whenNone;
  const listed = names.slice(0, MAX_NAMES_LISTED).map((each) => `\`${each}\``);
  return didYouMean(name, names) ?? `Use one of ${listed.join(', ')}${names.length > listed.length ? ', …' : '.'}`;
}
