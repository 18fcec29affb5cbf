// The rules. Fire leaps to the four trees beside it in each tick, unless the player has soaked them.
import { defineGame } from '@tercio/core/builder';

export const WIDTH = 31;
export const HEIGHT = 9;

const game = defineGame({
  tickrate: 5,
  enums: { Condition: ['Dry', 'Wet', 'Burning'] },
  classes: {
    Tree: {
      state: { pos: 'vec2', condition: 'Condition', fuel: { type: 'int', default: 3 } },
      effects: { heated: { type: 'bool', combine: 'or' } },
    },
  },
  globals: { Brigade: { state: { water: { type: 'int', default: 12 } } } },
  commands: { Strike: { at: 'vec2' }, Soak: { trees: 'Set<Tree>' } },
  events: { Fell: { at: 'vec2' } },
});
const { Tree } = game.classes;
const { Brigade } = game.globals;

game.start(() => {
  game.range(HEIGHT).over((y) => game.range(WIDTH).over((x) => game.spawn('Tree', { pos: [x, y] })));
});

game.script('Tree', (me) => {
  game.if(me.condition.eq('Burning'), () => {
    Tree.where((tree) => tree.pos.dist(me.pos).le(1)).over((tree) => tree.heated.give(true));
  });
});

game.update('Tree', (me, removeWhen) => {
  removeWhen((next) => next.fuel.eq(0));
  return {
    condition: game.choose(me.heated.and(me.condition.eq('Dry')), 'Burning', me.condition),
    fuel: game.choose(me.condition.eq('Burning'), me.fuel.sub(1), me.fuel),
  };
});

game.onRemove('Tree', (me) => game.emit('Fell', { at: me.pos }));

game.command('Strike', ({ at }) => Tree.argmin((tree) => tree.pos.dist(at)).condition.set('Burning'));

game.command('Soak', ({ trees }) => {
  trees.over((tree) => tree.condition.set('Wet'));
  Brigade.water.set(Brigade.water.sub(trees.count()));
  game.require(Brigade.water.ge(0), 'There is not enough water.');
});

export const wildfire = game.build();
