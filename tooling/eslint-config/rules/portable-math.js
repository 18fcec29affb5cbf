// What every engine computes to the same bits. Listing these, and not the others, also bans whatever is added later.
const PORTABLE = new Set([
  ...['abs', 'ceil', 'clz32', 'floor', 'fround', 'imul', 'max', 'min', 'round', 'sign', 'sqrt', 'trunc'],
  ...['E', 'LN2', 'LN10', 'LOG2E', 'LOG10E', 'PI', 'SQRT1_2', 'SQRT2'],
]);
const GLOBAL_OBJECTS = new Set(['globalThis', 'self', 'window', 'global']);

const nameOf = (key, computed) => (computed || key?.type === 'Literal' ? key.value : key?.name);

function isPowerOfTwo({ left, right }) {
  const exponent = right.type === 'UnaryExpression' && right.operator === '-' ? right.argument : right;
  const whole = Number.isInteger(exponent.value) || typeof exponent.value === 'bigint';
  return (left.value === 2 || left.value === 2n) && whole;
}

/** The members that are taken from an object where it is named, or undefined if the object itself is passed on. */
function membersTaken(node) {
  const { parent } = node;
  if (parent.type === 'MemberExpression' && parent.object === node) {
    return [{ node: parent, name: nameOf(parent.property, parent.computed) }];
  }
  const pattern = parent.type === 'VariableDeclarator' ? parent.id : parent.left;
  if (pattern?.type !== 'ObjectPattern') return undefined;
  return pattern.properties.map((property) => ({ node: property, name: nameOf(property.key, property.computed) }));
}

export const portableMath = {
  meta: {
    type: 'problem',
    // `may-time` is for files that time their own work, for a profile or a deadline.
    schema: [{ enum: ['may-time'] }],
    messages: {
      member: "Math.{{name}} differs between engines or runs. Use core's portable math or its seeded random.",
      hidden: 'Name each member of Math where it is used, so that lint can tell whether it is portable.',
      power: '** differs between engines, unless it is a literal power of two. Multiply, or use the portable pow.',
      date: 'A simulation reads no clock. Count ticks instead.',
      locale: 'Results must not depend on a locale. Compare strings with <.',
    },
  },
  create(context) {
    function checkGlobal(name, node) {
      if (name === 'Date' || (name === 'performance' && !context.options.includes('may-time')))
        context.report({ node, messageId: 'date' });
      if (GLOBAL_OBJECTS.has(name))
        for (const member of membersTaken(node) ?? []) checkGlobal(member.name, member.node);
      if (name !== 'Math') return;
      for (const member of membersTaken(node) ?? [{ node }]) {
        if (PORTABLE.has(member.name)) continue;
        context.report({
          node: member.node,
          messageId: member.name ? 'member' : 'hidden',
          data: { name: member.name },
        });
      }
    }

    return {
      'BinaryExpression[operator="**"]'(node) {
        if (!isPowerOfTwo(node)) context.report({ node, messageId: 'power' });
      },
      'AssignmentExpression[operator="**="]': (node) => context.report({ node, messageId: 'power' }),
      'MemberExpression[property.name="localeCompare"]': (node) => context.report({ node, messageId: 'locale' }),
      'Program:exit'() {
        const { variables, through } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier } of [...variables.flatMap(({ references }) => references), ...through]) {
          checkGlobal(identifier.name, identifier);
        }
      },
    };
  },
};
