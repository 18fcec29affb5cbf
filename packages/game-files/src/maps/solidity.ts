import type { Properties } from './game-map.js';

const SOLID = ['wall', 'walls', 'solid', 'blocked', 'collides', 'collision', 'collisions'];
const MAX_SHOWN_LABELS = 30;

const normal = (label: string): string => label.trim().normalize().toLowerCase();

export const isSolidLabel = (label: string): boolean => SOLID.includes(normal(label));

/** Decides what is solid from its labels: its names, the properties that are true, and `property=value`. */
export class Solidity {
  private readonly asked: readonly string[];
  private readonly solid: ReadonlySet<string>;
  private readonly seen = new Map<string, string>();

  constructor(asked: readonly string[]) {
    this.asked = asked;
    this.solid = new Set([...SOLID, ...asked].map(normal));
  }

  /** False if a property such as `solid` is turned off, and undefined if nothing here says. */
  of(names: readonly string[], properties: Properties): boolean | undefined {
    const labels = [
      ...names.filter(Boolean),
      ...[...properties].map(([name, value]) => (value === 'true' ? name : `${name}=${value}`)),
    ];
    for (const label of labels) this.seen.set(normal(label), label);
    const switches = [...properties].filter(([name]) => this.solid.has(normal(name)));
    if (switches.some(([, value]) => value === 'false')) return false;
    return labels.some((label) => this.solid.has(normal(label))) || undefined;
  }

  /** The first label that was asked for and never met. */
  get unmet(): string | undefined {
    return this.asked.find((label) => !this.seen.has(normal(label)));
  }

  /** The labels that were met, for a message. */
  get choices(): string {
    const labels = [...this.seen.values()].map((label) => JSON.stringify(label.slice(0, 40)));
    return (
      labels.slice(0, MAX_SHOWN_LABELS).join(', ') + (labels.length > MAX_SHOWN_LABELS ? ' and more' : '') || 'none'
    );
  }
}
