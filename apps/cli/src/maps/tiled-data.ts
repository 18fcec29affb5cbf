import zlib from 'node:zlib';
import { Decompress } from 'fzstd';
import { counted } from '../report.js';
import type { Item } from './tiled-item.js';

const GID_BYTES = 4;
export const MAX_GID = 0xffff_ffff;

function unzstd(packed: Buffer, most: number): Buffer {
  const parts: Uint8Array[] = [];
  let length = 0;
  new Decompress((part) => {
    if ((length += part.length) > most) throw new Error('it holds too many tiles');
    parts.push(part.slice());
  }).push(packed, true);
  return Buffer.concat(parts);
}

function bytesOf(part: Item, compression: string, most: number): Buffer {
  const packed = Buffer.from(part.text('data'), 'base64');
  if (compression === '') return packed;
  if (!['zlib', 'gzip', 'zstd'].includes(compression))
    part.fail(`Expected the compression zlib, gzip or zstd, but got ${JSON.stringify(compression)}.`);
  try {
    return compression === 'zstd' ? unzstd(packed, most) : zlib.unzipSync(packed, { maxOutputLength: most });
  } catch (error) {
    const isLong = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    return part.fail(
      `Cannot unpack this ${compression} data: ${isLong ? 'it holds too many tiles' : (error as Error).message}.`,
    );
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
    return new Uint32Array(count).map((_, i) => bytes.readUInt32LE(GID_BYTES * i));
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
