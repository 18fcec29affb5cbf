import { defineGame, type RowOf } from '@tercio/core/builder';

const SIGHT = 50;
const AURA = 12;

const game = defineGame({
  enums: { Kind: ['Knight', 'Archer', 'Healer'] },
  classes: {
    Unit: {
      state: { player: 'int', kind: 'Kind', pos: 'vec2', health: { type: 'number', default: 100 }, cooldown: 'int' },
      effects: {
        step: { type: 'vec2', combine: 'avg' },
        damage: { type: 'number', combine: 'sum' },
        heal: { type: 'number', combine: 'max' },
        reload: { type: 'int', combine: 'max' },
      },
    },
  },
});
const { Unit } = game.classes;
type Unit = RowOf<typeof game, 'Unit'>;

game.update('Unit', (me) => ({
  pos: me.pos.add(me.step),
  health: me.health.sub(me.damage).add(me.heal).clamp(1, 100),
  cooldown: me.cooldown.sub(1).max(me.reload),
}));

const near = (a: Unit, b: Unit, r: number) => a.pos.x.sub(b.pos.x).abs().le(r).and(a.pos.y.sub(b.pos.y).abs().le(r));

function fight(me: Unit, closest: Unit) {
  const isArcher = me.kind.eq('Archer');
  game
    .if(closest.pos.dist(me.pos).gt(game.choose(isArcher, 30, 3)), () => {
      me.step.give(closest.pos.sub(me.pos).normalize().mul(0.5));
    })
    .elseIf(me.cooldown.eq(0), () => {
      closest.damage.give(game.choose(isArcher, 3.5, 8));
      me.reload.give(4);
    });
}

game.script('Unit', (me) => {
  const foes = Unit.where((u) => u.player.ne(me.player).and(near(u, me, SIGHT)));
  const friends = Unit.where((u) => u.player.eq(me.player).and(near(u, me, SIGHT)));
  const danger = foes.sum((u) => u.health);
  const support = friends.sum((u) => u.health);
  game
    .if(danger.gt(game.number(1.25).mul(support)), () => {
      me.step.give(me.pos.sub(foes.avg((u) => u.pos)).normalize());
    })
    .elseIf(me.kind.eq('Healer'), () => {
      const centre = friends.avg((u) => u.pos);
      me.step.give(centre.sub(me.pos).normalize().mul(0.5));
      friends.where((f) => near(f, me, AURA)).over((f) => f.heal.give(2));
    })
    .elseIf(foes.any(), () => {
      const closest = foes.argmin((u) => u.pos.dist(me.pos));
      fight(me, closest);
    });
});

export const battle = game.build();
