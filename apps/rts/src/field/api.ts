export interface RowName {
  readonly className: string;
  readonly key: number;
}

export interface Highlight {
  readonly keys: ArrayLike<number>;
  /** Such as 0xffd54a. */
  readonly color: number;
}

/** What the rest of the page may ask of the battlefield. */
export interface FieldApi {
  /** The row last clicked, friend or foe. It stays after the row is removed, until another is chosen. */
  readonly inspected: RowName | undefined;
  /** Calls the listener whenever `inspected` changes. */
  onInspect(listener: (row: RowName | undefined) => void): void;
  /** Makes a row of the state that is shown the inspected one. */
  inspect(key: number | undefined): void;
  /** Lights these rows, through the fog too, and dims all others. A later group wins, and `[]` ends it. */
  highlight(groups: readonly Highlight[]): void;
  /** Centres the view on a row. */
  lookAt(key: number): void;
}
