// What a front end needs: the forms beyond plain IR, and their expansion.
export { namesHeld } from './behavior.js';
export { givenValues } from './combiners.js';
export type * from './draft.js';
export { expand } from './expand.js';
export { instantLoops } from './flow.js';
export { eachExpression, rewrite, zero } from './nodes.js';
export { byMember, constant, listValues, streamDraw, type Values } from './values.js';
