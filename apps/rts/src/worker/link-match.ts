import { peerSession, type relayRoom } from '../composition/simulation.js';
import type { Beginning } from './games.js';
import { CLOCK, MatchPlay, type Report, type Venue } from './match.js';

const WAITING = 'Waiting for the other player to open the link. A link is good for one match.';
const OTHER_GAME = 'The other player has another version of the game. Both reload the page, and share a new link.';
const DIFFERENCES: readonly string[] = ['fingerprint', 'settings', 'version'];

/** A rollback match between two pages. The broker carries it, since a worker has no WebRTC. */
export class LinkMatch extends MatchPlay {
  constructor(venue: Venue, { world, game }: Beginning, link: string) {
    super(venue, world, game, { kind: 'link', phase: 'waiting', message: WAITING, link });
  }

  async meet(enter: typeof relayRoom, broker: string, name: string): Promise<void> {
    const { signal } = this.closing;
    try {
      const room = await enter(broker, { room: name, signal });
      if (signal.aborted) return room.close();
      signal.addEventListener('abort', room.close);
      this.session = peerSession(this.world, { ...room, clock: CLOCK });
      this.venue.wake();
    } catch (error) {
      if (!signal.aborted) this.stop((error as Error).message);
    }
  }

  protected heed(report: Report): void {
    switch (report.kind) {
      case 'interrupted':
        return this.tell('interrupted', 'The other player has gone quiet…');
      case 'resumed':
        return this.tell('playing');
      // The battle goes on, so that the game's own `Leave` decides it.
      case 'left':
        return this.tell(
          'ended',
          report.reason === 'timeout' ? 'The other player no longer answers.' : 'The other player has left.',
        );
      case 'desync':
        return this.stop(`The two games have come apart. ${report.message}`);
      case 'ended':
        return this.stop(DIFFERENCES.includes(report.reason) ? OTHER_GAME : report.message);
    }
  }
}
