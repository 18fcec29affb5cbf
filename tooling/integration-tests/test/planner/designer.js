import { block, ProgramWriter } from './programs.js';
import { capacityOf, elementOf, fieldsOf, itemOf, KINDS, LISTS } from './schema.js';

const STATS = { int: 'cost', number: 'far', vec2: 'size', Kind: 'beats', 'Set<int>': 'tags', 'List<int, 3>': 'steps' };

const PRELUDE = [
  `enum Kind(${Object.entries(STATS).map(([type, name]) => `${type} ${name}`)}) {`,
  '  Red(1, 0.5, (1, 0), Kind.Green, {}, [1, 1]), Green(-2, 3, (0, 0.1), Kind.Blue, {1, 2}, []),',
  '  Blue(4, 1e23, (2, 2), Kind.Blue, {0}, [3, 2, 1])',
  '}',
  'aggregate variance(xs) = AVG(x in xs, x * x) - AVG(xs) * AVG(xs);',
  'aggregate width(xs) = MAX(x in xs where x < 3, x) - MIN(xs);',
  'aggregate median(xs) = MIN(x in xs where 2 * COUNT(y in xs where y <= x) >= COUNT(xs), x);',
  'aggregate twoBest(xs) = SUM(LOWEST(2, x in xs, -x));',
  'aggregate heading(vs) = normalize(SUM(vs)) * COUNT(vs);',
];
const AGGREGATES = {
  number: ['variance', 'width', 'median', 'twoBest'],
  int: ['width', 'median', 'twoBest'],
  vec2: ['heading'],
};

/** Adds lists, stats, `match`, a game's own aggregates, `when` and behaviors to random programs. */
export class DesignerWriter extends ProgramWriter {
  constructor(dice, classes, traits) {
    super(dice, classes, traits);
    this.fields = fieldsOf(classes, true);
    this.prelude = [...PRELUDE, ...this.prelude.filter((line) => !line.startsWith('enum'))];
  }

  combinersOf(type) {
    return itemOf(type)
      ? ['APPEND']
      : AGGREGATES[type] && this.dice.chance(0.3)
        ? AGGREGATES[type]
        : super.combinersOf(type);
  }

  literal(type) {
    return itemOf(type)
      ? `[${this.dice.many(1, capacityOf(type), () => this.literal(itemOf(type)))}]`
      : super.literal(type);
  }

  /** Cases that cover every member of the enum or every int. */
  cases(scope, size, make) {
    const { dice } = this;
    const isEnum = dice.chance(0.6);
    const patterns = isEnum ? dice.shuffle(KINDS) : ['0', '1, -1', 'else'];
    if (dice.chance(0.3)) patterns.splice(1, 2, 'else');
    const subject = this.value(isEnum ? 'Kind' : 'int', scope, size);
    return `match (${subject}) { ${patterns.map((pattern) => `${pattern} => ${make()}`).join(', ')} }`;
  }

  value(type, scope, size) {
    const { dice } = this;
    if (size <= 0) return super.value(type, scope, size);
    const smaller = (other = type) => this.value(other, scope, size - 1);
    const list = LISTS.find((each) => itemOf(each) === type);
    return dice.choose(
      [12, () => super.value(type, scope, size)],
      [list && 1.5, () => `${smaller(list)}[${smaller('int')}]`],
      [STATS[type] && 1, () => `${smaller('Kind')}.${STATS[type]}`],
      [0.5, () => `(${this.cases(scope, size - 1, smaller)})`],
    );
  }

  operation(type, scope, size) {
    const { dice } = this;
    const any = (other = type) => this.value(other, scope, size);
    const list = dice.pick(LISTS);
    if (type === 'bool' && dice.chance(0.15)) return `(${any(itemOf(list))} in ${any(list)})`;
    if (type === 'int' && dice.chance(0.1)) return `COUNT((${any(list)}))`;
    if (!itemOf(type)) return super.operation(type, scope, size);
    return dice.choose(
      [3, () => `(${any()} + ${any()})`],
      [3, () => `${dice.pick(['take', 'drop'])}(${any()}, ${any('int')})`],
      [2, () => `[${dice.many(1, capacityOf(type), () => any(itemOf(type))).join(', ')}]`],
    );
  }

  projection(type, scope, size) {
    const list = LISTS.find((each) => itemOf(each) === type);
    return list && this.dice.chance(0.5) ? this.value(list, scope, size) : super.projection(type, scope, size);
  }

  query(type, scope, size) {
    const { dice } = this;
    if (itemOf(type)) return `[${this.query(itemOf(type), scope, size)}]`;
    if (elementOf(type) || !AGGREGATES[type] || dice.chance(0.75)) return super.query(type, scope, size);
    // Those that rank their values visit them twice.
    const name = dice.pick(AGGREGATES[type].filter((each) => scope.loops > 1 || each !== 'median'));
    if (dice.chance(0.3)) return `${name}((${this.projection(type, scope, size)}))`;
    const { text, inner } = this.selection(this.anyClass(), scope, size);
    return `${name}(${text}, ${this.read(type, inner, 0)})`;
  }

  statement(scope, depth) {
    const { dice } = this;
    const plain = (lines) => ({ lines, scope });
    const body = () => this.statements(scope, depth - 1, dice.between(1, 2));
    const mayTrigger = scope.gives && !scope.isCommand && !scope.isLoop;
    return dice.choose(
      [12, () => super.statement(scope, depth)],
      [depth > 0 && mayTrigger && 1, () => plain(block(`when (${this.value('bool', scope, 2)})`, body()))],
      [depth > 0 && 0.5, () => plain([this.cases(scope, 1, () => `{ ${body().join(' ')} }`)])],
    );
  }

  /** Statements with at least one wait on every path. Names last across the waits, but temporary columns do not. */
  timed(outer, depth) {
    const { dice } = this;
    const [name, type] = [this.fresh('v'), this.anyType()];
    const kept = `let ${name} = ${this.storable(type, this.value(type, { ...outer, selections: [] }, 2))};`;
    const scope = this.bind(outer, name, type);
    const value = (wanted) => this.value(wanted, { ...scope, selections: [] }, 2);
    const work = () => block('if (true)', this.statements(scope, 1, 1));
    const inner = (within = scope) => this.timed(within, depth - 1);
    const [item, list] = [this.fresh('v'), dice.pick(LISTS)];
    const each = (source, itemType) => block(`for ${item} in ${source}`, inner(this.bind(scope, item, itemType)));
    const more = dice.choose(
      [1, () => [`wait until ${value('bool')};`]],
      [depth > 0 && 1, () => block(`while (${value('bool')})`, inner())],
      [depth > 0 && 1, () => block(`if (${value('bool')})`, inner())],
      [depth > 0 && 1, () => each(`range(small(${value('int')}))`, 'int')],
      [depth > 0 && 1, () => each(value(list), itemOf(list))],
      [depth > 0 && 3, () => [...block('do', inner()), `abort when ${value('bool')};`]],
    );
    const pause = dice.chance(0.6) ? 'yield;' : `wait ${value('int')} mod 3;`;
    return [kept, ...work(), pause, this.observe(scope, type, name), ...more, ...work()];
  }

  moreRoutines() {
    const owner = this.dice.chance(0.15) ? 'G' : 'A';
    const scope = this.scope(owner, { gives: true, spawns: this.traits.changesRows });
    const behavior = () => block(`behavior ${owner} ${this.fresh('b')}`, block('loop', this.timed(scope, 1)));
    return this.dice.chance(0.7) ? [behavior()] : [];
  }
}
