export type RangeKey = number | string;
export type AttributeValue = number | string | boolean;
export type RangeOperator = '<' | '<=' | '>' | '>=' | '==' | '!=';
export type Comparison = readonly [attribute: string, operator: RangeOperator, value: AttributeValue];

/** Comparisons that must all hold, as data or as text: `x >= 100 && x < 200 && team == 2`. With none, every row matches. */
export type RangeCondition = string | readonly Comparison[];

/** A value for each of the table's attributes, and any other fields, which are only carried. */
export type RangeRow = Readonly<Record<string, unknown>>;

export type RangeEvent<Row = RangeRow> =
  | { readonly kind: 'enter' | 'change'; readonly key: RangeKey; readonly row: Row }
  /** `row` is the row as it now is. It is absent if the row was removed. */
  | { readonly kind: 'leave'; readonly key: RangeKey; readonly row: Row | undefined }
  /** This condition is now in force, and each of its matches has entered. */
  | { readonly kind: 'ready'; readonly condition: RangeCondition }
  /** Changes were lost beyond repair. The events that follow skip them, and lead to the current matches. */
  | { readonly kind: 'gap' };

export interface RangeSubscription {
  /** Changes the condition. Rows that match both the old and the new one are not told again. */
  move(condition: RangeCondition): void;
  /** No event comes after it. */
  close(): void;
}

/**
 * Rows by key, and subscriptions to those that meet a condition. A subscriber is told of the current matches, and then of
 * every enter, change and leave, in each row's order. Events may come from within any of these calls or later, but never
 * from within a listener.
 */
export interface RangeTable<Row = RangeRow> {
  /** Adds the row or replaces it whole. The caller never changes what its fields hold afterwards. */
  publish(key: RangeKey, row: Row): void;
  remove(key: RangeKey): void;
  subscribe(condition: RangeCondition, listener: (event: RangeEvent<Row>) => void): RangeSubscription;
}
