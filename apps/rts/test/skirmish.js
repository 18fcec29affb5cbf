/** Units 1 to 3 stand in a line, and units 4 to 6 face them ever further off. Only 1 and 2 reach a foe, in tick 3. */
export const SKIRMISH = {
  'game.sgl': `import "schema.sgl";

script Unit {
  if (me.player == 1) {
    let foe = ARGMIN(u in Unit where u.player != me.player && dist(u.pos, me.pos) <= REACH, dist(u.pos, me.pos));
    if (foe != null && tick == 3) {
      foe.damage = me.key == 1 ? 7 : 14;
    }
  }
}

start {
  over i in range(Setup.units) {
    spawn Unit { player = i < 3 ? 1 : 2, pos = (i < 3 ? 0 : i - 1, 10 * (i mod 3)) };
  }
}
`,
  'schema.sgl': `const REACH = 3;
global Setup { State: int units = 6; }
class Unit {
  State: int player; vec2 pos; int health = 10;
  Effects: int damage : SUM;
  Update:
    health = health - damage;
    remove when health <= 0;
}
`,
};
