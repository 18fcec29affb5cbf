// designer-forms.sgl says the same in SGL.
import { defineGame, type ManyOf } from '@tercio/core/builder';

// prettier-ignore
export const game = defineGame({
  enums: {
    Kind: {
      stats: { cost: 'int', reach: 'number', route: 'List<vec2, 2>' },
      members: {
        Worker: { cost: 2, reach: 1.5, route: [[1, 0]] },
        Archer: { cost: 3, reach: 30, route: [[0, 2], [3, 4]] },
        Ram: { cost: 5, reach: 0.5, route: [] },
      },
    },
  },
  events: { Said: { what: 'int', value: 'number' }, Queued: { kinds: 'List<Kind, 3>' } },
  commands: { Order: { unit: 'Unit', kinds: 'List<Kind, 2>' } },
  classes: {
    Unit: {
      state: {
        kind: 'Kind', hp: { type: 'int', default: 20 }, pos: 'vec2', mood: 'number', middle: 'number',
        path: { type: 'List<vec2, 4>', default: [[1, 1]] }, queue: 'List<Kind, 3>', rivals: 'List<Unit, 2>',
        wind: { type: 'number', host: true },
      },
      effects: {
        damage: { type: 'int', combine: 'sum' },
        cheer: { type: 'number', combine: 'own', default: 9 },
        vote: { type: 'number', combine: 'own' },
        orders: { type: 'List<Kind, 3>', combine: 'append' },
        step: { type: 'vec2', combine: 'sum' },
      },
    },
  },
});
const { choose, emit } = game;
const { Unit } = game.classes;

type Numbers = ManyOf<typeof game, 'number'>;
function variance(xs: Numbers) {
  const mean = xs.avg();
  return xs.avg((x) => x.mul(x)).sub(mean.mul(mean));
}
const median = (xs: Numbers) =>
  xs
    .where((x) =>
      xs
        .count((y) => y.le(x))
        .mul(2)
        .ge(xs.count()),
    )
    .min();
game.combine('Unit', 'cheer', variance);
game.combine('Unit', 'vote', median);

game.update('Unit', (me, removeWhen) => {
  removeWhen((next) => next.hp.le(0));
  return {
    hp: me.hp.sub(me.damage),
    pos: me.pos.add(me.step).add([me.wind, 0]),
    mood: me.cheer,
    middle: me.vote,
    queue: me.queue.drop(1).concat(me.orders),
    path: choose(game.tick.mod(3).eq(0), me.kind.route, me.path.take(2).concat([me.pos])),
    rivals: [Unit.oneOf(), me.rivals.at(0)],
  };
});
game.view('Unit', { fields: ['kind', 'pos'], where: (me, viewer) => me.hp.gt(viewer) });
game.view('Unit');

game.script('Unit', (me) => {
  Unit.where((u) => u.pos.dist(me.pos).le(me.kind.reach)).over((u) => {
    u.cheer.give(me.hp);
    u.vote.give(me.kind.cost);
  });
  game.when(me.hp.lt(18), () => {
    const others = Unit.where((u) => u.ne(me)).map((u) => u.pos.x);
    emit('Said', { what: 1, value: variance(Unit.map((u) => u.hp)).add(median(others)) });
  });
  game.match(me.kind, {
    Worker: () => me.rivals.at(1).orders.give(['Ram', me.kind], me.hp.neg()),
    else: () => Unit.oneOf().damage.give(game.randomFor(me, 2).mod(2)),
  });
  game.if(me.queue.has('Ram').and(me.queue.ne(['Ram'])), () => emit('Queued', { kinds: me.queue }));
  const highest = me.path.where((p) => p.y.gt(0)).argmax((p) => p.x);
  const cheapest = me.queue.lowest(2, (k) => k.cost).sum((k) => k.cost);
  emit('Said', {
    what: 2,
    value: me.path
      .sum((p) => p.x)
      .add(highest.y)
      .add(cheapest),
  });
});

game.behavior('Unit', 'patrol', (me) => {
  const born = game.tick;
  const home = me.pos;
  game.loop(() => {
    game.abortWhen(
      () => game.tick.sub(born).mod(11).eq(10),
      () => {
        game.for(me.path, (p) => {
          me.step.give(p);
          game.wait(me.kind.cost);
        });
        game.for(2, (i) => {
          emit('Said', { what: 3, value: i.add(game.roll(6)) });
          game.yield();
        });
      },
    );
    const near = Unit.where((u) => u.pos.dist(home).lt(9));
    game.waitUntil(() => game.tick.mod(2).eq(0));
    game.while(
      () => me.pos.dist(home).gt(8),
      () => {
        me.step.give(home.sub(me.pos).div(2));
        game.yield();
      },
    );
    emit('Said', { what: 4, value: near.count().add(game.match(me.kind, { Worker: 0.5, Archer: me.hp, Ram: 2 })) });
    game.yield();
  });
});

game.command('Order', ({ unit, kinds }) => {
  const before = unit.queue;
  unit.queue.set(kinds.concat(before));
  before.over((k) => emit('Said', { what: 5, value: k.cost }));
});

game.start(() => {
  const kinds = game.value('List<Kind, 3>', ['Worker', 'Archer', 'Ram']);
  game.range(6).over((i) => game.spawn('Unit', { kind: kinds.at(i.mod(3)), pos: [i, 0] }));
});

export const designerForms = game.build();
