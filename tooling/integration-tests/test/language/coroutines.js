// Random behaviors, each as SGL, as calls of the builder, and as a JavaScript generator that does the same by the manual.
import { defineGame } from '@tercio/core/builder';

export function randomBehavior(seed) {
  let state = seed * 7919 + 1;
  const below = (n) => (state = (state * 48271) % 0x7fffffff) % n;
  let made = 0;
  const game = defineGame({
    events: { Said: { x: 'int', site: 'int', value: 'int' } },
    classes: { A: { state: { x: 'int' } } },
  });
  /** The builder's value for each name, and for `me`. */
  const built = {};

  function value(names) {
    const name = names[below(names.length + 1)];
    const [shift, modulus] = [below(5), 2 + below(4)];
    return {
      text: `((tick + me.x * ${shift} + ${name ?? 0}) mod ${modulus})`,
      build: () =>
        game.tick
          .add(built.me.x.mul(shift))
          .add(built[name] ?? 0)
          .mod(modulus),
      of: (row) => (row.tick + row.x * shift + (row.names[name] ?? 0)) % modulus,
    };
  }

  const instant = (text, build, act) => ({
    text,
    build,
    run(row) {
      act(row);
      return [];
    },
  });

  function pause(names) {
    const ticks = below(2) ? value(names) : undefined;
    return {
      text: ticks ? `wait ${ticks.text};` : 'yield;',
      build: () => game.wait(ticks?.build() ?? 1),
      run: (row) => Array.from({ length: Math.max(ticks?.of(row) ?? 1, 1) }),
    };
  }

  /** With `waits`, every path through it takes a tick. */
  function block(outer, depth, waits = false) {
    const names = [...outer];
    const count = 1 + below(3);
    const place = waits ? below(count) : -1;
    const parts = Array.from({ length: count }, (_, i) => (i === place ? pause(names) : statement(names, depth)));
    parts.push(say(names));
    return {
      text: `{ ${parts.map(({ text }) => text).join(' ')} }`,
      build: () => parts.forEach((part) => part.build()),
      *run(row) {
        for (const part of parts) yield* part.run(row);
      },
    };
  }

  function say(names) {
    const [site, said] = [made++, value(names)];
    const build = () => game.emit('Said', { x: built.me.x, site, value: said.build() });
    return instant(`emit Said(me.x, ${site}, ${said.text});`, build, (row) =>
      row.said.push([row.x, site, said.of(row)]),
    );
  }

  function statement(names, depth) {
    const [given, name] = [value(names), `v${made++}`];
    const [text, holds] = [`${given.text} == 0`, (row) => given.of(row) === 0];
    const test = () => given.build().eq(0);
    const kind = below(depth > 0 ? 11 : 5);
    if (kind < 2) {
      names.push(name);
      return instant(
        `let ${name} = ${given.text};`,
        () => (built[name] = given.build()),
        (row) => (row.names[name] = given.of(row)),
      );
    }
    if (kind === 2) return pause(names);
    if (kind === 3) return say(names);
    if (kind === 4) {
      return {
        text: `wait until ${text};`,
        build: () => game.waitUntil(test),
        *run(row) {
          while (!holds(row)) yield;
        },
      };
    }
    if (kind < 7) {
      const [yes, no] = [block(names, depth - 1), block(names, depth - 1)];
      return {
        text: `if (${text}) ${yes.text} else ${no.text}`,
        build: () => game.if(test(), yes.build).else(no.build),
        run: (row) => (holds(row) ? yes : no).run(row),
      };
    }
    if (kind === 7) {
      const body = block(names, depth - 1, true);
      return {
        text: `while (!(${text})) ${body.text}`,
        build: () => game.while(() => test().not(), body.build),
        *run(row) {
          while (!holds(row)) yield* body.run(row);
        },
      };
    }
    if (kind === 8) {
      const count = below(2) ? given : { text: '2', build: () => 2, of: () => 2 };
      const body = block([...names, name], depth - 1, true);
      return {
        text: `for ${name} in range(${count.text}) ${body.text}`,
        build: () => game.for(count.build(), (i) => ((built[name] = i), body.build())),
        *run(row) {
          for (let i = 0, end = count.of(row); i < end; i++) {
            row.names[name] = i;
            yield* body.run(row);
          }
        },
      };
    }
    const body = below(3) ? block(names, depth - 1) : endless(names, depth - 1);
    return {
      text: `do ${body.text} abort when ${text};`,
      build: () => game.abortWhen(test, body.build),
      *run(row) {
        const inner = body.run(row);
        while (!holds(row) && !inner.next().done) yield;
      },
    };
  }

  function endless(names, depth) {
    const body = block(names, depth, true);
    return {
      text: `{ loop ${body.text} }`,
      build: () => game.loop(body.build),
      *run(row) {
        for (;;) yield* body.run(row);
      },
    };
  }

  const body = below(4) ? endless([], 3) : block([], 3);
  game.behavior('A', 'b', (me) => ((built.me = me), body.build()));
  return {
    program: game.build(),
    source: `event Said(int x, int site, int value); class A { State: int x; } behavior A b ${body.text}`,
    /** The events of each tick, in source order, for rows with these `x`. */
    expected(xs, ticks) {
      const rows = xs.map((x) => ({ x, names: {} }));
      const runs = rows.map((row) => body.run(row));
      return Array.from({ length: ticks }, (_, tick) =>
        rows.flatMap((row, i) => {
          Object.assign(row, { tick, said: [] });
          runs[i].next();
          return row.said.sort((a, b) => a[1] - b[1]);
        }),
      );
    },
  };
}
