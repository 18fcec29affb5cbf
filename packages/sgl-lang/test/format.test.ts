import { expect, test } from 'vitest';
import { format, SOURCE_LIMITS } from '../src/index.js';

const TIDY = `// A game.
const A = -1;
enum Kind(int cost) { Worker(5), Archer(A) }

class Unit {
  State:
    host List<vec2, 4> path; // Waypoints
    Set<int> tags = {1, 2};

  // What others do to it.
  Effects: int damage : SUM;
  Update:
    remove when !(damage < 3) &&
      path[0].x > 1;
}

view Unit (tags) where true;

script Unit {
  if (me.path[1].y > 0) {
    spawn Unit { tags = {} };
  } else if (NOT ANY(Unit)) {
    /* Nothing. */
  } else { me.damage = 1; }
  let near = all (u in Unit where dist(
    u.path[0],
    (0, 0)
  ) < 1);
  match (Kind.Worker) {
    Worker => {}
    else => { me.damage = true ? 1 : -2; }
  }
}
function Crowd(u) returns
  SELECT Count(*)
  FROM E
  WHERE E.key <> u.key;
`;

const UNTIDY = `

// A game.${'   '}
const A=- 1;enum Kind (int cost){Worker (5),Archer(A)}



class Unit
{

State : host List < vec2,4 >path ;      // Waypoints
\t\tSet<int>tags={ 1,2 };

      // What others do to it.
Effects:int damage:SUM;
Update:remove when! ( damage<3 )&&
path [ 0 ] . x>1

;

}

view Unit(tags)where true;

script Unit { if(me.path[1].y>0)
{ spawn Unit{tags={ }};
}
else if(NOT ANY (Unit)){
/* Nothing. */
}
else{me.damage=1;} let near=all(u in Unit where dist(
u.path[0],
(0,0)
)<1);
match(Kind.Worker){Worker=>{ }
else=>{me.damage=true?1:-2;}} }
function Crowd (u) returns
SELECT Count( * )
FROM E
      WHERE E.key<>u.key;`;

test('it mends space, indentation and braces, and keeps comments and chosen line breaks', () => {
  expect(format(UNTIDY).text).toBe(TIDY);
  expect(format(TIDY).text).toBe(TIDY);
});

test('a file keeps its kind of line ending, and loses its byte-order mark', () => {
  expect(format(`\uFEFF${UNTIDY.replaceAll('\n', '\r\n')}`).text).toBe(TIDY.replaceAll('\n', '\r\n'));
  expect(format(UNTIDY.replaceAll('\n', '\r')).text).toBe(TIDY);
});

test.each([
  ['', ''],
  [' \n\n', ''],
  ['  // only this  ', '// only this\n'],
  ['const A = "a  // b" ;', 'const A = "a  // b";\n'],
  ['const A = 1 // why\n;', 'const A = 1 // why\n  ;\n'],
  ['start // why\n{}', 'start // why\n{}\n'],
  ['const Zoë=1/*a*//*b*/;', 'const Zoë = 1 /*a*/ /*b*/;\n'],
  ['const A = SUM(x)within 1 %;', 'const A = SUM(x) within 1%;\n'],
])('%j becomes %j', (text, expected) => expect(format(text).text).toBe(expected));

test('a syntax error, or text past a limit, gives a diagnostic and no text', () => {
  const refusal = (text) => {
    const { text: formatted, diagnostics } = format(text, { file: 'a.sgl' });
    expect(formatted).toBeUndefined();
    return `${diagnostics[0].at.file}:${diagnostics[0].at.line} ${diagnostics[0].message}`;
  };
  expect(refusal('\nconst A = ;')).toMatch(/^a.sgl:2 Expected a value/);
  expect(refusal('/* open')).toMatch(/never closed/);
  expect(refusal(`const A = ${'('.repeat(300)}1${')'.repeat(300)};`)).toMatch(/nests more than/);
  expect(refusal(' '.repeat(SOURCE_LIMITS.sourceLength + 1))).toMatch(/the limit is/);
});
