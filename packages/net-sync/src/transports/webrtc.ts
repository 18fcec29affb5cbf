import type { Address, Transport } from '@tercio/core/network';
import { NET_LIMITS } from '../limits.js';
import { between } from '../options.js';
import { Inbox } from './inbox.js';
import { enterRoom, roomOf, type Guest, type Room, type RoomOptions } from './room.js';

export type { Room, RoomOptions };

export interface WebRtcOptions extends RoomOptions {
  /** STUN and TURN servers. The default is none, which is enough on one machine or one local network. */
  readonly iceServers?: RTCIceServer[];
  /** How long the channels may take to open once the room is full. The default is 20,000. */
  readonly connectMs?: number;
}

interface Signal {
  readonly description?: RTCSessionDescriptionInit | null;
  readonly candidate?: RTCIceCandidateInit | null;
}

/** One connection, with a channel that neither orders nor repeats, so that a lost packet holds up no other. */
class Line {
  readonly channel: RTCDataChannel;
  private readonly connection: RTCPeerConnection;
  private readonly signal: (signal: Signal) => void;
  private readonly onClose: () => void;
  private isClosed = false;

  constructor(iceServers: RTCIceServer[], signal: (signal: Signal) => void, onClose: () => void) {
    const connection = (this.connection = new RTCPeerConnection({ iceServers }));
    this.signal = signal;
    this.onClose = onClose;
    this.channel = connection.createDataChannel('tercio', {
      negotiated: true,
      id: 0,
      ordered: false,
      maxRetransmits: 0,
    });
    this.channel.binaryType = 'arraybuffer';
    this.channel.onclose = () => this.close();
    connection.onicecandidate = ({ candidate }) => candidate && signal({ candidate });
    connection.onconnectionstatechange = () => connection.connectionState === 'failed' && this.close();
  }

  /** Sends an offer or, after one has been heard, the answer. */
  async describe(): Promise<void> {
    await this.connection.setLocalDescription();
    this.signal({ description: this.connection.localDescription });
  }

  async hear(bytes: Uint8Array): Promise<void> {
    const { description, candidate } = JSON.parse(new TextDecoder().decode(bytes)) as Signal;
    if (candidate) await this.connection.addIceCandidate(candidate);
    if (description) await this.connection.setRemoteDescription(description);
    if (description?.type === 'offer') await this.describe();
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.connection.close();
    this.onClose();
  }
}

/** Meets peers at a `broker`, and opens a data channel to each. After that, the game does not need the broker. */
export async function webRtcRoom(url: string, options: WebRtcOptions): Promise<Room> {
  const { iceServers = [] } = options;
  const connectMs = between('connectMs', options.connectMs ?? 20_000, 1, 2 ** 31 - 1);
  const inbox = new Inbox();
  const lines = new Map<Address, Line>();
  let needed: number[] = [];
  let check = (): void => {};

  function open(guest: Guest, number: number): Line {
    const from = String(number);
    const signal = (message: Signal): void => guest.send(number, new TextEncoder().encode(JSON.stringify(message)));
    const line = new Line(iceServers, signal, () => {
      lines.delete(from);
      inbox.add({ kind: 'closed', from });
      check();
    });
    line.channel.onopen = () => check();
    line.channel.onmessage = ({ data }) =>
      data instanceof ArrayBuffer && inbox.add({ kind: 'message', from, bytes: new Uint8Array(data) });
    lines.set(from, line);
    return line;
  }

  const guest = await enterRoom(WebSocket, url, options, (own) => {
    const players = Array.from({ length: own.players }, (_, i) => i + 1);
    needed = own.number > own.players ? [1] : players.filter((number) => number !== own.number);
    for (const number of needed) {
      const line = open(own, number);
      // Of two guests, the one who came later makes the offer.
      if (number < own.number) line.describe().catch(() => line.close());
    }
    return {
      message(from, bytes) {
        const line = lines.get(String(from)) ?? (own.number === 1 && from > own.players ? open(own, from) : undefined);
        line?.hear(bytes).catch(() => line.close());
      },
      left(number) {
        for (const [address, line] of lines)
          if (line.channel.readyState === 'connecting' && (!number || address === String(number))) line.close();
      },
    };
  });

  function close(): void {
    guest.close();
    for (const line of lines.values()) line.close();
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      const stateOf = (number: number) => lines.get(String(number))?.channel.readyState;
      const unopened = (): number[] => needed.filter((number) => stateOf(number) !== 'open');
      const advice = 'Between networks, give iceServers, or use relayRoom.';
      const fail = (): void => reject(new Error(`No channel opened to player ${unopened().join(', ')}. ${advice}`));
      timer = setTimeout(fail, connectMs);
      check = () => (unopened().length === 0 ? resolve() : needed.some((number) => !stateOf(number)) && fail());
      options.signal?.addEventListener('abort', () => reject(options.signal!.reason), { once: true });
      check();
    });
  } catch (error) {
    close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  const transport: Transport = {
    send(to, bytes) {
      const channel = lines.get(to)?.channel;
      if (channel?.readyState === 'open' && channel.bufferedAmount < NET_LIMITS.outboxBytes)
        channel.send(bytes as Uint8Array<ArrayBuffer>);
    },
    receive: () => inbox.take(),
  };
  return roomOf(guest, transport, close);
}
