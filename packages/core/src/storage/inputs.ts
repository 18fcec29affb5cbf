import type { Command } from '../ports/simulation.js';
import { decodeSnapshot, encodeSnapshot } from '../snapshot/binary.js';
import { isRecord } from '../state/codec.js';
import type { TickResult, World, WorldData } from '../world/api.js';
import type { TickInput, WorldInput } from '../world/journal.js';

type LoggedCommand = readonly [sender: number, name?: string, args?: Command['args']];

/** What a host keeps beside its world, by name. Each value is JSON. */
export type Memo = readonly (readonly [name: string, value: unknown])[];

interface LoggedTick {
  readonly kind: 'tick';
  readonly commands?: readonly LoggedCommand[];
  /** JSON text of what a tick that ran phase by phase took from other worlds. */
  readonly exchange?: string;
  /** Of the state after the tick. */
  readonly hash?: string;
  /** What the host gave to `remember` since the tick before. */
  readonly memo?: Memo;
}

/** An input as the log holds it. The snapshot of a `restore` is its record's attachment. */
export type LoggedInput =
  LoggedTick | { readonly kind: 'restore' } | Exclude<WorldInput, { kind: 'tick' } | { kind: 'restore' }>;

export interface EncodedInput {
  readonly json: string;
  readonly attachment?: Uint8Array;
}

type Fields = Readonly<Record<string, unknown>>;

const plainValue = (value: unknown): unknown => (Array.isArray(value) ? [...value].map(plainValue) : value);

/** What the world read of a host's object. JSON would call the `toJSON` of its class, or of a vector's. */
function plainFields<Given extends Fields>(given: Given): Given {
  const copy: Record<string, unknown> = { ...given };
  for (const name in copy) copy[name] = plainValue(copy[name]);
  return copy as Given;
}

/** A row's key, unlike its fields, may come from its prototype. */
function plainData(data: unknown): Fields {
  const tables = Object.entries(data as Record<string, Fields[] | Fields | undefined>).map(([name, rows]) => {
    if (!Array.isArray(rows)) return [name, rows && plainFields(rows)];
    return [name, [...rows].map((row) => Object.assign(plainFields(row), { key: row.key }))];
  });
  return Object.fromEntries(tables) as Fields;
}

/**
 * JSON would turn some bad arguments into good ones, as NaN into null, so a malformed command is logged as its sender
 * alone. That much matters, since the sender's later commands draw their random numbers by their place.
 */
function logCommands({ commands, refusals }: TickInput): LoggedCommand[] {
  const malformed = new Set<Command>();
  for (const { command, cause } of refusals) if (cause === 'argument' || cause === 'unknown') malformed.add(command);
  const logged: LoggedCommand[] = [];
  for (const command of commands) {
    if (!isRecord(command)) continue;
    const { sender, name, args } = command;
    if (!malformed.has(command)) logged.push([sender, name, plainFields(args)]);
    else if (typeof sender === 'number' && (sender | 0) === sender) logged.push([sender]);
  }
  return logged;
}

/** Effects, unlike state, may be NaN, infinite or -0. */
function keepOddNumbers(_name: string, value: unknown): unknown {
  if (Object.is(value, -0)) return { number: '-0' };
  return typeof value === 'number' && !Number.isFinite(value) ? { number: String(value) } : value;
}

function reviveOddNumbers(_name: string, value: { number?: unknown } | null): unknown {
  return typeof value?.number === 'string' ? Number(value.number) : value;
}

export function encodeInput(input: WorldInput, hash?: string, memo?: Memo): EncodedInput {
  if (input.kind === 'restore') return { json: '{"kind":"restore"}', attachment: encodeSnapshot(input.snapshot) };
  if ('data' in input) return { json: JSON.stringify({ ...input, data: plainData(input.data) }) };
  if (input.kind !== 'tick') return { json: JSON.stringify(input) };
  const { partials, others } = input;
  const tick: LoggedTick = {
    kind: 'tick',
    commands: input.commands.length > 0 ? logCommands(input) : undefined,
    exchange: partials.length + others.length > 0 ? JSON.stringify({ partials, others }, keepOddNumbers) : undefined,
    hash,
    memo,
  };
  return { json: JSON.stringify(tick) };
}

export const commandsOf = ({ commands = [] }: LoggedTick): Command[] =>
  commands.map(([sender, name = '', args = {}]) => ({ sender, name, args }));

export function playTick(world: World, logged: LoggedTick): TickResult {
  const { exchange = '{}' } = logged;
  const { partials = [], others } = JSON.parse(exchange, reviveOddNumbers) as Partial<TickInput>;
  const tick = world.begin();
  tick.commands(commandsOf(logged));
  tick.query();
  tick.mergeEffects(partials);
  tick.combine();
  tick.update();
  tick.assignKeys(others);
  return tick.commit();
}

export function playWrite(
  world: World,
  input: Exclude<LoggedInput, { kind: 'tick' | 'program' }>,
  attachment: Uint8Array,
): void {
  switch (input.kind) {
    case 'load':
      return void world.load(input.data as WorldData);
    case 'write':
      return world.write(input.data as WorldData);
    case 'put':
      return world.put(input.data as WorldData, input);
    case 'drop':
      return world.drop(input.keys);
    case 'restore':
      return world.restore(decodeSnapshot(attachment));
  }
}
