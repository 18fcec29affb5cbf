import type { FaultPolicy } from '@tercio/core';
import { fingerprintClosure, MAX_PLAYER, POLICIES, readGreeting, serviceClosure } from '../hosting/handshake.js';
import { writeGreeting, type Fingerprints } from '../hosting/handshake.js';
import { NET_LIMITS } from '../limits.js';
import { ByteReader } from '../wire/bytes.js';
import type { Closure } from '../wire/packet.js';

/** A peer's first message. */
export interface PeerHello {
  readonly fingerprints: Fingerprints;
  readonly player: number;
  /** Ascending. The first one's fault policy is the session's. */
  readonly players: readonly number[];
  readonly onFault: FaultPolicy;
  readonly inputDelayTicks: number;
  readonly tick: number;
  readonly hash: string;
}

export function encodePeerHello(hello: PeerHello): Uint8Array {
  const writer = writeGreeting('peer', hello.fingerprints).whole(hello.player);
  writer.list(hello.players, (player) => writer.whole(player)).whole(POLICIES.indexOf(hello.onFault));
  return writer.whole(hello.inputDelayTicks).whole(hello.tick).text(hello.hash).finish();
}

/** The hello that came from the address of `player`, or why that peer and this one cannot play together. */
export function readPeerHello(bytes: Uint8Array, player: number, ours: PeerHello): PeerHello | Closure {
  const reader = new ByteReader(bytes);
  const { service, fingerprints } = readGreeting(reader);
  if (service !== 'peer') return serviceClosure('peer', service);
  const theirs: PeerHello = reader.end({
    fingerprints,
    player: reader.whole(MAX_PLAYER),
    players: reader.list(() => reader.whole(MAX_PLAYER), NET_LIMITS.peers),
    onFault: reader.choice(POLICIES),
    inputDelayTicks: reader.whole(NET_LIMITS.inputDelayTicks),
    tick: reader.whole(),
    hash: reader.text(),
  });
  const [first, second] = ours.player < player ? [ours, theirs] : [theirs, ours];
  const [a, b] = [first.fingerprints[first.onFault], second.fingerprints[first.onFault]];
  if (a !== b) return fingerprintClosure(a.slice(0, 64), b.slice(0, 64));
  const settings = (message: string): Closure => ({ reason: 'settings', message });
  if (theirs.player !== player) return settings(`The address of player ${player} answers as player ${theirs.player}.`);
  if (theirs.players.join() !== ours.players.join())
    return settings(
      `One peer expects the players ${first.players.join(', ')}, and another ${second.players.join(', ')}.`,
    );
  if (theirs.tick !== ours.tick || theirs.hash !== ours.hash)
    return settings(
      `Players ${first.player} and ${second.player} start from different states. Give both the same seed and rows.`,
    );
  return theirs;
}
