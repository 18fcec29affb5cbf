import { conditions, distance, rowFilter } from './conditions.js';
import { elementOf, fieldsOf, KINDS, STRINGS } from './schema.js';

const NUMBERS = ['0.0', '1.0', '0.1', '0.5', '2.5', '(-1.5)', '3.0', '0.3', '7.25', '(-0.0)'];
const ODD_NUMBERS = ['1e23', '1e-7', '4.76837158203125e-7', '8589934591.5', '1e308', '5e-324', '(1 / 0)', '(0 / 0)'];
const UNARY = ['abs', 'sqrt', 'sin', 'cos', 'tan', 'exp', 'log', '-', 'abs', '-'];

/**
 * Writes random, well-typed SGL expressions. A scope has `names` (each a name and a type, `me` among them), temporary
 * `columns`, the `selections` written in it so far, how many more `loops` may nest, and whether it `readsEffects`.
 */
export class ExpressionWriter {
  /** Functions and actions. */
  declarations = [];
  /** Each an owner, a name, a type and a combiner. */
  effects = [];
  nameCount = 0;

  constructor(dice, classes) {
    this.dice = dice;
    this.classes = classes;
    this.fields = fieldsOf(classes);
  }

  fresh(prefix) {
    return `${prefix}${++this.nameCount}`;
  }

  anyClass() {
    return this.dice.chance(0.5) ? 'A' : this.dice.pick(this.classes);
  }

  anyType() {
    return this.dice.pick([...Object.values(this.fields), 'int', 'vec2', 'bool', 'A']);
  }

  bind(scope, name, type) {
    return { ...scope, names: [...scope.names, { name, type }] };
  }

  /** A row or a global to read from, with its class. Inner names are likelier. */
  holder(scope, size = 0) {
    const { dice } = this;
    const rows = scope.names.filter(({ type }) => type === 'G' || this.classes.includes(type));
    const type = this.anyClass();
    return dice.choose(
      [rows.length && 8, () => rows.at(-1)],
      [rows.length && 5, () => dice.pick(rows)],
      [0.7, () => ({ name: 'G', type: 'G' })],
      [size > 0 && 2, () => ({ name: this.value(type, scope, size - 1), type })],
    );
  }

  read(type, scope, size) {
    const { dice } = this;
    const { name, type: owner } = this.holder(scope, size);
    const named = (list) => list.filter((item) => item.owner === owner && item.type === type).map((item) => item.name);
    const added = [...named(scope.columns), ...named(scope.readsEffects ? this.effects : [])];
    const fields = Object.keys(this.fields).filter((field) => this.fields[field] === type);
    return `${name}.${dice.pick(added.length > 0 && dice.chance(0.6) ? added : fields)}`;
  }

  literal(type) {
    const { dice } = this;
    const number = () => dice.pick(dice.chance(0.1) ? ODD_NUMBERS : NUMBERS);
    const element = elementOf(type);
    if (element) return this.classes.includes(element) ? element : `{${dice.many(1, 3, () => this.literal(element))}}`;
    if (type === 'number') return number();
    if (type === 'int') return dice.pick(['0', '1', '1', '2', '3', '(-1)', '5', 'tick']);
    if (type === 'bool') return dice.pick(['true', 'false']);
    if (type === 'string') return JSON.stringify(dice.pick(STRINGS));
    if (type === 'Kind') return `Kind.${dice.pick(KINDS)}`;
    if (type === 'vec2') return `(${number()}, ${number()})`;
    return type === 'vec3' ? `vec3(${number()}, ${number()}, ${number()})` : `ONEOF(${type})`;
  }

