import type { RangeCondition, RangeRow, RangeTable } from '@tercio/core/network';
import { checkKey, type AttributeTypes, type RowOf } from './model/attributes.js';
import { Matcher, newWatcher } from './model/matcher.js';
import { Schema, type SchemaOptions } from './model/schema.js';

/** A table in this process. Subscribers are told of each call before it returns, unless a listener made it. */
export function rangeTable<const Types extends AttributeTypes>(
  options: SchemaOptions<Types>,
): RangeTable<RowOf<Types>> {
  const schema = new Schema(options as SchemaOptions);
  const matcher = new Matcher(schema);
  const table: RangeTable<RangeRow> = {
    publish(key, row) {
      checkKey(key);
      const copy = row && Object.freeze({ ...row });
      schema.attributes.checkRow(copy);
      matcher.write(key, copy);
      matcher.tell();
    },
    remove(key) {
      checkKey(key);
      matcher.write(key, undefined);
      matcher.tell();
    },
    subscribe(first, listener) {
      const watcher = newWatcher(listener);
      function move(condition: RangeCondition): void {
        matcher.aim(watcher, schema.filterOf(condition));
        matcher.tell();
      }
      move(first);
      return { move, close: () => matcher.release(watcher) };
    },
  };
  return table as RangeTable<RowOf<Types>>;
}
