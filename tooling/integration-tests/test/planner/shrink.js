const OPENERS = { '(': ')', '{': '}' };
const PLAIN_VALUES = ['1', 'true', 'me', 'me.pos', 'A'];

function closerOf(text, open) {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === text[open]) depth++;
    else if (text[at] === OPENERS[text[open]] && --depth === 0) return at;
  }
  return open;
}

/** Each pass lists the ways to make a game smaller, as functions, the boldest first. Most will not compile. */
const PASSES = [
  (game) => game.steps.map((_, i) => () => ({ ...game, steps: game.steps.toSpliced(game.steps.length - 1 - i, 1) })),
  function lines(game) {
    const all = game.source.split('\n');
    const without = (...ranges) => {
      const kept = all.filter((_, i) => !ranges.some(([from, to]) => from <= i && i <= to));
      return { ...game, source: kept.join('\n') };
    };
    const edits = all.map((line, i) => {
      if (!line.endsWith('{')) return [() => without([i, i])];
      const end = all.indexOf(`${/^ */.exec(line)[0]}}`, i);
      return [() => without([i, end]), () => without([i, i], [end, end])];
    });
    return edits.reverse().flat();
  },
  function rows(game) {
    const without = (gone) => {
      const clean = (value, field) =>
        /^some/.test(field)
          ? value.filter((key) => !gone.has(key))
          : /^to/.test(field) && gone.has(value)
            ? null
            : value;
      const record = (row) =>
        Object.fromEntries(Object.entries(row).map(([name, value]) => [name, clean(value, name)]));
      const table = (list) =>
        Array.isArray(list) ? list.filter(({ key }) => !gone.has(key)).map(record) : record(list);
      return {
        ...game,
        start: Object.fromEntries(Object.entries(game.start).map(([name, list]) => [name, table(list)])),
      };
    };
    const keys = Object.values(game.start).flatMap((list) => (Array.isArray(list) ? list.map(({ key }) => key) : []));
    const edits = [];
    for (let size = keys.length; size >= 1; size >>= 1)
      for (let from = 0; from < keys.length; from += size)
        edits.push(() => without(new Set(keys.slice(from, from + size))));
    return edits;
  },
  function expressions(game) {
    const { source } = game;
    const splice = (from, to, text) => () => ({ ...game, source: source.slice(0, from) + text + source.slice(to) });
    const matches = (pattern) => [...source.matchAll(pattern)].filter(({ index }) => index > source.indexOf('class A'));
    const conjuncts = matches(/(?<=where |&& )(?:[^()&\n]|\((?:[^()]|\([^()]*\))*\))*&& /g);
    const last = matches(/ (?:&&|where) (?:[^(),&{\n]|\((?:[^()]|\([^()]*\))*\))*/g);
    const calls = matches(/\w*\(/g).flatMap(({ index, 0: head }) => {
      const end = closerOf(source, index + head.length - 1) + 1;
      return PLAIN_VALUES.filter(({ length }) => length < end - index).map((text) => splice(index, end, text));
    });
    const fields = matches(/[\w<>]+ \w+(?: = [^;]+)?; /g);
    const cut = ({ index, 0: text }) => splice(index, index + text.length, '');
    const unread = fields.filter(
      ({ 0: text }) => source.split(new RegExp(`\\b${/ (\w+)/.exec(text)[1]}\\b`)).length > 1,
    );
    return [...[...conjuncts, ...last].map(cut), ...calls, ...unread.map((field) => () => trimmed(cut(field)()))];
  },
];

/** Drops from the start the fields that the program no longer names. */
function trimmed(game) {
  const isNamed = ([name]) => name === 'key' || new RegExp(` ${name}[; ]`).test(game.source);
  const record = (row) => Object.fromEntries(Object.entries(row).filter(isNamed));
  const tables = Object.entries(game.start).map(([name, list]) => [name, list.map?.(record) ?? record(list)]);
  return { ...game, start: Object.fromEntries(tables) };
}

/** A smaller game that still `fails`, found within the time given. */
export async function shrink(failing, fails, budgetMs) {
  const deadline = performance.now() + budgetMs;
  let game = failing;
  for (let before; game !== before;) {
    before = game;
    for (const pass of PASSES) {
      for (let i = 0, edits = pass(game); i < edits.length && performance.now() < deadline; i++) {
        const smaller = edits[i]();
        if (!(await fails(smaller))) continue;
        game = smaller;
        edits = pass(game);
        i--;
      }
    }
  }
  return game;
}