  /** An expression that binds as tightly as a name does. */
  value(type, scope, size) {
    const { dice } = this;
    const names = scope.names.filter((item) => item.type === type);
    const isRow = this.classes.includes(type);
    const smaller = (other = type) => this.value(other, scope, size - 1);
    const nothing = () => (isRow ? 'null' : elementOf(type) ? '{}' : smaller());
    return dice.choose(
      [names.length && (isRow ? 12 : 4), () => dice.pick(names).name],
      [4, () => this.read(type, scope, size)],
      [isRow ? 0.2 : 1.2, () => this.literal(type)],
      [size > 0 && 1, () => `(${smaller('bool')} ? ${smaller()} : ${dice.chance(0.3) ? nothing() : smaller()})`],
      [size > 0 && 0.6, () => this.call(type, scope, size)],
      [size > 0 && !isRow && !['string', 'Kind'].includes(type) && 8, () => this.operation(type, scope, size - 1)],
      [size > 0 && scope.loops > 0 && 3, () => this.query(type, scope, size - 1)],
    );
  }

  /** The parameters and arguments of a new function or action, and the scope of its body. */
  signature(scope, size) {
    const { dice } = this;
    const passed = scope.names.filter(({ name }) => name !== 'me' && dice.chance(0.5)).slice(-3);
    const extra = dice.many(0, 1, () => this.anyType()).map((type) => ({ type, name: this.value(type, scope, size) }));
    const given = [...passed, ...extra];
    const parameters = given.map(({ type }) => ({ type, name: this.fresh('p') }));
    return {
      parameters: parameters.map(({ type, name }) => (dice.chance(0.5) ? `${type} ${name}` : name)).join(', '),
      args: given.map(({ name }) => name).join(', '),
      body: { ...scope, names: [...scope.names.filter(({ name }) => name === 'me'), ...parameters], selections: [] },
    };
  }

  call(type, scope, size) {
    const name = this.fresh('f');
    const { parameters, args, body } = this.signature(scope, size - 1);
    this.declarations.push(`function ${name}(${parameters}) = ${this.value(type, body, size - 1)};`);
    return `${name}(${args})`;
  }

  operation(type, scope, size) {
    const { dice } = this;
    const any = (other = type) => this.value(other, scope, size);
    const infix = (operators, left = type, right = left) => `(${any(left)} ${dice.pick(operators)} ${any(right)})`;
    const vector = dice.pick(['vec2', 'vec2', 'vec3']);
    const element = elementOf(type);
    if (element)
      return dice.choose(
        [3, () => infix(['UNION', 'SETMINUS', 'INTERSECT'])],
        [2, () => `{${dice.many(1, 3, () => any(element)).join(', ')}}`],
        [element === 'int' && 2, () => `range(min(${any('int')}, 4))`],
      );
    if (type === 'bool') {
      const member = dice.pick(['int', 'number', 'Kind', this.anyClass()]);
      const effect = scope.readsEffects && dice.pick(this.effects);
      return dice.choose(
        [5, () => infix(['<', '<=', '>', '>='], dice.pick(['number', 'int']))],
        [3, () => infix(['==', '!='], this.anyType())],
        [1, () => `(${any(this.anyClass())} ${dice.pick(['==', '!='])} null)`],
        [3, () => infix(['&&', '||'])],
        [1, () => `(${dice.pick(['!', 'NOT '])}${any()})`],
        [1.5, () => infix(['in'], member, `Set<${member}>`)],
        [effect && 2, () => `assigned(${effect.owner === 'G' ? 'G' : any(effect.owner)}.${effect.name})`],
      );
    }
    if (type === 'vec2' || type === 'vec3')
      return dice.choose(
        [3, () => infix(['+', '-'])],
        [2, () => infix(['*', '/'], type, 'number')],
        [2, () => `${dice.pick(['normalize', '-'])}(${any()})`],
        [2, () => `${type}(${any('number')}, ${any('number')}${type === 'vec3' ? `, ${any('int')}` : ''})`],
        [type === 'vec2' && 0.5, () => `skew(${any()}, ${any('number')})`],
      );
    const shared = [
      [5, () => infix(['+', '-', '*', '+', '-', '*', '%', 'mod'])],
      [1.5, () => `${dice.pick(['min', 'max'])}(${any()}, ${any()})`],
      [0.5, () => `clamp(${any()}, ${any()}, ${any()})`],
    ];
    if (type === 'int')
      return dice.choose(
        ...shared,
        [2, () => `${dice.pick(['floor', 'ceil', 'round'])}(${any('number')})`],
        [1, () => `${dice.pick(['abs', '-'])}(${any()})`],
        [0.7, () => `roll(${any()})`],
      );
    return dice.choose(
      ...shared,
      [1.5, () => infix(['/'], dice.pick(['int', 'number']))],
      [1, () => infix(['+', '*'], 'int', 'number')],
      [2, () => `${dice.pick(UNARY)}(${any()})`],
      [0.5, () => `${dice.pick(['pow', 'atan2'])}(${any()}, ${any()})`],
      [1, () => `${dice.pick(['dot', 'dist'])}(${any(vector)}, ${any(vector)})`],
      [1.5, () => dice.pick([`length(${any(vector)})`, `${any('vec2')}.x`, `${any('vec3')}.z`])],
      [0.5, () => `${any(this.anyClass())}.key`],
      [0.7, () => dice.pick(['random()', 'random()', 'dt'])],
    );
  }

