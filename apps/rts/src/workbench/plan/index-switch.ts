import type { Bench } from '../bench.js';
import { counted, fill, h, milliseconds } from '../dom.js';
import type { Comparison, Run } from '../worker/meter.js';

function verdict({ ticks, indexed, unindexed }: Comparison): Node[] {
  const bar = (label: string, { timeMs }: Run) => {
    const row = h('div', 'wb-bar', h('span', '', label), h('i'), h('b', '', milliseconds(timeMs)));
    row.style.setProperty('--share', String(timeMs / Math.max(indexed.timeMs, unindexed.timeMs)));
    return row;
  };
  const ratio = unindexed.timeMs / indexed.timeMs;
  const gain =
    ratio < 1.5
      ? 'With so few rows indices buy little: try a battle of thousands.'
      : `Indices make it ${ratio.toFixed(1)} times as fast.`;
  const hashes =
    indexed.hash === unindexed.hash
      ? ['Both ways end in the same state, ', h('code', '', indexed.hash), '.']
      : [h('b', 'wb-bad', `The states differ, ${indexed.hash} and ${unindexed.hash}, which is a fault in Tercio.`)];
  const sentence = h('p', '', `A tick's time, from ${counted(ticks, 'tick')} run both ways. ${gain} `, ...hashes);
  return [bar('With indices', indexed), bar('Without', unindexed), sentence];
}

/** Turns the battle's indices off, and shows what they buy. */
export function indexSwitch({ client, soloOnly }: Bench) {
  const input = h('input', { type: 'checkbox', role: 'switch', checked: true });
  const title = 'An index finds nearby rows without looking at them all. Turn them off to see what that saves';
  const control = h('label', { className: 'wb-switch', title }, input, 'Indices');
  const result = h('div', { className: 'wb-verdict', role: 'status', ariaLabel: 'What indices buy' });
  let isBusy = false;
  soloOnly('It would slow the other player down.', input);

  const object = (reason: string): void => fill(result, h('p', 'wb-warning', `The indices stay on. ${reason}`));

  async function turn(isOn: boolean): Promise<void> {
    isBusy = true;
    fill(result, !isOn && h('p', 'wb-dim', 'Running a few ticks both ways…'));
    try {
      if (isOn) await client.workbench.turnIndicesOn();
      else {
        const comparison = await client.workbench.turnIndicesOff();
        if (!input.checked) fill(result, ...verdict(comparison));
      }
    } catch (error) {
      input.checked = true;
      object((error as Error).message);
    }
    isBusy = false;
  }
  input.onchange = () => void turn(input.checked);

  return {
    control,
    result,
    /** The worker turns them on again by itself when ticks grow too long. */
    follow({ isOff, objection }: { readonly isOff: boolean; readonly objection?: string }): void {
      if (isBusy || isOff || input.checked || !objection) return;
      input.checked = true;
      object(objection);
    },
    reset(): void {
      fill(result);
      if (!input.checked) void turn((input.checked = true));
    },
  };
}
