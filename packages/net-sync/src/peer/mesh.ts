import type { Address, Arrival, Transport } from '@tercio/core/network';
import type { PeerEvent } from '../events.js';
import type { Game, Saved } from '../game/game.js';
import { MAX_PLAYER } from '../hosting/handshake.js';
import { NET_LIMITS } from '../limits.js';
import { closureFor, closureIn, Link, sendClose } from '../link/link.js';
import { ByteReader, ByteWriter, Violation } from '../wire/bytes.js';
import { CLOSE_REASONS, decodePacket, versionClosure, type CloseReason, type Closure } from '../wire/packet.js';
import { Audit, audited, DIGEST_BYTES, type Audited } from './audit.js';
import { encodePeerHello, readPeerHello, type PeerHello } from './hello.js';
import { Inputs } from './inputs.js';

/** After the hello. `turn` is new commands and hashes; `gone` is who has been given up, with their last commands. */
const KINDS = ['turn', 'gone'] as const;
/** How far an honest peer's commands can be ahead of ours, or of its own hashes. */
const MAX_LEAD_TICKS = NET_LIMITS.predictionTicks + NET_LIMITS.inputDelayTicks + 2;
const MAX_MESSAGE_BYTES = 16 * NET_LIMITS.commandBytes;
const INTERRUPTED_MS = 750;
const RETELL_MS = 50;
const ATTEMPT = 1;
/** A peer that closes for one of these has gone. Any other reason says that it has given us up. */
const PARTINGS: readonly CloseReason[] = ['left', 'fault', 'version', 'fingerprint', 'settings'];

interface Remote {
  readonly player: number;
  readonly link: Link;
  readonly inputs: Inputs;
  readonly audit: Audit;
  hello?: PeerHello;
  greetedAtMs: number;
  /** How many ticks we are ahead of it, smoothed. */
  leadTicks: number;
  /** The players whom its last `gone` named. */
  goneList: string;
  isInterrupted: boolean;
  gone?: Closure;
  toldAtMs: number;
}

interface MeshOptions {
  readonly transport: Transport;
  readonly peers: ReadonlyMap<number, Address>;
  readonly timeoutMs: number;
  readonly giveUpMs: number;
  report(event: PeerEvent): void;
  end(closure: Closure): void;
}

/**
 * The links to the other peers. When one is given up, the rest tell one another what they have of its commands, and
 * nobody confirms a tick past those until all have named the same peers as gone. So all end its commands at one tick,
 * even if another goes meanwhile.
 */
export class Mesh {
  readonly own: Inputs;
  /** Every player's, by sender. */
  readonly inputs: readonly Inputs[];
  private readonly game: Game;
  private readonly hello: PeerHello;
  private readonly options: MeshOptions;
  private readonly remotes: readonly Remote[];
  private readonly history = new Map<number, Audited>();
  private unsentDigests: number[] = [];
  private sentTick: number;
  private confirmedTick: number;
  private toldGoneList = '';

  constructor(game: Game, hello: PeerHello, options: MeshOptions) {
    this.game = game;
    this.hello = hello;
    this.options = options;
    this.sentTick = this.confirmedTick = hello.tick;
    this.inputs = hello.players.map((player) => new Inputs(player, hello.tick, game.tickrate));
    this.own = this.inputs.find(({ player }) => player === hello.player)!;
    this.remotes = this.inputs
      .filter((inputs) => inputs !== this.own)
      .map((inputs) => {
        const { player } = inputs;
        const link = new Link(options.transport, options.peers.get(player)!, ATTEMPT);
        link.allow('main', MAX_MESSAGE_BYTES);
        link.send('main', encodePeerHello(hello));
        const audit = new Audit(player, game, link, options.report);
        const fresh = { greetedAtMs: Infinity, leadTicks: 0, goneList: '', isInterrupted: false, toldAtMs: -Infinity };
        return { player, link, inputs, audit, ...fresh };
      });
  }

  get links(): Link[] {
    return this.remotes.map(({ link }) => link);
  }

