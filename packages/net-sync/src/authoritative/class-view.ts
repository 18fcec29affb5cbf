import type { ViewRule } from '@tercio/core';
import type { Answer } from './lens.js';
import type { Marks } from './patrons.js';
import { Picker, type Audience, type Picks } from './picks.js';
import { NAME_WORD, OWN_WORD, Sheet, wordPlaces } from './sheet.js';
import { emptyBlob, findRow, WORD, type Blob, type ClassLayout, type SightTable } from './sight.js';
import { NO_RULE, Stencils } from './stencils.js';

/** A field that refers to rows of the class at `target`: the places of its keys among a row's words, or its blob. */
interface Reference {
  readonly target: number;
  readonly places: readonly number[];
  readonly blob: number | undefined;
}

/**
 * What goes into the common layer. Unless all viewers see the same, it is only what the rules with no condition show, or
 * the layer that a row came in would tell which condition held.
 */
export type Sharing = 'everything' | 'unconditional' | 'nothing';

/** Cuts one class's rows down to what a viewer may know. */
export class ClassView {
  readonly layout: ClassLayout;
  private readonly sharing: Sharing;
  private readonly references: readonly Reference[];
  private readonly common: Picker;
  private readonly personal: Picker;
  private readonly whole: Sheet;
  private readonly blank: Sheet;
  private readonly empties: readonly Blob[];
  private marks: Marks = { owners: undefined, patrons: undefined, names: undefined };

  constructor(layout: ClassLayout, rules: readonly ViewRule[], isGlobal: boolean, sharing: Sharing) {
    const places = wordPlaces(layout);
    const shares = sharing !== 'nothing';
    this.layout = layout;
    this.sharing = sharing;
    this.common = new Picker(new Stencils(layout, rules), isGlobal && shares);
    const shared = shares ? rules.filter(({ where }) => !where) : [];
    this.personal = new Picker(new Stencils(layout, rules, shared), isGlobal && !shares);
    this.whole = new Sheet(layout);
    this.blank = Sheet.shared(layout);
    this.empties = layout.blobKinds.map(emptyBlob);
    this.references = layout.fields.flatMap(({ type, target, lanes, blob }) =>
      // The first lane of a list is its size.
      target === undefined
        ? []
        : { target, blob, places: lanes.slice(type.kind === 'list' ? 1 : 0).map((lane) => places[lane]!) },
    );
  }

  load(table: SightTable, marks: Marks, answers: readonly Answer[], audience: Audience): void {
    const { sharing, common } = this;
    const rowCount = table.keys.length;
    const isShared = (answer: Answer): boolean =>
      sharing === 'everything' || (sharing === 'unconditional' && answer.kind === 'all' && !answer.flags);
    common.deal(answers.filter(isShared), rowCount, audience);
    const personal = answers.filter((answer) => !isShared(answer));
    const { pairs, length } = common.everyones;
    // A common row is marked as a viewer's own in the personal layer.
    for (const players of length > 0 ? new Set([marks.owners, marks.patrons]) : []) {
      if (!players) continue;
      const viewers = new Float64Array(rowCount).fill(-1);
      for (let pick = 0; pick < length; pick += 2) viewers[pairs[pick]!] = players[pairs[pick]!]! || -1;
      personal.push({ kind: 'one', rule: NO_RULE, viewers });
    }
    this.personal.deal(personal, rowCount, audience);
    this.whole.fill(this.layout, table);
    this.marks = marks;
  }

  /** The references of this and of `personalSheet` are yet to be hidden. */
  commonSheet(newSheet: () => Sheet): Sheet {
    return this.fill(this.common, this.common.everyones, 0, newSheet);
  }

  personalSheet(viewer: number, place: number, newSheet: () => Sheet): Sheet {
    return this.fill(this.personal, this.personal.picksOf(viewer, place), viewer, newSheet);
  }

  /** A reference to a hidden row becomes null, or leaves its set, since even a key tells that the row exists. */
  hideReferences({ starts, stencils, words, count, blobs }: Sheet, layers: readonly Sheet[]): void {
    for (const { target, places, blob } of count > 0 ? this.references : []) {
      const common = layers[layers.length / 2 + target]!;
      const { keys, count: visibleCount } = common.count > 0 ? common : layers[target]!;
      let known = NaN;
      const isVisible = (key: number): boolean =>
        key === known || (findRow(keys, key, visibleCount) >= 0 && (known = key) === key);
      for (let row = 0; row < count && blob !== undefined; row++) {
        const set = blobs[blob]![row] as Float64Array;
        if (!set.every(isVisible)) blobs[blob]![row] = set.filter(isVisible);
      }
      for (const place of places) {
        for (let row = 0; row < count; row++) {
          const slot = stencils[row]!.slots[place]!;
          if (slot < 0) continue;
          const at = starts[row]! + slot;
          const key = (words[at]! >>> 0) + words[at + 1]! * WORD;
          if (key !== 0 && !isVisible(key)) words[at] = words[at + 1] = 0;
        }
      }
    }
  }

  private fill({ stencils }: Picker, { pairs, length }: Picks, viewer: number, newSheet: () => Sheet): Sheet {
    if (length === 0) return this.blank;
    let wordCount = 0;
    for (let pick = 1; pick < length; pick += 2) wordCount += stencils.all[pairs[pick]!]!.words.length;
    const sheet = newSheet().resize(length / 2, wordCount);
    const { keys, starts, words, width, blobs } = sheet;
    const { keys: allKeys, words: allWords, blobs: allBlobs } = this.whole;
    const { owners, patrons, names } = this.marks;
    const player = viewer > 0 ? viewer : NaN;
    for (let pick = 0, place = 0, at = 0; pick < length; pick += 2, place++) {
      const row = pairs[pick]!;
      const stencil = stencils.all[pairs[pick + 1]!]!;
      const shown = stencil.words;
      keys[place] = allKeys[row]!;
      starts[place] = at;
      sheet.stencils[place] = stencil;
      for (let i = 0, from = row * width; i < shown.length; i++) words[at + i] = allWords[from + shown[i]!]!;
      for (let i = 0; i < blobs.length; i++)
        blobs[i]![place] = stencil.blobs[i] ? allBlobs[i]![row]! : this.empties[i]!;
      if (owners !== undefined && owners[row] === player) words[at + OWN_WORD] = 1;
      if (patrons !== undefined && patrons[row] === player) {
        words[at + NAME_WORD] = names![row]!;
        words[at + NAME_WORD + 1] = names![row]! / WORD;
      }
      at += shown.length;
    }
    return sheet;
  }
}
