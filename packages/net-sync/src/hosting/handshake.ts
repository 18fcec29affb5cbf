import type { DataRecord, FaultPolicy } from '@tercio/core';
import { ByteReader, ByteWriter, Violation } from '../wire/bytes.js';
import { readRecord, writeRecord } from '../wire/commands.js';
import type { Closure } from '../wire/packet.js';

/** In the order of their codes. `log` is a sequencer, or a peer that spectators watch. */
const SERVICES = ['peer', 'log', 'authoritative', 'owned'] as const;
export type Service = (typeof SERVICES)[number];

export const POLICIES = ['stop', 'keep'] as const;

/** A game's fingerprint under each fault policy, since a client takes the session's. */
export type Fingerprints = Readonly<Record<FaultPolicy, string>>;

/** What a server needs to know of a game. It is plain data, and a world has the first two as they are. */
export interface GameDescription {
  readonly fingerprint: string;
  readonly onFault: FaultPolicy;
  readonly tickrate: number;
}

/** A client's first message. */
export interface Hello {
  readonly fingerprints: Fingerprints;
  /** The client's secret. Whoever shows it again gets the same seat. */
  readonly token: string;
  /** Tells one run of a client from another with the same token. */
  readonly run: string;
  readonly spectator: boolean;
  readonly credentials: string;
  readonly joinArgs: DataRecord;
}

/** A server's first message. */
export interface Welcome {
  /** 0 for a spectator. */
  readonly player: number;
  readonly onFault: FaultPolicy;
  /** Whether the seat was this player's before. */
  readonly returning: boolean;
}

export const MAX_PLAYER = 0x7fff_ffff;

/** Every hello starts with the service that it wants and the game that it has. */
export function writeGreeting(service: Service, { stop, keep }: Fingerprints): ByteWriter {
  return new ByteWriter().whole(SERVICES.indexOf(service)).text(stop).text(keep);
}

export function readGreeting(reader: ByteReader): { service: Service; fingerprints: Fingerprints } {
  return { service: reader.choice(SERVICES), fingerprints: { stop: reader.text(), keep: reader.text() } };
}

export function serviceClosure(offered: Service, wanted: Service): Closure {
  const names = {
    peer: 'a peer session',
    log: 'a sequencer or a game to watch',
    authoritative: 'an authoritative server',
    owned: 'a relay of owned rows',
  };
  return { reason: 'settings', message: `A client looked for ${names[wanted]}, but found ${names[offered]}.` };
}

export function fingerprintClosure(session: string, joiner: string): Closure {
  const message = `The session's game has the fingerprint ${session}, but the joiner's has ${joiner}. Both need the same scripts and plugins.`;
  return { reason: 'fingerprint', message };
}

export function encodeHello(service: Service, hello: Hello): Uint8Array {
  const writer = writeGreeting(service, hello.fingerprints).text(hello.token).text(hello.run);
  return writeRecord(writer.whole(Number(hello.spectator)).text(hello.credentials), hello.joinArgs).finish();
}

/** The rest of a hello, after its greeting. */
export function readHello(reader: ByteReader, fingerprints: Fingerprints): Hello {
  const [token, run, spectator] = [reader.text(), reader.text(), reader.choice([false, true])];
  if (token === '') throw new Violation('A hello has no token.');
  return reader.end({ fingerprints, token, run, spectator, credentials: reader.text(), joinArgs: readRecord(reader) });
}

export function encodeWelcome({ player, onFault, returning }: Welcome): Uint8Array {
  return new ByteWriter().whole(player).whole(POLICIES.indexOf(onFault)).whole(Number(returning)).finish();
}

export function decodeWelcome(bytes: Uint8Array): Welcome {
  const reader = new ByteReader(bytes);
  return reader.end({
    player: reader.whole(MAX_PLAYER),
    onFault: reader.choice(POLICIES),
    returning: reader.choice([false, true]),
  });
}