  /** The session's settings, once every peer has said hello or is gone. */
  get agreed(): PeerHello | undefined {
    if (this.live.some(({ hello }) => !hello)) return undefined;
    return this.remotes.find(({ player }) => player === this.hello.players[0])?.hello ?? this.hello;
  }

  /** The first tick for which some other player's commands are unknown. */
  get finalTick(): number {
    return Math.min(...this.remotes.map(({ inputs }) => inputs.finalTick));
  }

  get leadTicks(): number {
    const { live } = this;
    return live.reduce((total, { leadTicks }) => total + leadTicks / live.length, 0);
  }

  private get live(): Remote[] {
    return this.remotes.filter(({ gone }) => !gone);
  }

  /** Returns false if the arrival is from no peer. */
  receive(arrival: Arrival, nowMs: number): boolean {
    const remote = this.remotes.find(({ link }) => link.address === arrival.from);
    if (!remote) return false;
    if (remote.gone) this.retell(remote, nowMs);
    else if (arrival.kind === 'message') this.distrusting(remote, () => this.read(remote, arrival.bytes, nowMs));
    else if (remote.hello) this.giveUp(remote, { reason: 'reset', message: 'The connection was lost.' });
    return true;
  }

  confirmed(saved: Saved): void {
    this.confirmedTick = saved.tick;
    if (this.live.length === 0) return;
    const state = audited(saved);
    this.history.set(saved.tick, state);
    this.unsentDigests.push(state.digest);
  }

  /** Tells the others who is gone, and ends the commands of those on whom all agree. */
  settleDepartures(): void {
    const gone = this.remotes.filter((remote) => remote.gone);
    const goneList = gone.map(({ player }) => player).join();
    const { live } = this;
    if (goneList !== this.toldGoneList) for (const remote of live) remote.link.send('main', encodeGone(gone, remote));
    this.toldGoneList = goneList;
    if (live.some((remote) => remote.goneList !== goneList)) return;
    for (const { player, inputs, gone: closure } of gone) {
      if (inputs.finalTick === Infinity) continue;
      inputs.finish();
      this.options.report({ kind: 'left', player, tick: inputs.end, ...closure! });
    }
  }

  flush(nowMs: number): void {
    const hasNews = this.own.end > this.sentTick || this.unsentDigests.length > 0;
    for (const remote of this.live) {
      if (hasNews) remote.link.send('main', this.encodeTurn(remote));
      this.distrusting(remote, () => remote.audit.compare(this.history));
      if (remote.gone) continue;
      remote.link.flush(nowMs);
      this.watch(remote, nowMs);
    }
    this.sentTick = this.own.end;
    this.unsentDigests = [];
    const neededTick = Math.min(this.confirmedTick, ...this.live.map(({ audit }) => audit.comparedTick));
    for (const tick of this.history.keys()) if (tick <= neededTick) this.history.delete(tick);
    for (const inputs of this.inputs) inputs.forget(neededTick);
  }

  close(closure: Closure): void {
    for (const { link, audit } of this.live) {
      audit.conclude();
      link.close(closure);
    }
  }

  private read(remote: Remote, bytes: Uint8Array, nowMs: number): void {
    const packet = decodePacket(bytes);
    if (typeof packet === 'number') return this.giveUp(remote, versionClosure(packet));
    const closure = closureIn(packet);
    if (closure) return PARTINGS.includes(closure.reason) ? this.giveUp(remote, closure) : this.options.end(closure);
    for (const { channel, bytes: message } of remote.link.accept(packet, bytes.length, nowMs)) {
      if (remote.gone || channel === 'loose') continue;
      if (channel === 'bulk') remote.audit.hearState(message);
      else if (remote.hello) {
        const reader = new ByteReader(message);
        reader.end(reader.choice(KINDS) === 'turn' ? this.readTurn(remote, reader) : this.readGone(remote, reader));
      } else {
        const hello = readPeerHello(message, remote.player, this.hello);
        if ('reason' in hello) this.giveUp(remote, hello);
        else [remote.hello, remote.greetedAtMs] = [hello, nowMs];
      }
    }
  }

