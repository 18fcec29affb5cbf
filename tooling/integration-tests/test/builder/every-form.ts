// every-form.sgl says the same in SGL.
import type { DataRecord, FunctionPlugin } from '@tercio/core';
import { defineGame, type Int, type RowOf } from '@tercio/core/builder';

export const spread = {
  name: 'spread',
  version: 1,
  parameters: [{ kind: 'number' }, { kind: 'rows', fields: [{ name: 'hp', type: { kind: 'int' } }] }],
  returns: { kind: 'number' },
  evaluate: ([scale, rows]) => (rows as DataRecord[]).reduce((sum, { hp }) => sum + Number(hp) * Number(scale), 0),
} as const satisfies FunctionPlugin;

export const game = defineGame({
  tickrate: 30,
  enums: { Kind: ['Knight', 'Archer', 'Healer'] },
  events: {
    Hit: { at: 'vec2', who: 'Unit', amount: 'int' },
    Note: { text: 'string', kinds: 'Set<Kind>', value: 'number' },
  },
  commands: { Heal: { units: 'Set<Unit>', amount: 'int', loud: 'bool' } },
  globals: {
    Score: {
      state: { total: 'int', name: { type: 'string', default: 'a' }, kinds: 'Set<Kind>', wind: 'number' },
      effects: { points: { type: 'int', combine: 'sum' } },
    },
  },
  classes: {
    Unit: {
      state: {
        hp: { type: 'int', default: 30 },
        player: 'int',
        luck: 'int',
        speed: { type: 'number', default: 1.5 },
        maths: 'number',
        pos: 'vec2',
        spin: { type: 'vec3', default: [1, 2, 3] },
        kind: { type: 'Kind', default: 'Archer' },
        target: 'Unit',
        seen: 'Set<Unit>',
        tags: { type: 'Set<int>', default: [7] },
        marks: 'Set<number>',
        calm: 'bool',
        title: 'string',
      },
      effects: {
        damage: { type: 'int', combine: 'sum' },
        step: { type: 'vec2', combine: 'avg' },
        twist: { type: 'vec3', combine: 'sum' },
        limit: { type: 'number', combine: 'min', default: 2 },
        boost: { type: 'number', combine: 'max' },
        scale: { type: 'number', combine: 'product' },
        alarm: { type: 'bool', combine: 'or' },
        quiet: { type: 'bool', combine: 'and' },
        joined: { type: 'Set<int>', combine: 'union' },
        aim: { type: 'Unit', combine: 'argmin' },
        called: { type: 'string', combine: 'argmax' },
      },
    },
  },
});
const { choose, random, roll, tick, dt } = game;
const { Unit } = game.classes;
const { Score } = game.globals;
const spreadOf = game.plugin(spread);

game.update('Score', (me) => ({
  total: me.total.add(me.points),
  kinds: Unit.collect((u) => u.kind),
  name: choose(me.total.mod(2).eq(0), 'even', 'odd'),
  wind: tick.mul(dt).sin(),
}));

game.update('Unit', (me, removeWhen) => {
  const { pos, spin, speed } = me;
  const hurt = me.damage.assigned();
  const fate = roll(20);
  removeWhen((next) => next.hp.le(0));
  removeWhen((next) => fate.eq(1).and(next.calm));
  return {
    hp: me.hp.sub(me.damage),
    luck: fate,
    speed: me.limit.min(me.boost).mul(me.scale),
    pos: pos.add(me.step.mul(dt)),
    spin: spin.add(me.twist).normalize().neg().div(2),
    target: choose(hurt, null, me.aim),
    calm: me.alarm.not().or(me.quiet.and(me.target.damage.eq(0))),
    title: me.called,
    seen: Unit.where((u) => u.ne(me)).lowest(2, (u) => u.pos.dist(pos)),
    tags: me.tags.union(me.joined).setminus([1]).intersect(game.range(9)),
    marks: choose(hurt, [], game.value('Set<number>', [0.5, speed]).union(me.tags)),
    maths: pos.x
      .abs()
      .sqrt()
      .add(pos.y.cos().mul(spin.z.tan()))
      .sub(pos.y.atan2(2))
      .add(speed.neg().exp())
      .add(me.key.log())
      .add(speed.pow(1.5))
      .add(pos.x.ceil().rem(3))
      .add(pos.y.round())
      .add(speed.floor())
      .add(pos.dot([1, 2]))
      .add(spin.length())
      .add(me.hp.clamp(3, 20))
      .add(me.luck.max(4))
      .add(me.marks.product())
      .add(me.tags.avg())
      .add(me.marks.min().min(choose(game.number(Infinity).gt(0), 9, 8))),
  };
});

