import type { GameEvent, Refusal } from '@tercio/core';
import { ByteReader, ByteWriter } from '../wire/bytes.js';
import { readRecord, writeRecord } from '../wire/commands.js';
import { readDelta } from './delta.js';
import { LayeredSight, layersOf } from './layers.js';
import { emptySight, type ClassLayout } from './sight.js';

/** An authoritative server's first message after the welcome. Every later one is a patch. */
interface PatchSettings {
  readonly patchTicks: number;
  readonly float32: readonly string[];
}

/** Something that happened in a tick and left no row. It rides in every patch until a later tick is acknowledged. */
export type Note = { readonly tick: number } & (
  | /** The names are those under which the viewer may have predicted it, or 0. */
    { readonly kind: 'event'; readonly event: GameEvent; readonly name: number; readonly timelessName: number }
  | ({ readonly kind: 'refusal'; readonly serial: number } & Omit<Refusal, 'command'>)
);

export interface Patch {
  readonly sight: LayeredSight;
  /** The tick of the sight that it was a delta from, or -1. */
  readonly baseTick: number;
  /** The viewer's last command that has run. */
  readonly placedSerial: number;
  readonly notes: readonly Note[];
}

const CAUSES = ['unknown', 'argument', 'require', 'fault'] as const;
const MAX_REASON_CHARACTERS = 300;
const NO_NAMES_BYTES = 2;
const SLAB_BYTES = 1 << 14;
/** A battle makes thousands of notes a second, and a buffer for each would cost more than filling it. They share slabs. */
const noteWriter = new ByteWriter();
let slab = new Uint8Array();
let slabUsed = 0;

export function encodeSettings({ patchTicks, float32 }: PatchSettings): Uint8Array {
  const writer = new ByteWriter().whole(patchTicks);
  return writer.list(float32, (name) => writer.text(name)).finish();
}

export function decodeSettings(bytes: Uint8Array): PatchSettings {
  const reader = new ByteReader(bytes);
  return reader.end({ patchTicks: reader.whole(), float32: reader.list(() => reader.text()) });
}

export function encodeNote(note: Note): Uint8Array {
  noteWriter.length = 0;
  const writer = noteWriter.whole(note.tick).byte(Number(note.kind === 'event'));
  if (note.kind === 'event')
    writeRecord(writer.whole(-note.name).whole(-note.timelessName).text(note.event.name), note.event.args);
  else writer.whole(note.serial).whole(CAUSES.indexOf(note.cause)).text(note.reason.slice(0, MAX_REASON_CHARACTERS));
  return keepNote();
}

/** An event's note again, with the names under which a viewer may have predicted it. It must have had none. */
export function nameNote(unnamed: Uint8Array, name: number, timelessName: number): Uint8Array {
  const reader = new ByteReader(unnamed);
  noteWriter.length = 0;
  noteWriter.whole(reader.whole()).byte(reader.byte()).whole(-name).whole(-timelessName);
  noteWriter.raw(unnamed.subarray(unnamed.length - reader.left + NO_NAMES_BYTES));
  return keepNote();
}

function keepNote(): Uint8Array {
  const { length } = noteWriter;
  if (slabUsed + length > slab.length) [slab, slabUsed] = [new Uint8Array(Math.max(length, SLAB_BYTES)), 0];
  slab.set(noteWriter.view(), slabUsed);
  return slab.subarray(slabUsed, (slabUsed += length));
}

function readNote(reader: ByteReader): Note {
  const [tick, kind] = [reader.whole(), reader.choice(['refusal', 'event'] as const)];
  if (kind === 'refusal')
    return { kind, tick, serial: reader.whole(), cause: reader.choice(CAUSES), reason: reader.text() };
  const [name, timelessName] = [-reader.whole(), -reader.whole()];
  return { kind, tick, name, timelessName, event: { name: reader.text(), args: readRecord(reader) } };
}

/** `bases` are the sights that have been acknowledged, oldest first. A patch that a later one has overtaken gives nothing. */
export function decodePatch(
  bytes: Uint8Array,
  layouts: readonly ClassLayout[],
  bases: readonly LayeredSight[],
): Patch | undefined {
  const reader = new ByteReader(bytes);
  const tick = reader.whole();
  const baseTick = tick - reader.whole(tick + 1);
  const layers = layersOf(layouts);
  const base = baseTick < 0 ? emptySight(layers).tables : bases.find((sight) => sight.tick === baseTick)?.layers;
  if (!base || tick <= (bases.at(-1)?.tick ?? -1)) return undefined;
  const [placedSerial, notes] = [reader.whole(), reader.list(() => readNote(reader))];
  const tables = layers.map((layout, i) => readDelta(reader, layout, base[i]!));
  return reader.end({ sight: new LayeredSight(tick, tables), baseTick, placedSerial, notes });
}