  /** How far we seem ahead of a peer. It includes the way from there, as the peer's own figure does the way back. */
  private seemingLead({ inputs, hello }: Remote): number {
    return this.game.tick - Math.max(this.hello.tick, inputs.end - (hello?.inputDelayTicks ?? 0));
  }

  private encodeTurn(remote: Remote): Uint8Array {
    const writer = new ByteWriter().whole(KINDS.indexOf('turn'));
    this.own.write(writer, this.sentTick);
    writer.list(this.unsentDigests, (digest) => writer.fixed(digest, DIGEST_BYTES));
    return writer.signed(this.seemingLead(remote)).finish();
  }

  private readTurn(remote: Remote, reader: ByteReader): void {
    const { inputs, audit } = remote;
    inputs.read(reader, inputs.end, this.own.end + MAX_LEAD_TICKS);
    for (const digest of reader.list(() => reader.fixed(DIGEST_BYTES), 2 * MAX_LEAD_TICKS)) audit.hear(digest);
    if (audit.heardTick > Math.min(this.own.end, inputs.end) || inputs.end - audit.heardTick > MAX_LEAD_TICKS)
      throw new Violation("A peer's hashes are out of step with its commands.");
    const theirLead = Math.max(-MAX_LEAD_TICKS, Math.min(MAX_LEAD_TICKS, reader.signed()));
    remote.leadTicks += ((this.seemingLead(remote) - theirLead) / 2 - remote.leadTicks) / 8;
  }

  private readGone(reporter: Remote, reader: ByteReader): void {
    const players = reader.list(() => {
      const [player, reason] = [reader.whole(MAX_PLAYER), reader.choice(CLOSE_REASONS)];
      const remote = this.remotes.find((other) => other.player === player && other !== reporter);
      if (!remote) throw new Violation(`A peer gave up player ${player}, who is no third player.`);
      remote.inputs.read(reader, reader.whole(), this.own.end + MAX_LEAD_TICKS);
      this.giveUp(remote, { reason, message: `Player ${reporter.player} gave up player ${player}.` });
      return player;
    }, NET_LIMITS.peers);
    reporter.goneList = players.join();
  }

  private watch(remote: Remote, nowMs: number): void {
    const { timeoutMs, giveUpMs, report } = this.options;
    const { player, link, hello, greetedAtMs } = remote;
    // A peer that has only just started has had no time to acknowledge what was sent long before.
    const failure = link.failure(nowMs - greetedAtMs > timeoutMs ? timeoutMs : giveUpMs);
    if (failure) return this.giveUp(remote, failure);
    const isInterrupted = hello !== undefined && Math.min(link.troubleMs, nowMs - greetedAtMs) > INTERRUPTED_MS;
    if (isInterrupted !== remote.isInterrupted) report({ kind: isInterrupted ? 'interrupted' : 'resumed', player });
    remote.isInterrupted = isInterrupted;
  }

  private distrusting(remote: Remote, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.giveUp(remote, closureFor(error));
    }
  }

  private giveUp(remote: Remote, closure: Closure): void {
    if (remote.gone) return;
    remote.gone = closure;
    remote.audit.conclude();
    remote.link.close(closure);
    // With nobody to play, or without the player whose settings are the session's, there is no game to begin.
    const wasNeeded =
      remote.player === this.hello.players[0] || this.remotes.every(({ gone, hello }) => gone && !hello);
    if (!remote.hello && wasNeeded) this.options.end(closure);
  }

  private retell(remote: Remote, nowMs: number): void {
    if (nowMs - remote.toldAtMs < RETELL_MS || remote.gone!.reason === 'left') return;
    remote.toldAtMs = nowMs;
    sendClose(this.options.transport, remote.link.address, ATTEMPT, remote.gone!);
  }
}

function encodeGone(gone: readonly Remote[], receiver: Remote): Uint8Array {
  const writer = new ByteWriter().whole(KINDS.indexOf('gone'));
  writer.list(gone, ({ player, inputs, gone: closure }) => {
    const fromTick = Math.min(inputs.end, receiver.audit.heardTick);
    inputs.write(writer.whole(player).whole(CLOSE_REASONS.indexOf(closure!.reason)).whole(fromTick), fromTick);
  });
  return writer.finish();
}
