import type { GameEvent, Snapshot, World } from '@tercio/core';
import type { Transport } from '@tercio/core/network';
import { authoritativeClient, peerSession, sequencerClient } from '@tercio/net-sync';
import type { ClientEvent, PeerEvent, Session } from '@tercio/net-sync';
import { delayed } from '@tercio/net-sync/simulated';
import { webRtcRoom } from '@tercio/net-sync/webrtc';
import { relayRoom, webSocketClient } from '@tercio/net-sync/websocket';
import type { Duel, Ports } from './types.js';

export const MODES = ['webrtc', 'relay', 'sequencer', 'authoritative'] as const;
export type Mode = (typeof MODES)[number];
export type Report = PeerEvent<GameEvent<Duel>> | ClientEvent<GameEvent<Duel>>;

export interface Connection {
  readonly session: Session<Duel, Report>;
  /** Set `addedMs` to lengthen the round trip. */
  readonly line: { addedMs: number };
  picture(): Snapshot;
}

const clock = { nowMs: () => performance.now() };
/** Enough for both players' sliders at their ends. */
const PREDICTION_TICKS = 60;

/** All that differs between the kinds of session. For peers, it waits until the other has come. */
export async function connect(world: World<Duel>, mode: Mode): Promise<Connection> {
  const ports = (await (await fetch('/ports.json')).json()) as Ports;
  const urlOf = (name: keyof Ports): string => `ws://${location.hostname}:${ports[name]}`;
  const over = (transport: Transport) => ({
    transport: delayed(transport, clock),
    clock,
    predictionTicks: PREDICTION_TICKS,
  });
  const picture = (): Snapshot => world.peek();

  if (mode === 'webrtc' || mode === 'relay') {
    const room = await (mode === 'webrtc' ? webRtcRoom : relayRoom)(urlOf('broker'), { room: `duel ${mode}` });
    const options = { ...room, ...over(room.transport) };
    addEventListener('pagehide', room.close);
    return { session: peerSession(world, options), line: options.transport, picture };
  }
  const options = over(webSocketClient(urlOf(mode)));
  const viewer = mode === 'authoritative' ? authoritativeClient(world, options) : undefined;
  const session = viewer ?? sequencerClient(world, options);
  addEventListener('pagehide', () => {
    options.transport.addedMs = 0;
    session.close();
  });
  return { session, line: options.transport, picture: viewer ? () => viewer.picture() : picture };
}
