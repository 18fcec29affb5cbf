type Point = readonly [number, number];

/** The parts of game.sgl that the page uses. */
export type Duel = {
  classes: {
    Rock: { pos: Point; radius: number };
    Ship: { player: number; score: number; health: number; downTicks: number; pos: Point; aim: Point };
    Shot: { player: number; pos: Point; vel: Point };
  };
  globals: Record<never, never>;
  commands: { Hold: { direction: Point; firing: boolean } };
  events: {
    Struck: { at: Point; player: number };
    Destroyed: { at: Point; player: number };
  };
};

/** Where the page finds its servers, which listen on the page's own host. */
export type Ports = Record<'broker' | 'sequencer' | 'authoritative', number>;
