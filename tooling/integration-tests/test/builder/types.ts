// Never run. builder-types.test.ts has tsc check it, so an expected error that does not come fails too.
import { createWorld } from '@tercio/core';
import { mirror } from '@tercio/core/bitecs';
import { defineFunction, defineGame, type Bool, type Int, type Num, type Vec2 } from '@tercio/core/builder';
import { createWorld as createEcs, query } from 'bitecs';
import { designerForms, game as designer } from './designer-forms.js';
import { everyForm, game, spread } from './every-form.js';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Fails unless the value has exactly this type, so `any` and `never` fail. */
declare function is<Wanted>(): <Given>(value: Given, ...proof: Same<Given, Wanted> extends true ? [] : [never]) => void;
type Kind = 'Knight' | 'Archer' | 'Healer';

// @ts-expect-error The check itself can fail.
is<number>()(JSON.parse(''));

const world = await createWorld(everyForm);
const unit = world.rows('Unit')[0]!;
is<number>()(unit.hp);
is<number>()(unit.key);
is<boolean>()(unit.calm);
is<string>()(unit.title);
is<Kind>()(unit.kind);
is<readonly [number, number]>()(unit.pos);
is<readonly [number, number, number]>()(unit.spin);
is<number | null>()(unit.target);
is<readonly number[]>()(unit.seen);
is<readonly Kind[]>()(world.global('Score').kinds);
for (const event of world.step().events) {
  if (event.name === 'Hit') is<number | null>()(event.args.who);
  else is<string>()(event.args.text);
}
world.send(1, 'Heal', { units: [1, 2], amount: 3, loud: false });
world.load({ Unit: [{ pos: [1, 2], kind: 'Healer' }], Score: { total: 1 } });
// @ts-expect-error An effect is not state.
void unit.damage;
// @ts-expect-error A global has no rows.
world.rows('Score');
// @ts-expect-error No such command.
world.send(1, 'Hael', { units: [], amount: 3, loud: false });
// @ts-expect-error An argument is missing.
world.send(1, 'Heal', { units: [], amount: 3 });
// @ts-expect-error An argument has the wrong type.
world.send(1, 'Heal', { units: 1, amount: 3, loud: false });
// @ts-expect-error No such member.
world.load({ Unit: [{ kind: 'Wizard' }] });

const ecs = createEcs();
const view = mirror(world, ecs);
const shown = view.components.Unit;
is<Float64Array>()(shown.hp);
is<Float64Array>()(shown.target);
is<Float64Array>()(shown.spin.z);
is<Uint8Array>()(shown.calm);
is<readonly Kind[]>()(shown.kind);
is<readonly (readonly number[])[]>()(shown.seen);
is<string>()(view.globals.Score.name);
world.send(1, 'Heal', { units: Array.from(query(ecs, [shown]), view.keyOf), amount: 3, loud: false });
// @ts-expect-error A vec2 has no z.
void shown.pos.z;
// @ts-expect-error An effect is not shown.
void shown.damage;
// @ts-expect-error A global is not a component.
void view.components.Score;

const { Unit } = game.classes;
const { Score } = game.globals;
declare const computed: number;

