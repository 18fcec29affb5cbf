import { TercioError } from '../errors.js';
import type { Change, Program } from '../program/program.js';

/** `Unit.hp` has the owner `Unit` and the member `hp`. A class or an enum has no member. */
function split(name: string): [owner: string, member?: string] {
  const dot = name.indexOf('.');
  return dot < 0 ? [name] : [name.slice(0, dot), name.slice(dot + 1)];
}

function refuse({ at }: Change, message: string): never {
  throw new TercioError(message, { code: 'program', at });
}

/**
 * A program's renames and removals, checked against its schema. An old name is never also a current one, so applying them
 * twice does no more than applying them once, and they can stay in the source for the sake of older saves.
 */
export class Renames {
  private readonly targets = new Map<string, string>();
  private readonly removed = new Set<string>();

  constructor({ enums, classes, changes = [] }: Program) {
    const declared = new Set([
      ...enums.flatMap(({ name, members }) => [name, ...members.map((member) => `${name}.${member}`)]),
      ...classes.flatMap(({ name, fields }) => [name, ...fields.map((field) => `${name}.${field.name}`)]),
    ]);
    // A member's owner may be written with any name that it has had, so owners are settled first.
    for (const ofMembers of [false, true]) {
      const group = changes
        .filter(({ name }) => name.includes('.') === ofMembers)
        .map((change) => {
          const [owner, member] = split(change.name);
          const prefix = ofMembers ? `${this.current(owner)}.` : '';
          return { change, prefix, name: prefix + (member ?? owner) };
        });
      for (const { change, prefix, name } of group) {
        if (change.kind === 'remove') this.removed.add(name);
        else if (declared.has(name))
          refuse(change, `${name} cannot be renamed while the game still declares it. Rename its declaration too.`);
        else if (this.targets.has(name)) refuse(change, `${name} is renamed twice. Keep one of the two.`);
        else this.targets.set(name, prefix + change.to);
      }
      for (const { change, name } of group) {
        const target = this.current(name);
        if (this.targets.has(target)) refuse(change, `The renames of ${name} go in a circle. Delete one of them.`);
        if (declared.has(target) || this.removed.has(target) || this.removed.has(split(target)[0])) continue;
        const what = ofMembers ? 'state field or enum member' : 'class or enum';
        refuse(change, `There is no ${what} ${target} for ${change.name} to become. Declare it, or mend the name.`);
      }
    }
  }

  /** What a class or an enum is called now; or a member, given as `Owner.member` with the owner's present name. */
  current(name: string): string {
    for (let steps = 0; steps < this.targets.size && this.targets.has(name); steps++) name = this.targets.get(name)!;
    return name;
  }

  /** Whether the program says that the data under this name may go. */
  removes(name: string): boolean {
    return this.removed.has(name);
  }
}
