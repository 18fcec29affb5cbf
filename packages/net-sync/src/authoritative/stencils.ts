import type { ViewRule } from '@tercio/core';
import { wordPlaces } from './sheet.js';
import type { ClassLayout } from './sight.js';

/** Which of a row's words and blobs go through, as -1 or 0 for each. */
export interface Stencil {
  readonly words: Int32Array;
  readonly blobs: Int32Array;
}

/** The stencil that shows nothing. */
export const HIDDEN = 0;

/** Numbers the sets of a class's view rules that have been seen to hold together, and says what each set shows. */
export class Stencils {
  readonly all: Stencil[] = [];
  private readonly layout: ClassLayout;
  private readonly rules: readonly ViewRule[];
  private readonly ruleSets: (readonly number[])[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly unions: (number | undefined)[][] = [];

  constructor(layout: ClassLayout, rules: readonly ViewRule[]) {
    this.layout = layout;
    this.rules = rules;
    this.numberOf([]);
  }

  ofRule(rule: number): number {
    return this.numberOf([rule]);
  }

  union(a: number, b: number): number {
    return (this.unions[a]![b] ??= this.numberOf([...new Set([...this.ruleSets[a]!, ...this.ruleSets[b]!])]));
  }

  private numberOf(rules: number[]): number {
    const name = String(rules.sort((a, b) => a - b));
    if (this.numbers.has(name)) return this.numbers.get(name)!;
    const places = wordPlaces(this.layout);
    const stencil = { words: new Int32Array(places.at(-1)!), blobs: new Int32Array(this.layout.blobKinds.length) };
    for (const { name, lanes, blob } of this.layout.fields) {
      if (!rules.some((rule) => this.rules[rule]!.fields?.includes(name) ?? true)) continue;
      if (blob !== undefined) stencil.blobs[blob] = -1;
      for (const lane of lanes) stencil.words.fill(-1, places[lane], places[lane + 1]);
    }
    this.ruleSets.push(rules);
    this.unions.push([]);
    this.numbers.set(name, this.all.length);
    return this.all.push(stencil) - 1;
  }
}
