import { STAGE, type Output } from '../effects/outputs.js';
import type { Command } from '../ports/simulation.js';
import type { Program, Statement } from '../program/program.js';
import type { WorldState } from '../state/world-state.js';

/** The run of a `spawn` or an `emit` that made a row or an event. Other rows' spawns do not change it, as they do a key. */
export interface Origin {
  /** The very object that the tick was given, if a command ran the statement. */
  readonly command?: Command;
  /** The class or global whose script ran the statement, if no command did. */
  readonly class?: string;
  /** The key of the row that acted: 0 for a global or a command. */
  readonly actor: number;
  /** A number for the statement, the same in every world with this fingerprint. */
  readonly statement: number;
  /** The current member of each enclosing `over`, outermost first. */
  readonly path: readonly number[];
  /** Which members of `path` are keys of rows. */
  readonly isRow: readonly boolean[];
}

export interface Origins {
  /** `spawns[i]` made the row whose key is `firstKey + i`. */
  readonly firstKey: number;
  readonly spawns: readonly Origin[];
  /** One for each of the tick's events. */
  readonly events: readonly Origin[];
}

/** What source order leaves out about a command's outputs, by their place in it. */
export type CommandTrace = Map<number, Pick<Origin, 'command' | 'path'>>;

/** Reads origins off a tick's outputs. A world makes one when it is first asked for them. */
export class OriginTracer {
  private readonly sites = new Map<Statement, Pick<Origin, 'class' | 'statement' | 'isRow'>>();

  constructor({ classes, commands }: Program) {
    for (const { body } of commands) this.number(body, {}, []);
    for (const { name, scripts, onRemove } of classes)
      for (const { body } of [...scripts, ...onRemove]) this.number(body, { class: name }, []);
  }

  /** Call it once the outputs are in source order, and before the commit. */
  trace({ outputs, lastKey }: WorldState, commands: CommandTrace): Origins {
    const originOf = ({ statement, order }: Output<'spawn'> | Output<'emit'>): Origin => {
      const site = this.sites.get(statement)!;
      if (order[0] === STAGE.command) return { ...site, actor: 0, ...commands.get(order[2]!)! };
      // Spelt out, since a battle has thousands a second and a spread takes several times as long.
      const { isRow } = site;
      return {
        class: site.class,
        statement: site.statement,
        isRow,
        actor: order[1]!,
        path: order.slice(3, 3 + isRow.length),
      };
    };
    return { firstKey: lastKey + 1, spawns: outputs.spawns.map(originOf), events: outputs.events.map(originOf) };
  }

  private number(body: readonly Statement[], owner: Pick<Origin, 'class'>, isRow: readonly boolean[]): void {
    for (const statement of body) {
      if (statement.kind === 'if') this.number([...statement.then, ...statement.else], owner, isRow);
      else if (statement.kind === 'over') {
        const { type } = statement.from;
        this.number(statement.body, owner, [...isRow, type.kind === 'set' && type.element.kind === 'ref']);
      } else if (statement.kind === 'spawn' || statement.kind === 'emit')
        this.sites.set(statement, { ...owner, statement: this.sites.size, isRow });
    }
  }
}
