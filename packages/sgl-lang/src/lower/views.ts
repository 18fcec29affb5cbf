import type { ViewRule } from '@tercio/core';
import { positionOf } from '../syntax/source-file.js';
import { lowerAs } from './expression.js';
import { missingMember } from './names.js';
import type { ClassInfo, Schema } from './schema.js';
import { Scope } from './scope.js';
import { BOOL, INT, variable } from './term.js';

/** The `view` rules of each class that has any. As in `Update:`, a bare name in a condition is a field of `me`. */
export function lowerViews(schema: Schema): Map<ClassInfo, ViewRule[]> {
  const views = new Map<ClassInfo, ViewRule[]>();
  for (const node of schema.all('view')) {
    const info = schema.class(node.class);
    if (!info) continue;
    const scope = Scope.root(schema, 'view', `view ${info.name}`, info, { lets: new Map(), readsNext: false });
    scope.declare({ text: 'viewer', span: node.class.span }, variable('viewer', INT));
    const named = node.fields?.filter(({ text }) => text !== 'key');
    for (const name of named ?? []) {
      const member = info.members.get(name.text);
      if (!member) missingMember(info, name, 'state field', scope);
      else if (member.isEffect)
        scope.error(name.span, `\`${name.text}\` is an effect, and a view shows state.`, 'Copy it to a state field.');
    }
    const where = node.where && lowerAs(node.where, BOOL, 'the condition', scope);
    const rule = { fields: named?.map(({ text }) => text), where, at: positionOf(node.span) };
    views.set(info, [...(views.get(info) ?? []), rule]);
  }
  return views;
}
