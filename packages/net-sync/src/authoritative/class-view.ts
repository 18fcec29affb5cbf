import type { ViewRule } from '@tercio/core';
import type { Marks } from './patrons.js';
import { Picker, type Picks } from './picks.js';
import { NAME_WORD, OWN_WORD, Sheet, wordPlaces } from './sheet.js';
import { emptyBlob, findRow, WORD, type Blob, type ClassLayout, type SightTable } from './sight.js';
import { Stencils } from './stencils.js';

/** A field that refers to rows of the class at `target`: the places of its keys among a row's words, or its blob. */
interface Reference {
  readonly target: number;
  readonly places: readonly number[];
  readonly blob: number | undefined;
}

/** Cuts one class's rows down to what a viewer may know. */
export class ClassView {
  readonly layout: ClassLayout;
  readonly picker: Picker;
  readonly references: readonly Reference[];
  private readonly stencils: Stencils;
  private readonly whole: Sheet;
  private readonly empties: readonly Blob[];
  private marks: Marks = { owners: undefined, patrons: undefined, names: undefined };
  private marked: Set<number> | undefined;

  constructor(layout: ClassLayout, rules: readonly ViewRule[], isGlobal: boolean) {
    const places = wordPlaces(layout);
    this.layout = layout;
    this.stencils = new Stencils(layout, rules);
    this.picker = new Picker(this.stencils, isGlobal);
    this.whole = new Sheet(layout);
    this.empties = layout.blobKinds.map(emptyBlob);
    this.references = layout.fields.flatMap(({ type, target, lanes, blob }) =>
      // The first lane of a list is its size.
      target === undefined
        ? []
        : { target, blob, places: lanes.slice(type.kind === 'list' ? 1 : 0).map((lane) => places[lane]!) },
    );
  }

  load(table: SightTable, marks: Marks): void {
    this.whole.fill(this.layout, table);
    this.marks = marks;
    this.marked = undefined;
  }

  /** Whether the viewer owns or caused any row. */
  concerns(viewer: number): boolean {
    if (!this.marked) {
      this.marked = new Set();
      for (const players of [this.marks.owners, this.marks.patrons])
        for (let row = 0; players && row < players.length; row++)
          if (players[row] !== players[row - 1]) this.marked.add(players[row]!);
    }
    return viewer > 0 && this.marked.has(viewer);
  }

  /** Its references are yet to be hidden. */
  fill(sheet: Sheet, { pairs, length }: Picks, viewer: number): Sheet {
    const { keys, words, width, blobs } = sheet.resize(length / 2);
    const { keys: allKeys, words: allWords, blobs: allBlobs } = this.whole;
    const { owners, patrons, names } = this.marks;
    const stencils = this.stencils.all;
    const player = viewer > 0 ? viewer : NaN;
    for (let pick = 0, place = 0, at = 0; pick < length; pick += 2, place++, at += width) {
      const row = pairs[pick]!;
      const stencil = stencils[pairs[pick + 1]!]!;
      const mask = stencil.words;
      keys[place] = allKeys[row]!;
      for (let i = 0, from = row * width; i < width; i++) words[at + i] = allWords[from + i]! & mask[i]!;
      for (let i = 0; i < blobs.length; i++)
        blobs[i]![place] = stencil.blobs[i] ? allBlobs[i]![row]! : this.empties[i]!;
      if (owners !== undefined && owners[row] === player) words[at + OWN_WORD] = 1;
      if (patrons !== undefined && patrons[row] === player) {
        words[at + NAME_WORD] = names![row]!;
        words[at + NAME_WORD + 1] = names![row]! / WORD;
      }
    }
    return sheet;
  }

  /** A reference to a hidden row becomes null, or leaves its set, since even a key tells that the row exists. */
  hideReferences({ words, width, count, blobs }: Sheet, sheets: readonly Sheet[]): void {
    for (const { target, places, blob } of this.references) {
      const { keys, count: visibleCount } = sheets[target]!;
      const isVisible = (key: number): boolean => findRow(keys, key, visibleCount) >= 0;
      for (let row = 0; row < count && blob !== undefined; row++) {
        const set = blobs[blob]![row] as Float64Array;
        if (!set.every(isVisible)) blobs[blob]![row] = set.filter(isVisible);
      }
      for (const place of places) {
        for (let at = place; at < count * width; at += width) {
          const key = (words[at]! >>> 0) + words[at + 1]! * WORD;
          if (key !== 0 && !isVisible(key)) words[at] = words[at + 1] = 0;
        }
      }
    }
  }
}
