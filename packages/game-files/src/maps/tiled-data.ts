import { Decompress } from 'fzstd';
import { Inflate } from 'pako';
import { counted } from '../report.js';
import type { Item } from './tiled-item.js';

const GID_BYTES = 4;
export const MAX_GID = 0xffff_ffff;

function unpack(packed: Uint8Array, compression: string, most: number): Uint8Array {
  const bytes = new Uint8Array(most);
  let length = 0;
  function take(part: Uint8Array): void {
    if (length + part.length > most) throw new Error('it holds too many tiles');
    bytes.set(part, length);
    length += part.length;
  }
  if (compression === 'zstd') new Decompress(take).push(packed, true);
  else {
    const inflater = new Inflate();
    let status: number | undefined;
    inflater.onData = take;
    inflater.onEnd = (last) => void (status = last);
    inflater.push(packed, true);
    if (status !== 0) throw new Error(status === undefined ? 'it is cut short' : 'it is damaged');
  }
  return bytes.subarray(0, length);
}

function bytesOf(part: Item, compression: string, most: number): Uint8Array {
  const text = part.text('data');
  if (!['', 'zlib', 'gzip', 'zstd'].includes(compression))
    part.fail(`Expected the compression zlib, gzip or zstd, but got ${JSON.stringify(compression)}.`);
  try {
    const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    return compression === '' ? packed : unpack(packed, compression, most);
  } catch (error) {
    return part.fail(`Cannot unpack this ${compression || 'base64'} data: ${(error as Error).message}.`);
  }
}

/** The tiles of a layer, or of one of its chunks, row by row and with their flip bits. */
export function gidsOf(layer: Item, part: Item, count: number): ArrayLike<number> {
  const encoding = layer.text('encoding');
  const { data } = part.fields;
  const expect = (found: number): void => {
    if (found !== count) part.fail(`Expected ${counted(count, 'tile')} here, but got ${found}.`);
  };
  if (encoding === 'base64') {
    const bytes = bytesOf(part, layer.text('compression'), GID_BYTES * count);
    expect(bytes.length / GID_BYTES);
    const view = new DataView(bytes.buffer);
    return new Uint32Array(count).map((_, i) => view.getUint32(GID_BYTES * i, true));
  }
  if (encoding !== '' && encoding !== 'csv')
    layer.fail(`Expected the encoding csv or base64, but got ${JSON.stringify(encoding)}.`);
  const written: unknown[] = Array.isArray(data) ? data : part.text('data').trim().replace(/,$/, '').split(',');
  const gids = written.map((gid) => (typeof gid === 'string' && /^\s*\d+\s*$/.test(gid) ? Number(gid) : gid));
  const bad = gids.findIndex((gid) => typeof gid !== 'number' || gid >>> 0 !== gid);
  if (bad >= 0)
    part.fail(
      `Expected a tile's number for tile ${bad + 1}, but got ${JSON.stringify(String(written[bad]).trim().slice(0, 30))}.`,
    );
  expect(gids.length);
  return gids as number[];
}
