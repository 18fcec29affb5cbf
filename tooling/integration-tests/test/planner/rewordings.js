import { readScript } from './plans.js';

/** Applies each `from, to` pair in turn. One that matches nothing is a mistake in the test. */
function reword(source, ...pairs) {
  if (pairs.length === 0) return source;
  const changed = source.replaceAll(pairs[0], pairs[1]);
  if (changed === source) throw new Error(`The script has no ${pairs[0]}.`);
  return reword(changed, ...pairs.slice(2));
}

export const BATTLE = readScript('battle');
export const FLOCK = readScript('flock');

const battle = (...pairs) => reword(BATTLE, ...pairs);
const flock = (...pairs) => reword(FLOCK, ...pairs);
const near = (body) => battle(/(?<=function near\(a, b, r\) = ).*/g, `${body};`);
const bothAxes = (test) => near(['x', 'y'].map((axis) => test(`a.pos.${axis}`, `b.pos.${axis}`)).join(' && '));
const CLOSEST = 'let closest = ARGMIN(u in foes, dist(u.pos, me.pos));';
const HEAL = 'over f in friends where near(f, me, AURA) { f.heal = 2; }';
const SETS = /let foes = .*\n.*let friends = .*/g;

// prettier-ignore
export const BATTLES = {
  'bounds for abs': bothAxes((a, b) => `${a} >= ${b} - r && ${a} <= ${b} + r`),
  'strict bounds': bothAxes((a, b) => `${b} - r < ${a} && ${a} < r + ${b}`),
  'bounds on the other row': bothAxes((a, b) => `${b} >= ${a} - r && ${b} <= ${a} + r`),
  'two differences': bothAxes((a, b) => `${a} - ${b} <= r && ${b} - ${a} <= r`),
  'a difference between -r and r': bothAxes((a, b) => `-r <= ${a} - ${b} && ${a} - ${b} <= r`),
  'swapped operands': bothAxes((a, b) => `r >= abs(${b} - ${a})`),
  'not beyond': bothAxes((a, b) => `!(abs(${a} - ${b}) > r)`),
  'not outside': bothAxes((a, b) => `!(${a} < ${b} - r || ${a} > ${b} + r)`),
  'squared gaps': bothAxes((a, b) => `(${a} - ${b}) * (${a} - ${b}) <= r * r`),
  'twice the gap within a width': bothAxes((a, b) => `2 * abs(${a} - ${b}) <= 2 * r`),
  'the gap as a share of the range': bothAxes((a, b) => `abs(${a} - ${b}) / r <= 1`),
  'the gap less the range': bothAxes((a, b) => `abs(${a} - ${b}) - r <= 0`),
  'abs as a max': bothAxes((a, b) => `max(${a} - ${b}, ${b} - ${a}) <= r`),
  'abs as a choice': bothAxes((a, b) => `(${a} > ${b} ? ${a} - ${b} : ${b} - ${a}) <= r`),
  'the greater gap': near('max(abs(a.pos.x - b.pos.x), abs(a.pos.y - b.pos.y)) <= r'),
  'not the greater gap': near('!(max(abs(a.pos.x - b.pos.x), abs(a.pos.y - b.pos.y)) > r)'),
  'a choice for &&': near('abs(a.pos.x - b.pos.x) > r ? false : abs(a.pos.y - b.pos.y) <= r'),
  'a choice of true or false': near('(abs(a.pos.x - b.pos.x) <= r && abs(a.pos.y - b.pos.y) <= r) ? true : false'),
  'compared with true': battle('near(u, me, SIGHT)', 'near(u, me, SIGHT) == true'),
  'a vector of gaps': `${near('inside(a.pos - b.pos, r)')} function inside(v, r) = abs(v.x) <= r && abs(v.y) <= r;`,
  'helper functions': `${battle(SETS, 'let foes = around(false); let friends = around(true);')}
    function allied(a, b) = a.player == b.player;
    function around(own) = all (u in Unit where near(me, u, SIGHT) && (own ? allied(u, me) : !allied(u, me)));`,
  'a flag compared with the side': `${battle(SETS, 'let foes = around(false); let friends = around(true);')}
    function around(own) = all (u in Unit where near(me, u, SIGHT) && (u.player == me.player) == own);`,
  'filters of one set': battle(SETS, `let seen = all (u in Unit where near(u, me, SIGHT));
    let foes = all (u in seen where me.player != u.player); let friends = all (u in seen where me.player == u.player);`),
  'a difference of sets': battle(SETS, `let seen = all (u in Unit where near(u, me, SIGHT));
    let friends = all (u in seen where me.player == u.player); let foes = seen SETMINUS friends;`),
  'an intersection of sets': battle(SETS, `let seen = all (u in Unit where near(u, me, SIGHT));
    let foes = seen INTERSECT all (u in Unit where u.player != me.player);
    let friends = all (u in Unit where u.player == me.player) INTERSECT seen;`),
  'scalar fields': battle('vec2 pos;', 'number x, y;', 'pos = pos + step;', 'x = x + step.x; y = y + step.y;',
    /\.pos\.([xy])/g, '.$1', /AVG\((\w+)\.pos\)/g, '(AVG($1.x), AVG($1.y))', /(\w+)\.pos/g, 'vec2($1.x, $1.y)'),
  'a range for each unit': battle('int cooldown;', 'int cooldown; number sight = 50;', 'me, SIGHT', 'me, me.sight',
    'f in friends where', 'f in Unit where f.player == me.player &&'),
  'a range in a global': `${battle('me, SIGHT', 'me, Rules.sight')} global Rules { State: number sight = 50; }`,
  'a count for ANY': battle('ANY(foes)', 'COUNT(foes) != 0'),
  'a sum over a count for AVG': battle(/AVG\((\w+)\.pos\)/g, '(SUM($1.pos) / COUNT($1))'),
  'a sum of ones for COUNT': battle('ANY(foes)', 'SUM(u in foes, 1) > 0'),
  'a choice inside the sum': battle('SUM(foes.health)', 'SUM(u in Unit where near(u, me, SIGHT), u.player != me.player ? u.health : 0)'),
  'a squared distance': battle(CLOSEST, 'let closest = ARGMIN(u in foes, dot(u.pos - me.pos, u.pos - me.pos));'),
  'a distance by hand': battle(CLOSEST, 'let closest = ARGMIN(u in foes, sqrt((me.pos.y - u.pos.y) * (me.pos.y - u.pos.y) + (me.pos.x - u.pos.x) * (me.pos.x - u.pos.x)));'),
  'a distance with pow': battle(CLOSEST, 'let closest = ARGMIN(u in foes, pow(u.pos.x - me.pos.x, 2) + pow(u.pos.y - me.pos.y, 2));'),
  'the greatest negated distance': battle(CLOSEST, 'let closest = ARGMAX(u in foes, -length(me.pos - u.pos));'),
  'a temporary column': battle(CLOSEST, 'over v in foes { let v.gap = dist(v.pos, me.pos); } let closest = ARGMIN(u in foes, u.gap);'),
  'the row at the least distance': battle(CLOSEST, `over v in foes { let v.gap = dist(v.pos, me.pos); }
    let least = MIN(foes.gap); let closest = ONEOF(all (u in foes where u.gap == least));`),
  'the row within the least distance': battle(CLOSEST, `let least = MIN(u in foes, dist(u.pos, me.pos));
    let closest = ONEOF(u in foes where dist(u.pos, me.pos) <= least);`),
  'temporary columns for the gaps': battle(SETS, `over v in Unit { let v.dx = abs(v.pos.x - me.pos.x); let v.dy = abs(v.pos.y - me.pos.y); }
    let foes = all (u in Unit where u.player != me.player && u.dx <= SIGHT && u.dy <= SIGHT);
    let friends = all (u in Unit where u.player == me.player && u.dx <= SIGHT && u.dy <= SIGHT);`),
  'let-bound differences': battle(HEAL, `over f in friends { let dx = f.pos.x - me.pos.x; let dy = me.pos.y - f.pos.y;
    if (abs(dx) <= AURA) { if (abs(dy) <= AURA) { f.heal = 2; } } }`),
  'an else for the rows in range': battle(HEAL, 'over f in friends { if (!near(f, me, AURA)) { } else { f.heal = 2; } }'),
  'an if inside the over': battle(HEAL, 'over f in Unit { if (f.player == me.player) { if (near(f, me, AURA)) { f.heal = 2; } } }'),
  'an action': `${battle(HEAL, 'over f in friends where near(me, f, AURA) { perform mend(f, 2); }')} action mend(u, n) { u.heal = n; }`,
};

