import { createWorld, type ClassDefinition, type Program, type Type } from '../src/index.js';

const KIND = { kind: 'enum', name: 'Kind' } as const;
const UNIT = { kind: 'ref', class: 'Unit' } as const;

function table(name: string, global: boolean, types: Record<string, Type>): ClassDefinition {
  const fields = Object.entries(types).map(([name, type]) => ({ name, type }));
  return { name, global, fields, effects: [], lets: [], rules: [], scripts: [], onRemove: [] };
}

/** A game with state of every type, and no behaviour. */
export const everyType: Program = {
  version: 1,
  tickrate: 20,
  enums: [{ name: 'Kind', members: ['Knight', 'Archer'] }],
  classes: [
    table('Unit', false, {
      health: { kind: 'number' },
      player: { kind: 'int' },
      awake: { kind: 'bool' },
      name: { kind: 'string' },
      kind: KIND,
      pos: { kind: 'vec2' },
      aim: { kind: 'vec3' },
      target: UNIT,
      squads: { kind: 'set', element: { kind: 'int' } },
      friends: { kind: 'set', element: UNIT },
      fears: { kind: 'set', element: KIND },
    }),
    table('Wall', false, { height: { kind: 'number' } }),
    table('Score', true, { total: { kind: 'int' }, leader: { kind: 'string' } }),
  ],
  commands: [],
  events: [],
  start: [],
};

export async function everyTypeWorld() {
  const world = await createWorld(everyType, { seed: 2 ** 53 - 1 });
  const first = { key: 2, health: 0.1, player: -7, awake: true, name: 'Zoë 🏰', kind: 'Archer', pos: [1, -2] };
  const more = { aim: [1e300, 5e-324, 3], target: 5, squads: [-1, 4], friends: [2, 5], fears: ['Archer'] };
  world.load({
    Unit: [
      { ...first, ...more },
      { key: 5, name: '\ud800 lone\0' },
    ],
    Score: { total: 3, leader: 'Zoë 🏰' },
  });
  world.put({ Unit: [{ key: 2 ** 40, squads: [9] }] }, { readOnly: true });
  world.step();
  return world;
}
