import { defineGame } from '@tercio/core/builder';

const VISION = 25;
const PERSONAL = 8;

const game = defineGame({
  classes: { Bird: { state: { pos: 'vec2', vel: 'vec2' }, effects: { steer: { type: 'vec2', combine: 'sum' } } } },
});
const { Bird } = game.classes;

game.update('Bird', (me) => {
  const heading = me.vel.add(me.steer).normalize();
  return { vel: heading, pos: me.pos.add(heading) };
});

game.script('Bird', (me) => {
  const others = Bird.where((b) => b.ne(me).and(b.pos.dist(me.pos).le(VISION)));
  game.if(others.any(), () => {
    const centre = others.avg((b) => b.pos);
    const crowd = others.where((b) => b.pos.dist(me.pos).le(PERSONAL));
    me.steer.give(centre.sub(me.pos).mul(0.03));
    me.steer.give(others.avg((b) => b.vel).mul(0.05));
    me.steer.give(crowd.sum((b) => me.pos.sub(b.pos)).mul(0.015));
  });
});

export const flock = game.build();