  /** `u in S where c`. It is often like an earlier one, so that aggregates can be fused. */
  selection(type, scope, size) {
    const { dice } = this;
    const u = this.fresh('u');
    const outer = { ...scope, loops: scope.loops - 1, selections: [] };
    const inner = this.bind({ ...outer, selections: [] }, u, type);
    const finish = (source, parts, more) => {
      const text = `${u} in ${source}${parts.length > 0 ? ` where ${parts.join(' && ')}` : ''}`;
      return { u, inner, text, and: `${text} ${parts.length > 0 ? '&&' : 'where'}`, ...more };
    };
    if (!this.classes.includes(type)) {
      const source = dice.chance(0.3) ? this.projection(type, outer, size) : this.value(`Set<${type}>`, outer, size);
      return finish(
        source,
        dice.many(0, 1, () => this.value('bool', inner, 1)),
      );
    }
    const earlier = dice.pick(scope.selections.filter((selection) => selection.type === type));
    if (earlier && dice.chance(0.6)) {
      const rename = (text) => text.replaceAll(new RegExp(`\\b${earlier.u}\\b`, 'g'), u);
      const parts = earlier.parts.map(rename);
      const flip = (part) => part.replace(/[=!]=/, (op) => (op === '==' ? '!=' : '=='));
      const metric = { ...earlier.metric, text: rename(earlier.metric.text) };
      const varied = dice.choose(
        [4, () => parts],
        [2, () => parts.map(flip)],
        [1, () => [...parts, rowFilter(this, u)]],
        [1, () => [...parts, `${metric.text} ${dice.pick(['<', '<='])} ${dice.pick(['1', '2', '3'])}`]],
        [1, () => parts.slice(1)],
      );
      return finish(earlier.source, varied, { metric });
    }
    const from = this.holder(outer, Number(dice.chance(0.3))).name;
    const metric = distance(this, u, from);
    const sets = scope.names.filter((item) => item.type === `Set<${type}>`);
    const source = dice.choose(
      [12, () => type],
      [sets.length && 12, () => dice.pick(sets).name],
      [1.5, () => this.value(`Set<${type}>`, { ...outer, loops: scope.loops }, size)],
      [0.5, () => this.projection(type, outer, size)],
    );
    const isBare = source !== type && dice.chance(0.6);
    const parts = isBare ? [] : conditions(this, { scope: outer, inner, u, type, from, metric });
    scope.selections.push({ u, type, source, parts, metric });
    return finish(source, parts, { metric });
  }

  /** `S.field`, which keeps duplicates. */
  projection(type, scope, size) {
    const fields = Object.keys(this.fields).filter((field) => this.fields[field] === type);
    return `${this.value(`Set<${this.anyClass()}>`, scope, size)}.${this.dice.pick(fields)}`;
  }

