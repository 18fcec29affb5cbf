import { ExpressionWriter } from './expressions.js';
import { elementOf, KINDS } from './schema.js';

const COMBINERS = {
  number: ['SUM', 'SUM', 'SUM', 'AVG', 'MIN', 'MAX', 'PRODUCT'],
  int: ['SUM', 'SUM', 'MIN', 'MAX', 'PRODUCT'],
  vec2: ['SUM', 'AVG'],
  vec3: ['SUM', 'AVG'],
  bool: ['OR', 'AND'],
};
const DEFAULTS = { number: '2.5', int: '7', vec2: '(1, 2)', bool: 'true', string: '"b"', Kind: 'Kind.Blue' };

// A stored value must be finite. These keep the odd ones apart, so that a wrong one still changes the hash.
const PRELUDE = [
  `enum Kind { ${KINDS.join(', ')} }`,
  'function finite(v) = v != v ? 12345.5 : clamp(v, -1.7e308, 1.7e308);',
  'function small(v) = v != v ? 12345 : clamp(v, -2000000000, 2000000000);',
  'function finite2(v) = (finite(v.x), finite(v.y));',
  'function finite3(v) = (finite(v.x), finite(v.y), finite(v.z));',
];
const STORABLE = { number: 'finite', int: 'small', vec2: 'finite2', vec3: 'finite3' };

export const block = (head, lines) => [`${head} {`, ...lines.map((line) => `  ${line}`), '}'];

export class ProgramWriter extends ExpressionWriter {
  commands = [];
  prelude = PRELUDE;

  constructor(dice, classes, traits) {
    super(dice, classes);
    this.traits = traits;
  }

  scope(me, more) {
    const names = me ? [{ name: 'me', type: me }] : [];
    return { names, columns: [], selections: [], loops: this.traits.loops, ...more };
  }

  storable(type, text) {
    return STORABLE[type] && !(this.traits.faults && this.dice.chance(0.3)) ? `${STORABLE[type]}(${text})` : text;
  }

  combinersOf(type) {
    return elementOf(type) ? ['UNION'] : COMBINERS[type];
  }

  effectOf(owner, wanted) {
    const { dice } = this;
    const known = this.effects.filter((effect) => effect.owner === owner && effect.type === (wanted ?? effect.type));
    if (known.length > 0 && dice.chance(wanted ? 0.15 : 0.4)) return dice.pick(known);
    const type = wanted ?? this.anyType();
    const combiners = this.combinersOf(type);
    const combiner = dice.pick(combiners && dice.chance(0.8) ? combiners : ['ARGMIN', 'ARGMAX']);
    this.effects.push({ owner, name: this.fresh('e'), type, combiner });
    return this.effects.at(-1);
  }

  give(target, wanted, valueOf) {
    const { name, type, combiner } = this.effectOf(target.type, wanted);
    const isRanked = /^(ARG|APPEND)/.test(combiner) && this.dice.chance(0.8);
    const rank = isRanked ? ` by ${valueOf('number', true)}` : '';
    return `${target.name}.${name} = ${valueOf(type)}${rank};`;
  }

  emit(type, text) {
    const name = this.fresh('Event');
    this.declarations.push(`event ${name}(${type} value);`);
    return `emit ${name}(${text});`;
  }

  /** Makes a value show in the world's state or events. */
  observe(scope, type, text) {
    if (!scope.gives || this.dice.chance(0.1)) return this.emit(type, text);
    const target = scope.names.find(({ name }) => name === 'me') ?? { name: 'G', type: 'G' };
    return this.give(target, type, (_, isRank) => (isRank ? this.value('number', scope, 1) : text));
  }

  spawn(scope) {
    const names = this.dice.shuffle(Object.keys(this.fields)).slice(0, this.dice.between(0, 4));
    const values = names.map((name) => {
      const type = this.fields[name];
      return `${name} = ${this.storable(type, this.value(type, scope, 1))}`;
    });
    return `spawn ${this.anyClass()} { ${values.join(', ')} };`;
  }