const SQUARED = 'dot(b.pos - me.pos, b.pos - me.pos)';
const SEPARATE = /me\.steer = SUM\(b in others.*/g;

// prettier-ignore
export const FLOCKS = {
  'squared distance': flock(/dist\(b\.pos, me\.pos\) <= (\w+)/g, `${SQUARED} <= $1 * $1`),
  'swapped operands': flock(/dist\(b\.pos, me\.pos\) <= (\w+)/g, '$1 >= dist(me.pos, b.pos)', 'b != me', 'me != b'),
  'strict edges': flock('<=', '<'),
  'not beyond': flock(/dist\(b\.pos, me\.pos\) <= (\w+)/g, '!(dist(b.pos, me.pos) > $1)'),
  'a length': flock('dist(b.pos, me.pos)', 'length(me.pos - b.pos)'),
  'a distance with pow': flock('dist(b.pos, me.pos)', 'sqrt(pow(b.pos.x - me.pos.x, 2) + pow(b.pos.y - me.pos.y, 2))'),
  'the distance as a share of the range': flock(/dist\(b\.pos, me\.pos\) <= (\w+)/g, 'dist(b.pos, me.pos) / $1 <= 1'),
  'the distance less the range': flock(/dist\(b\.pos, me\.pos\) <= (\w+)/g, '$1 - dist(b.pos, me.pos) >= 0'),
  'helper functions': `${flock(/dist\(b\.pos, me\.pos\) <= (\w+)/g, 'within(b, $1)')}
    function square(v) = v * v; function within(o, r) = square(o.pos.x - me.pos.x) + square(o.pos.y - me.pos.y) <= square(r);`,
  'scalar fields': flock('vec2 pos, vel;', 'number x, y; vec2 vel;', 'pos = pos + heading;', 'x = x + heading.x; y = y + heading.y;',
    'AVG(others.pos)', '(AVG(others.x), AVG(others.y))', /(\w+)\.pos/g, 'vec2($1.x, $1.y)'),
  'keys for identity': flock('b != me', 'b.key != me.key'),
  'a difference of sets': flock('b != me && ', '', 'VISION);', 'VISION) SETMINUS {me};'),
  'a range for each bird': flock('vec2 pos, vel;', 'vec2 pos, vel; number vision = 25;', '<= VISION', '<= me.vision'),
  'a temporary column': flock('dist(b.pos, me.pos)', 'b.gap', 'let others', 'over o in Bird { let o.gap = dist(o.pos, me.pos); } let others'),
  'a temporary column for the push': flock(SEPARATE, `over o in others { if (dist(o.pos, me.pos) <= PERSONAL) { let o.push = me.pos - o.pos; } }
    me.steer = SUM(others.push) * 0.015;`),
  'a second search of the table': flock('SUM(b in others where', 'SUM(b in Bird where b != me &&'),
  'a choice inside the sum': flock(SEPARATE, 'me.steer = SUM(b in others, dist(b.pos, me.pos) <= PERSONAL ? me.pos - b.pos : (0, 0)) * 0.015;'),
  'an over for the sum': flock(SEPARATE, 'over b in others where dist(b.pos, me.pos) <= PERSONAL { me.steer = (me.pos - b.pos) * 0.015; }'),
  'let-bound differences': flock(SEPARATE, `over b in others { let gap = me.pos - b.pos; let d = length(gap);
    if (!(d > PERSONAL)) { me.steer = gap * 0.015; } }`),
  'a falloff for the push': flock(SEPARATE, 'me.steer = SUM(b in Bird where b != me, b.vel * max(0, 1 - dist(b.pos, me.pos) / PERSONAL));'),
  'no branch': flock('if (ANY(others))', 'if (true)'),
};