game.script('Unit', (me) => {
  const { calm, hp, speed, pos } = me;
  is<Int>()(hp.add(1).mul(me.luck).mod(3).neg().clamp(0, hp));
  is<Int>()(speed.floor());
  is<Int>()(Unit.sum((u) => u.hp));
  is<Int>()(me.tags.max());
  is<Int>()(game.choose(calm, 1, hp));
  is<Num>()(hp.add(0.5));
  is<Num>()(hp.add(computed));
  is<Num>()(hp.div(2));
  is<Num>()(hp.max(speed));
  is<Num>()(me.tags.avg());
  is<Num>()(me.marks.sum());
  is<Num>()(me.tags.union(me.marks).min());
  is<Num>()(me.tags.union([0.5]).min());
  is<Num>()(Unit.avg((u) => u.hp));
  is<Num>()(game.choose(calm, 1, 1.5));
  is<Vec2>()(hp.mul(pos));
  is<Vec2>()(Unit.sum((u) => [u.hp, 1]));
  is<Vec2>()(game.choose(calm, [0, 0], pos));
  is<Num>()(game.plugin(spread)(1, Unit));
  me.damage.give(game.int(computed));
  me.damage.give(-3);
  me.limit.give(computed);
  me.limit.give(hp);

  // @ts-expect-error A misspelt field.
  void me.target.hpp;
  // @ts-expect-error A number in an int.
  me.damage.give(speed);
  // @ts-expect-error A fraction in an int.
  me.damage.give(1.5);
  // @ts-expect-error Perhaps a fraction in an int.
  me.damage.give(computed);
  // @ts-expect-error Numbers in a set of ints.
  me.joined.give(me.marks);
  // @ts-expect-error A fraction in a set of ints.
  me.joined.give([1, 2.5]);
  // @ts-expect-error A vector for a number.
  me.limit.give(pos);
  // @ts-expect-error A vec3 for a vec2.
  me.step.give(me.spin);
  // @ts-expect-error State is not an effect.
  hp.give(1);
  // @ts-expect-error An effect is not state.
  me.damage.set(1);
  // @ts-expect-error A sum takes no rank.
  me.damage.give(1, 2);
  // @ts-expect-error A global is not a reference.
  me.aim.give(Score);
  // @ts-expect-error Fields are not assigned.
  me.hp = hp;
  // @ts-expect-error No such member.
  me.kind.eq('Wizard');
  // @ts-expect-error A vec2 has no z.
  void pos.z;
  // @ts-expect-error Vectors do not multiply.
  pos.mul(pos);
  // @ts-expect-error JavaScript's comparison.
  Unit.where((u) => u !== me);
  // @ts-expect-error A number is no condition.
  game.if(hp, () => {});
  // @ts-expect-error Rows do not add.
  Unit.sum();
  // @ts-expect-error Vectors have no order.
  Unit.argmin((u) => u.pos);
  // @ts-expect-error Sets of different members.
  Unit.union(me.tags);
  // @ts-expect-error The choices differ.
  game.choose(calm, pos, hp);
  // @ts-expect-error A die has a whole number of sides.
  game.roll(speed);
  // @ts-expect-error A misspelt field.
  game.spawn('Unit', { hp: 1, hpp: 1 });
  // @ts-expect-error A fraction in an int.
  game.spawn('Unit', { hp: 1.5 });
  // @ts-expect-error A global cannot be spawned.
  game.spawn('Score');
  // @ts-expect-error An argument is missing.
  game.emit('Hit', { at: pos, who: me });
  // @ts-expect-error A plugin's argument has the wrong type.
  game.plugin(spread)(pos, Unit);
  // @ts-expect-error A number in an int column.
  Unit.over({ n: 'int' }, (u, { n }) => n.fill(u.speed));
});

game.update('Unit', () => ({ hp: 1, speed: 1.5, pos: [0, 0], target: null, tags: [1, 2], kind: 'Knight' }));
game.update('Unit', (_, removeWhen) => {
  removeWhen((next) => next.calm);
});
// @ts-expect-error A misspelt rule, beside a right one.
game.update('Unit', (me) => ({ hp: me.hp, sped: me.speed }));
// @ts-expect-error A number in an int.
game.update('Unit', (me) => ({ hp: me.hp.div(2) }));
// @ts-expect-error A fraction in an int.
game.update('Unit', () => ({ hp: 0.5 }));
// @ts-expect-error A global cannot be removed.
game.update('Score', (_, removeWhen) => removeWhen((next) => next.total.eq(0)));
// @ts-expect-error No such argument.
game.command('Heal', (args) => void args.amout);
// @ts-expect-error No such class.
game.script('Unti', () => {});

