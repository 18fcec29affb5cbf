import type { Entry } from '../game/game.js';
import { MAX_PLAYER } from '../hosting/handshake.js';
import { NET_LIMITS } from '../limits.js';
import type { Link } from '../link/link.js';
import { ByteReader, ByteWriter } from '../wire/bytes.js';
import { decodeOrder } from '../wire/commands.js';

/** The log holds only ticks that had commands, so waiting costs nothing. */
export interface LoggedTick<Item = Entry> {
  readonly tick: number;
  readonly entries: readonly Item[];
}

/** An entry as a sequencer keeps it, with the command only as bytes. */
export type LoggedEntry = Omit<Entry, 'order'>;

/** What a sequencer says, all on the main lane. */
export type LogMessage =
  /** The log follows from this tick. With `hasState`, the next message is the state of that tick. */
  | { readonly kind: 'begin'; readonly tick: number; readonly placedSerial: number; readonly hasState: boolean }
  /** Every tick before `tick` is final. */
  | { readonly kind: 'ticks'; readonly tick: number; readonly ticks: readonly LoggedTick[] }
  /** Vote on the state of this tick, or upload the state that was voted on. */
  | { readonly kind: 'poll' | 'upload'; readonly tick: number };

const KINDS = ['begin', 'ticks', 'poll', 'upload'] as const;

const open = (kind: LogMessage['kind'], tick: number): ByteWriter =>
  new ByteWriter().whole(KINDS.indexOf(kind)).whole(tick);

export const encodeAsk = (kind: 'poll' | 'upload', tick: number): Uint8Array => open(kind, tick).finish();

export function sendBegin(link: Link, tick: number, placedSerial: number, state?: Uint8Array): void {
  const begin = open('begin', tick).whole(placedSerial);
  link.send('main', begin.whole(state ? 1 : 0).finish());
  if (state) link.send('main', state);
}

export const bytesOf = ({ entries }: LoggedTick<LoggedEntry>): number =>
  entries.reduce((total, { bytes }) => total + bytes.length + NET_LIMITS.entryOverheadBytes, 0);

/** A long stretch of the log becomes several messages. */
export function encodeTicks(ticks: readonly LoggedTick<LoggedEntry>[], endTick: number): Uint8Array[] {
  const batches: LoggedTick<LoggedEntry>[][] = [[]];
  let size = 0;
  for (const logged of ticks) {
    if (size > NET_LIMITS.commandBytes) [batches[batches.length], size] = [[], 0];
    batches.at(-1)!.push(logged);
    size += bytesOf(logged);
  }
  return batches.map((batch, i) => {
    const end = batches[i + 1]?.[0]!.tick ?? endTick;
    const writer = open('ticks', end);
    const writeEntry = ({ sender, serial, bytes }: LoggedEntry) => writer.whole(sender).whole(serial).bytes(bytes);
    return writer.list(batch, ({ tick, entries }) => writer.whole(end - 1 - tick).list(entries, writeEntry)).finish();
  });
}

export function decodeLogMessage(message: Uint8Array): LogMessage {
  const reader = new ByteReader(message);
  const [kind, tick] = [reader.choice(KINDS), reader.whole()];
  if (kind === 'begin')
    return reader.end({ kind, tick, placedSerial: reader.whole(), hasState: reader.choice([false, true]) });
  if (kind !== 'ticks') return reader.end({ kind, tick });
  const readEntry = (): Entry => {
    const [sender, serial, bytes] = [reader.whole(MAX_PLAYER), reader.whole(), reader.bytes()];
    return { sender, serial, bytes, order: decodeOrder(bytes) };
  };
  const ticks = reader.list(() => ({ tick: tick - 1 - reader.whole(tick - 1), entries: reader.list(readEntry) }));
  return reader.end({ kind, tick, ticks });
}
