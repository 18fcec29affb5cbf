import { describe, expect, it } from 'vitest';
import { EventLedger } from '../src/rollback/event-ledger.js';

const HIT = { event: 'Hit', rows: {}, name: 'Hit at 10', timelessName: 'Hit' };

/** A ledger that has reported a hit in tick 10. */
function predicted() {
  const ledger = new EventLedger();
  function settle(confirmedTick: number): string[] {
    const reports: string[] = [];
    ledger.settle(confirmedTick, ({ status, id, first }) => reports.push(`${status} ${id}${first ? ' first' : ''}`));
    return reports;
  }
  ledger.add(10, [HIT]);
  expect(settle(5)).toEqual(['predicted 1 first']);
  return { ledger, settle };
}

describe('an event that is undone', () => {
  it('is the same event if another rollback brings it back', () => {
    const { ledger, settle } = predicted();
    ledger.rewind(6);
    expect(settle(6)).toEqual([]);
    ledger.rewind(7);
    ledger.add(10, [HIT]);
    expect([settle(7), settle(11)]).toEqual([[], ['confirmed 1']]);
  });

  it('is cancelled once, when its tick is confirmed', () => {
    const { ledger, settle } = predicted();
    ledger.rewind(6);
    expect([settle(10), settle(11), settle(12)]).toEqual([[], ['cancelled 1'], []]);
  });

  it('is cancelled at once if its game is given up', () => {
    const { ledger, settle } = predicted();
    ledger.abandon();
    ledger.add(2, [{ ...HIT, name: 'Hit at 2' }]);
    expect(settle(0)).toEqual(['cancelled 1', 'predicted 2 first']);
  });
});