const d6 = () => game.named('d6', () => roll(6));

function strike(u: RowOf<typeof game, 'Unit'>, amount: Int) {
  u.damage.give(amount);
  game.emit('Hit', { amount, at: u.pos, who: u });
  Score.points.give(1);
}

game.script('Unit', 'fight', (me) => {
  const foes = Unit.where((u) => u.player.ne(me.player).and(u.pos.dist(me.pos).le(12)));
  const chance = random();
  const { gap, behind } = foes.over({ gap: 'number', behind: 'int' }, (u, { gap, behind }) => {
    game.if(u.calm, () => gap.fill(random())).else(() => gap.fill(u.pos.sub(me.pos).length()));
    behind.fill(foes.count((v) => gap(v).lt(gap(u))));
  });
  game
    .if(foes.sum((u) => u.hp).gt(150), () => {
      me.step.give(me.pos.sub(foes.avg((u) => u.pos)).normalize());
      me.alarm.give(true);
    })
    .elseIf(
      foes.any((u) => behind(u).ge(1).and(random().lt(chance))),
      () => strike(foes.argmin(gap), d6().add(d6())),
    )
    .else(() => {
      me.step.give([1, chance]);
      me.quiet.give(false);
    });
  foes.over((u) => {
    u.target.aim.give(me, foes.min(gap));
    me.joined.give([1, tick.mod(5)]);
  });
  foes.argmax(behind).called.give(choose(me.kind.eq('Knight'), 'sir', 'you'), chance);
  foes.oneOf().aim.give(me);
});

game.script('Unit', (me) => {
  me.seen
    .where((u) => u.seen.has(me))
    .over((u) => {
      u.limit.give(me.speed.add(1));
      u.boost.give(random());
      u.scale.give(1.25);
      u.twist.give(game.number(0.5).mul(me.spin));
    });
});

game.script('Score', (me) => {
  game.if(me.kinds.ne(['Knight']).and(me.kinds.has('Healer')), () => {
    game.emit('Note', { text: me.name, kinds: me.kinds, value: spreadOf(2, Unit) });
  });
});

game.command('Heal', ({ units, amount, loud }, sender) => {
  const most = units.max((u) => u.hp);
  const first = units.oneOf().hp;
  units.where((u) => u.player.eq(sender)).over((u) => u.hp.set(u.hp.add(amount).add(roll(2)).min(most.add(5))));
  Score.total.set(units.oneOf().hp.sub(first));
  game.if(loud, () => {
    Score.points.give(100);
    game.spawn('Unit', { player: sender, kind: 'Healer' });
  });
  game.require(amount.gt(0), 'No');
});

game.onRemove('Unit', (me) => {
  game.spawn('Unit', { player: me.player, kind: 'Healer', speed: random(), pos: me.pos, target: me.target });
  game.emit('Hit', { at: me.pos, who: null, amount: me.damage });
});

game.start(() => {
  game.range(14).over((i) => {
    const kind = choose(i.lt(4), game.value('Kind', 'Knight'), 'Archer');
    game.spawn('Unit', { player: i.rem(2), pos: game.vec2(i.mul(1.5), roll(9)), kind });
  });
});

export const everyForm = game.build();