  /** A value for each member, which often depends on the member alone. */
  measure(type, { u, inner, metric }, size, distanceWeight) {
    const alone = { ...inner, names: inner.names.filter(({ name }) => name === u), selections: [] };
    return this.dice.choose(
      [4, () => this.value(type, alone, Math.min(size, 1))],
      [metric && type === 'number' && 1, () => `${u}.mass`],
      [3, () => this.value(type, inner, size + 1)],
      [metric && type === 'number' && 1, () => this.falloff(u, metric)],
      [metric && type === 'number' && distanceWeight, () => metric.text],
    );
  }

  /** A weight that is zero beyond some distance, unless its factor is not finite. */
  falloff(u, { text }) {
    const { dice } = this;
    const weight = dice.pick([`max(0, 1 - ${text} / 3)`, `clamp(2 - ${text}, 0, 1)`, `(${text} < 2 ? 0.3 : 0)`]);
    return `${weight} ${dice.pick([`* ${u}.mass`, `* ${u}.mass`, `* (1 / ${u}.team)`, '/ 2', `/ ${u}.team`])}`;
  }

  query(type, scope, size) {
    const { dice } = this;
    const anyMember = () => (dice.chance(0.85) ? this.anyClass() : dice.pick(['int', 'number', 'Kind']));
    const select = (member = anyMember()) => this.selection(member, scope, size);
    const aggregate = (name, valueType, distanceWeight, member) => {
      const selection = select(member);
      return `${name}${selection.text}, ${this.measure(valueType, selection, size, distanceWeight)})`;
    };
    const element = elementOf(type);
    const limit = () => (dice.chance(0.7) ? dice.pick([1, 2, 3, 7, 40]) : this.value('int', scope, 0));
    if (element)
      return dice.choose(
        [4, () => `(all (${select(element).text}))`],
        [3, () => aggregate(`LOWEST(${limit()}, `, 'number', 14, element)],
        [1, () => `(${this.projection(element, scope, size + 1)} UNION {})`],
      );
    const pickOne = [
      [4, () => aggregate(dice.pick(['ARGMIN(', 'ARGMIN(', 'ARGMIN(', 'ARGMAX(']), 'number', 12, type)],
      [1, () => `ONEOF(${select(type).text})`],
      [scope.loops > 1 && 1, () => this.bestByValue(select(type), size)],
    ];
    if (this.classes.includes(type) || type === 'Kind') return dice.choose(...pickOne);
    if (type === 'string') return `${this.query(this.anyClass(), scope, size)}.tag`;
    const whole = () => `(${this.value(`Set<${anyMember()}>`, scope, size + 1)})`;
    if (type === 'bool')
      return dice.choose(
        [3, () => `ANY(${select().text})`],
        [1, () => `ANY(${whole()})`],
        [2, () => `(COUNT(${select().text}) > ${this.value('int', scope, size)})`],
      );
    const isScalar = type === 'int' || type === 'number';
    const names = { int: ['SUM', 'MIN', 'MAX'], number: ['SUM', 'SUM', 'AVG', 'MIN', 'MIN', 'MAX', 'PRODUCT'] };
    const name = dice.pick(names[type] ?? ['SUM', 'AVG']);
    return dice.choose(
      [8, () => aggregate(`${name}(`, type, name === 'MIN' ? 8 : 1)],
      [2, () => `${name}(${this.projection(type, scope, size + 1)})`],
      [type === 'int' && 10, () => `COUNT(${select().text})`],
      [type === 'int' && 2, () => `COUNT(${whole()})`],
      [type === 'number' && 0.3, () => `weigh(${this.value(`Set<${this.anyClass()}>`, scope, size + 1)}, true)`],
      [isScalar && 0.7, () => dice.choose(...pickOne)],
    );
  }

  /** ARGMIN, spelled as the member whose value is the MIN. `hold` may give that value a name. */
  bestByValue(selection, size, hold = (best) => best) {
    const { u, text, and } = selection;
    const value = this.measure('number', selection, size, 8);
    const best = `${this.dice.pick(['MIN', 'MAX'])}(${text}, ${value})`;
    return `ONEOF(${and} ${value} == ${hold(best.replaceAll(new RegExp(`\\b${u}\\b`, 'g'), this.fresh('u')))})`;
  }
}
