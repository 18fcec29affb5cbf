import { defineGame } from '../builder/index.js';
import type { Program } from '../program/program.js';

/** A game that uses every aggregate and combiner, on a small grid where ties are common. */
export function conformanceGame(): Program {
  const game = defineGame({
    enums: { Kind: ['Knight', 'Archer'] },
    classes: {
      Unit: {
        state: {
          team: 'int',
          kind: 'Kind',
          name: 'string',
          pos: 'vec2',
          health: { type: 'number', default: 9 },
          mass: { type: 'number', default: 1 },
          pace: 'number',
          score: 'number',
          calm: 'bool',
          foe: 'Unit',
          near: 'Set<Unit>',
          teams: 'Set<int>',
        },
        effects: {
          step: { type: 'vec2', combine: 'avg' },
          damage: { type: 'number', combine: 'sum' },
          least: { type: 'number', combine: 'min', default: 7 },
          most: { type: 'number', combine: 'max' },
          factor: { type: 'number', combine: 'product' },
          seen: { type: 'bool', combine: 'or' },
          safe: { type: 'bool', combine: 'and' },
          met: { type: 'Set<int>', combine: 'union' },
          attacker: { type: 'Unit', combine: 'argmin' },
          title: { type: 'string', combine: 'argmax' },
        },
      },
    },
    globals: { Score: { state: { hits: 'int' }, effects: { hit: { type: 'int', combine: 'sum' } } } },
    commands: { Hurt: { unit: 'Unit', damage: 'number' } },
    events: { Hit: { unit: 'Unit', gap: 'number' }, Died: { name: 'string' } },
  });
  const { Unit } = game.classes;
  const { Score } = game.globals;

  game.script('Unit', (me) => {
    const around = Unit.where((u) => u.pos.dist(me.pos).le(3));
    const foes = around.where((u) => u.team.ne(me.team));
    game
      .if(foes.count().gt(2), () => me.step.give(me.pos.sub(foes.avg((u) => u.pos)).normalize()))
      .else(() => me.step.give([game.roll(3).sub(2), 0]));
    const closest = foes.argmin((u) => u.pos.dist(me.pos));
    closest.damage.give(game.random().add(1));
    closest.attacker.give(me, me.team);
    foes.argmax((u) => u.health).title.give(me.name);
    me.factor.give(foes.product((u) => u.health.div(7)));
    foes.over((u) => {
      u.least.give(foes.min((other) => other.health));
      u.most.give(around.max((other) => other.pos.y));
      u.factor.give(me.health.div(10));
      u.seen.give(me.kind.eq('Archer'));
      u.safe.give(me.health.lt(5));
      u.met.give([me.team]);
      Score.hit.give(1);
      game.emit('Hit', { unit: u, gap: u.pos.dist(me.pos) });
    });
  });
  game.update('Unit', (me, removeWhen) => {
    removeWhen((next) => next.health.le(0));
    return {
      pos: me.pos.add(me.step),
      health: me.health.sub(me.damage),
      pace: me.pos.x.neg().div(me.mass),
      score: Unit.sum((u) => u.damage)
        .add(me.least)
        .add(me.most)
        .mul(me.factor),
      calm: me.safe.and(me.seen.not()),
      name: game.choose(me.title.assigned(), me.title, me.name),
      foe: me.attacker,
      near: Unit.lowest(2, (u) => u.pos.dist(me.pos)),
      teams: me.met.union(me.near.collect((u) => u.team)),
    };
  });
  game.update('Score', (me) => ({ hits: me.hits.add(me.hit) }));
  game.onRemove('Unit', (me) => {
    game.emit('Died', { name: me.name });
    game.spawn('Unit', { team: me.team, pos: me.pos, foe: me.attacker });
  });
  game.command('Hurt', ({ unit, damage }) => {
    game.require(unit.ne(null));
    unit.kind.set('Archer');
    unit.damage.give(damage);
  });
  return game.build();
}