  over(scope, depth) {
    const { dice } = this;
    const type = dice.chance(0.88) ? this.anyClass() : dice.pick(['int', 'number', 'Kind']);
    const { u, text, inner, metric } = this.selection(type, scope, 1);
    const within = { ...inner, spawns: scope.spawns && !metric, isLoop: true };
    const lines = [];
    let after = scope;
    if (metric && dice.chance(0.3)) {
      const column = { owner: type, name: this.fresh('t'), type: dice.chance(0.6) ? 'number' : this.anyType() };
      const isDistance = column.type === 'number' && dice.chance(0.6);
      const fill = () => `let ${u}.${column.name} = ${isDistance ? metric.text : this.value(column.type, within, 2)};`;
      const test = () => `if (${this.value('bool', within, 1)}) { ${fill()} }`;
      lines.push(dice.choose([4, fill], [1, test], [1, () => `${test()} else { ${fill()} }`]));
      within.columns = [...scope.columns, column];
      after = { ...scope, columns: within.columns };
    }
    if (metric && scope.gives && dice.chance(0.6)) {
      // An area effect, or many values for one row.
      const outside = { ...scope, loops: within.loops, selections: [] };
      const isArea = dice.chance(0.6);
      const target = isArea ? { name: u, type } : this.holder(outside);
      const from = () => (isArea && dice.chance(0.8) ? outside : within);
      lines.push(this.give(target, undefined, (valueType) => this.value(valueType, from(), 1)));
    }
    lines.push(...this.statements(within, depth - 1, lines.length > 0 ? dice.between(0, 1) : 2));
    return { lines: block(`over ${text}`, lines), scope: after };
  }

  branch(scope, depth) {
    const { dice } = this;
    const test = this.value('bool', scope, 2);
    const body = () => this.statements(scope, depth - 1, dice.between(1, 2));
    return [...block(`if (${test})`, body()), ...(dice.chance(0.5) ? block('else', body()) : [])];
  }

  perform(scope, depth) {
    const name = this.fresh('act');
    const { parameters, args, body } = this.signature(scope, 1);
    this.declarations.push(...block(`action ${name}(${parameters})`, this.statements(body, depth - 1, 2)));
    return this.dice.many(1, 2, () => `perform ${name}(${args});`);
  }

  statement(scope, depth) {
    const { dice } = this;
    const type = this.anyType();
    const plain = (...lines) => ({ lines, scope });
    const name = this.fresh('v');
    const define = (valueType, text, ...before) => ({
      lines: [...before, `let ${name} = ${text};`, ...(dice.chance(0.5) ? [this.observe(scope, valueType, name)] : [])],
      scope: this.bind(scope, name, valueType),
    });
    const defineBest = (rowType) => {
      const [held, before] = [this.fresh('v'), []];
      const hold = (best) => (before.push(`let ${held} = ${best};`), held);
      return define(rowType, this.bestByValue(this.selection(rowType, scope, 0), 0, hold), ...before);
    };
    const write = () => {
      const field = dice.pick(Object.keys(this.fields));
      return plain(`set ${this.holder(scope, 1).name}.${field} = ${this.value(this.fields[field], scope, 1)};`);
    };
    const loops = scope.loops > 0;
    const rowType = this.anyClass();
    const queried = dice.pick(['number', 'number', 'int', 'int', 'vec2', rowType, rowType, `Set<${rowType}>`, type]);
    const anyValue = (valueType) => this.value(valueType, scope, 2);
    return dice.choose(
      [loops && 6, () => plain(this.observe(scope, queried, this.query(queried, scope, 1)))],
      [loops && 2, () => define(queried, this.query(queried, scope, 1))],
      [loops && 1, () => define(`Set<${rowType}>`, `all (${this.selection(rowType, scope, 1).text})`)],
      [loops && 0.5, () => defineBest(rowType)],
      [1.5, () => define(type, this.value(type, scope, 3))],
      [1, () => plain(this.observe(scope, type, this.value(type, scope, 3)))],
      [scope.gives && 2, () => plain(this.give(this.holder(scope, 2), undefined, anyValue))],
      [depth > 0 && 2, () => plain(...this.branch(scope, depth))],
      [depth > 0 && loops && 3.5, () => this.over(scope, depth)],
      [depth > 0 && 0.4, () => plain(...this.perform(scope, depth))],
      [scope.spawns && 0.7, () => plain(`if (random() < ${scope.isLoop ? 0.03 : 0.15}) { ${this.spawn(scope)} }`)],
      [scope.isCommand && 8, write],
      [scope.isCommand && 2, () => plain(`require ${this.value('bool', scope, 1)} else "no";`)],
    );
  }

  statements(outer, depth, count) {
    let scope = { ...outer, selections: [...outer.selections] };
    return Array.from({ length: count }).flatMap(() => {
      const written = this.statement(scope, depth);
      scope = written.scope;
      return written.lines;
    });
  }