// @ts-expect-error No such type.
defineGame({ classes: { A: { state: { b: 'B' } } } });
// @ts-expect-error A set cannot hold vectors.
defineGame({ events: { E: { path: 'Set<vec2>' } } });
// @ts-expect-error An int cannot be averaged.
defineGame({ classes: { A: { effects: { n: { type: 'int', combine: 'avg' } } } } });
// @ts-expect-error A default of another type.
defineGame({ classes: { A: { state: { at: { type: 'vec2', default: 1 } } } } });
// @ts-expect-error A fraction in an int.
defineGame({ classes: { A: { state: { n: { type: 'int', default: 0.5 } } } } });
// @ts-expect-error A misspelt section.
defineGame({ classes: { A: { state: {}, effect: {} } } });
// @ts-expect-error A list needs a capacity.
defineGame({ events: { E: { path: 'List<vec2>' } } });
// @ts-expect-error Only a list is appended to.
defineGame({ classes: { A: { effects: { n: { type: 'int', combine: 'append' } } } } });
// @ts-expect-error A stat is missing.
defineGame({ enums: { K: { stats: { cost: 'int' }, members: { A: {} } } } });
// @ts-expect-error A fraction in an int stat.
defineGame({ enums: { K: { stats: { cost: 'int' }, members: { A: { cost: 0.5 } } } } });

const listed = await createWorld(designerForms);
is<readonly ('Worker' | 'Archer' | 'Ram')[]>()(listed.rows('Unit')[0]!.queue);
is<readonly (readonly [number, number])[]>()(listed.rows('Unit')[0]!.path);
is<readonly (number | null)[]>()(listed.rows('Unit')[0]!.rivals);
is<readonly (readonly (readonly [number, number])[])[]>()(mirror(listed, ecs).components.Unit.path);
listed.write({ Unit: [{ key: 1, wind: 2 }] });
// @ts-expect-error No such member.
listed.send(1, 'Order', { unit: 1, kinds: ['Knight'] });

const isWet = defineFunction({
  name: 'isWet',
  version: 1,
  parameters: ['vec2', 'int'],
  returns: 'bool',
  evaluate: ([x, y], level) => x + y < level,
});
await createWorld(designerForms, { functions: [isWet] });
// @ts-expect-error The result has the wrong type.
defineFunction({ name: 'f', version: 1, parameters: ['number'], returns: 'vec2', evaluate: (x) => x });

designer.behavior('Unit', 'types', (me) => {
  const { kind, path, queue, hp } = me;
  is<Int>()(kind.cost);
  is<Num>()(queue.at(0).reach);
  is<Vec2>()(path.drop(1).concat(kind.route).at(hp));
  is<Vec2>()(path.where((p) => p.x.gt(0)).oneOf());
  is<Int>()(queue.map((k) => k.cost).sum());
  is<Int>()(designer.match(kind, { Worker: 1, else: hp }));
  is<Num>()(designer.match(kind, { Worker: 1, Archer: 0.5, Ram: hp }));
  is<Vec2>()(designer.match(kind, { Worker: [0, 0], else: me.pos }));
  is<Bool>()(designer.plugin(isWet)(me.pos, 3));
  designer.for(path, (p) => is<Vec2>()(p));
  designer.for(hp, (i) => is<Int>()(i));

  // @ts-expect-error A misspelt stat.
  void kind.cots;
  // @ts-expect-error A case is missing.
  designer.match(kind, { Worker: 1, Archer: 2 });
  // @ts-expect-error A misspelt case.
  designer.match(kind, { Wroker: 1, else: 2 });
  // @ts-expect-error Lists of different items.
  path.concat(queue);
  // @ts-expect-error A place is whole.
  path.at(0.5);
  // @ts-expect-error Values that may repeat are no set.
  queue.map((k) => k.cost).union([1]);
  // @ts-expect-error A wait is whole.
  designer.wait(me.mood);
  // @ts-expect-error This condition would never change.
  designer.waitUntil(hp.gt(0));
  // @ts-expect-error The host owns it.
  me.wind.set(1);
  // @ts-expect-error A function's argument has the wrong type.
  designer.plugin(isWet)(hp, 3);
});
// @ts-expect-error The host owns it.
designer.update('Unit', () => ({ hp: 1, wind: 1 }));
// @ts-expect-error It has a built-in combiner.
designer.combine('Unit', 'damage', (given) => given.count());
// @ts-expect-error The result has the wrong type.
designer.combine('Unit', 'vote', (given) => given.any());
// @ts-expect-error An effect is not shown.
designer.view('Unit', { fields: ['damage'] });
