import { matchRows, NAME_LANE, OWN_LANE, pickRows, sameBlob } from './sight.js';
import type { ClassLayout, OwnTable, SightTable } from './sight.js';

interface Moments {
  /** The sights on either side of the moment that is shown, and how far it is from the first to the second. */
  readonly earlier: SightTable;
  readonly later: SightTable;
  readonly share: number;
  /** The newest sight, and the prediction that was made from it. */
  readonly latest: SightTable;
  readonly predicted: SightTable;
}

const isOwn = ({ lanes }: SightTable, row: number): boolean => row >= 0 && lanes[OWN_LANE]![row]! > 0;

function interpolate(table: OwnTable, { fields, forms }: ClassLayout, { later, share }: Moments): void {
  const laterRows = matchRows(table.keys, later.keys);
  const moving = fields.filter(({ type }) => !('element' in type)).flatMap(({ lanes }) => lanes);
  for (const place of moving.filter((lane) => forms[lane]!.startsWith('float'))) {
    const [lane, ends] = [table.lanes[place]!, later.lanes[place]!];
    laterRows.forEach((end, row) => end >= 0 && (lane[row]! += (ends[end]! - lane[row]!) * share));
  }
}

/** What the player's own commands have set in others' rows shows at once. */
function overlay(table: OwnTable, { fields }: ClassLayout, { latest, predicted }: Moments): void {
  const [olds, news] = [matchRows(table.keys, latest.keys), matchRows(table.keys, predicted.keys)];
  for (const { lanes, blob } of fields) {
    news.forEach((now, row) => {
      const old = olds[row]!;
      if (now < 0 || old < 0) return;
      if (lanes.some((lane) => predicted.lanes[lane]![now] !== latest.lanes[lane]![old]))
        for (const lane of lanes) table.lanes[lane]![row] = predicted.lanes[lane]![now]!;
      if (blob !== undefined && !sameBlob(predicted.blobs[blob]![now]!, latest.blobs[blob]![old]!))
        table.blobs[blob]![row] = predicted.blobs[blob]![now]!;
    });
  }
}

/**
 * One class as it should be drawn: the player's own rows as predicted, and the rest a little in the past. Another's row
 * that the player caused has been shown since it was predicted, so it stays until the past has it.
 */
export function pictureOf(layout: ClassLayout, moments: Moments): SightTable {
  const { earlier, latest, predicted } = moments;
  const others = pickRows([...earlier.keys.keys()], earlier);
  interpolate(others, layout, moments);
  overlay(others, layout, moments);
  const picks = new Map<number, number>();
  earlier.keys.forEach((key, row) => isOwn(earlier, row) || picks.set(key, ~row));
  const earlierRows = matchRows(predicted.keys, earlier.keys);
  matchRows(predicted.keys, latest.keys).forEach((old, row) => {
    const isAwaited = old < 0 || (earlierRows[row]! < 0 && latest.lanes[NAME_LANE]![old]! > 0);
    if (isAwaited || isOwn(latest, old) || isOwn(earlier, earlierRows[row]!)) picks.set(predicted.keys[row]!, row);
  });
  const keys = Float64Array.from(picks.keys()).sort();
  return pickRows(
    Array.from(keys, (key) => picks.get(key)!),
    predicted,
    others,
  );
}
