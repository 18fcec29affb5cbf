import { ByteReader, ByteWriter } from '../wire/bytes.js';

/** What a client says to a server on the main lane, after its hello. */
export type Request =
  | {
      readonly kind: 'command';
      /** Counts this player's commands, over all connections. */
      readonly serial: number;
      /** The tick in which the client has predicted it. */
      readonly tick: number;
      /** The tick of the other rows on the client's screen. */
      readonly seenTick: number;
      readonly namesUnconfirmed: boolean;
      readonly bytes: Uint8Array;
    }
  /** To a sequencer: send the log, from `haveTick` if that can be. `isCareful` asks for no unchecked snapshot. */
  | { readonly kind: 'want'; readonly haveTick: number | undefined; readonly isCareful: boolean }
  /** To a sequencer: the SHA-256 of the state that it asked about. */
  | { readonly kind: 'vote'; readonly tick: number; readonly digest: Uint8Array }
  /** To an authoritative server: the patch of this tick has been applied. */
  | { readonly kind: 'ack'; readonly tick: number };

export type CommandRequest = Extract<Request, { kind: 'command' }>;

export const REQUEST_KINDS = ['command', 'want', 'vote', 'ack'] as const;
const DIGEST_BYTES = 32;
const FLAGS = [false, true];

export function encodeRequest(request: Request): Uint8Array {
  const writer = new ByteWriter().whole(REQUEST_KINDS.indexOf(request.kind));
  if (request.kind === 'want') writer.whole((request.haveTick ?? -1) + 1).whole(Number(request.isCareful));
  else writer.whole(request.tick);
  if (request.kind === 'vote') writer.raw(request.digest);
  if (request.kind === 'command') {
    writer.whole(request.serial).signed(request.tick - request.seenTick);
    writer.whole(Number(request.namesUnconfirmed)).bytes(request.bytes);
  }
  return writer.finish();
}

export function decodeRequest(bytes: Uint8Array): Request {
  const reader = new ByteReader(bytes);
  const [kind, tick] = [reader.choice(REQUEST_KINDS), reader.whole()];
  switch (kind) {
    case 'want':
      return reader.end({ kind, haveTick: tick > 0 ? tick - 1 : undefined, isCareful: reader.choice(FLAGS) });
    case 'vote':
      return reader.end({ kind, tick, digest: reader.raw(DIGEST_BYTES) });
    case 'ack':
      return reader.end({ kind, tick });
    case 'command': {
      const [serial, seenTick] = [reader.whole(), tick - reader.signed()];
      return reader.end({
        kind,
        tick,
        serial,
        seenTick,
        namesUnconfirmed: reader.choice(FLAGS),
        bytes: reader.bytes(),
      });
    }
  }
}

/**
 * Whether a command must not share a tick with this earlier one of its sender. Late commands bunch up, and one that
 * names a predicted row has to run after the tick that spawns it.
 */
export function mustFollow(command: CommandRequest, earlier: CommandRequest | undefined): boolean {
  return command.namesUnconfirmed && earlier !== undefined && earlier.tick < command.tick;
}
