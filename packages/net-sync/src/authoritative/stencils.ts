import type { ViewRule } from '@tercio/core';
import { MARK_WORDS, stencilOf, wordPlaces, type Stencil } from './sheet.js';
import type { ClassLayout } from './sight.js';

/** The stencil that shows nothing. */
export const HIDDEN = 0;
/** Stands for a rule that names no field. */
export const NO_RULE = -1;

const shows = ({ fields }: ViewRule, name: string): boolean => fields?.includes(name) ?? true;

/** Numbers the sets of a class's view rules that have been seen to hold together, and says what each set shows. */
export class Stencils {
  readonly all: Stencil[] = [];
  private readonly layout: ClassLayout;
  private readonly rules: readonly ViewRule[];
  private readonly shared: readonly ViewRule[];
  private readonly ruleSets: (readonly number[])[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly unions: (number | undefined)[][] = [];

  /** The fields of the `shared` rules are left out, since they travel in another layer. */
  constructor(layout: ClassLayout, rules: readonly ViewRule[], shared: readonly ViewRule[] = []) {
    this.shared = shared;
    this.layout = layout;
    this.rules = rules;
    this.numberOf([]);
  }

  ofRule(rule: number): number {
    return rule === NO_RULE ? HIDDEN : this.numberOf([rule]);
  }

  union(a: number, b: number): number {
    return (this.unions[a]![b] ??= this.numberOf([...new Set([...this.ruleSets[a]!, ...this.ruleSets[b]!])]));
  }

  private numberOf(rules: number[]): number {
    const name = String(rules.sort((a, b) => a - b));
    if (this.numbers.has(name)) return this.numbers.get(name)!;
    const places = wordPlaces(this.layout);
    const [words, blobs] = [[...MARK_WORDS], new Int32Array(this.layout.blobKinds.length)];
    for (const { name, lanes, blob } of this.layout.fields) {
      if (!rules.some((rule) => shows(this.rules[rule]!, name)) || this.shared.some((rule) => shows(rule, name)))
        continue;
      if (blob !== undefined) blobs[blob] = 1;
      for (const lane of lanes) for (let at = places[lane]!; at < places[lane + 1]!; at++) words.push(at);
    }
    this.ruleSets.push(rules);
    this.unions.push([]);
    this.numbers.set(name, this.all.length);
    return this.all.push(stencilOf(places.at(-1)!, words, blobs)) - 1;
  }
}