  command() {
    const { dice } = this;
    const name = this.fresh('Command');
    const parameters = ['A', ...dice.many(0, 2, () => this.anyType())].map((type) => ({ type, name: this.fresh('p') }));
    this.commands.push({ name, parameters });
    const names = [...parameters, { name: 'sender', type: 'int' }];
    const scope = this.scope(undefined, { names, gives: true, isCommand: true, spawns: this.traits.changesRows });
    const head = `command ${name}(${parameters.map((parameter) => `${parameter.type} ${parameter.name}`).join(', ')})`;
    return block(head, this.statements(scope, 1, dice.between(1, 3)));
  }

  rules(owner) {
    const { dice, traits } = this;
    let scope = this.scope(owner, { readsEffects: true });
    const lines = dice.many(0, 1, () => {
      const [name, type] = [this.fresh('v'), this.anyType()];
      const line = `let ${name} = ${this.value(type, scope, 2)};`;
      scope = this.bind(scope, name, type);
      return line;
    });
    const moved = traits.isStill ? [] : dice.shuffle(Object.keys(this.fields)).slice(0, dice.between(0, 3));
    for (const field of moved)
      lines.push(`${field} = ${this.storable(this.fields[field], this.value(this.fields[field], scope, 2))};`);
    if (!traits.isStill && !moved.includes('pos')) lines.push('pos = finite2(pos + (team - 1, n mod 2));');
    if (dice.chance(0.4)) lines.push(`found = ${this.storable('number', this.query('number', scope, 1))};`);
    if (owner !== 'G' && traits.changesRows && dice.chance(0.7))
      lines.push(`remove when ${this.value('bool', scope, 2)} && (key + tick) mod 3 == 0;`);
    return lines;
  }

  table(owner, rules) {
    const effects = this.effects.filter((effect) => effect.owner === owner);
    const initial = (type) => (DEFAULTS[type] && this.dice.chance(0.25) ? ` = ${DEFAULTS[type]}` : '');
    const fields = Object.entries(this.fields).map(([name, type]) => `${type} ${name}${initial(type)};`);
    const observe = ({ name, type }) => [
      `seen_${name} = ${this.storable(type, name)};`,
      ...(this.dice.chance(0.3) ? [`given_${name} = assigned(${name});`] : []),
    ];
    return block(`${owner === 'G' ? 'global' : 'class'} ${owner}`, [
      'State:',
      `${fields.join(' ')} number found;`,
      ...effects.map(({ name, type }) => `${type} seen_${name}; bool given_${name};`),
      'Effects:',
      ...effects.map(({ name, type, combiner }) => `${type} ${name}${initial(type)} : ${combiner};`),
      'Update:',
      ...effects.flatMap(observe),
      ...rules,
    ]);
  }

  moreRoutines() {
    return [];
  }

  program() {
    const { dice, traits } = this;
    const script = (owner) =>
      block(
        `script ${owner}${dice.chance(0.4) ? ` ${this.fresh('s')}` : ''}`,
        this.statements(this.scope(owner, { gives: true, spawns: traits.changesRows }), 2, dice.between(1, 4)),
      );
    const onRemove = () => {
      const owner = this.anyClass();
      const scope = this.scope(owner, { readsEffects: true, spawns: true });
      return block(`on remove ${owner}`, [
        ...this.statements(scope, 1, 2),
        ...dice.many(0, 1, () => this.spawn(scope)),
      ]);
    };
    const routines = [
      script('A'),
      ...this.moreRoutines(),
      ...dice.many(0, 1, () => script(this.anyClass())),
      ...(traits.hasGlobalScripts && dice.chance(0.25) ? [script('G')] : []),
      ...(traits.hasCommands && dice.chance(0.3) ? [this.command()] : []),
      ...(traits.changesRows ? dice.many(0, 1, onRemove) : []),
    ];
    const tables = [...this.classes, 'G'].map((owner) =>
      this.table(owner, owner === 'A' || dice.chance(0.4) ? this.rules(owner) : []),
    );
    return [...this.prelude, ...tables.flat(), ...this.declarations, ...routines.flat()].join('\n');
  }
}

/** A random program's text, and the signatures of its commands. */
export function randomProgram(dice, classes, traits, Writer = ProgramWriter) {
  const writer = new Writer(dice, classes, traits);
  return { source: writer.program(), commands: writer.commands };
}
