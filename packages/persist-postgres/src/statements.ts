import type { Write } from '@tercio/core/storage';

// Each call of the store is one statement, so it takes one round trip and holds no lock while the game's thread is busy.

/** The version of the tables. docs/persistence.md describes them. */
export const TABLES_VERSION = 1;

/** EXTERNAL turns off compression, which is slower than the disk. */
export const CREATE_TABLES = `
  CREATE TABLE tercio_format (version integer NOT NULL);
  INSERT INTO tercio_format VALUES (${TABLES_VERSION});
  CREATE TABLE tercio_slots (name text COLLATE "C" PRIMARY KEY, writer text, revision bigint NOT NULL);
  CREATE TABLE tercio_records (
    slot text COLLATE "C" NOT NULL REFERENCES tercio_slots ON DELETE CASCADE,
    kind text COLLATE "C" NOT NULL,
    position bigint NOT NULL,
    part integer NOT NULL,
    bytes bytea NOT NULL,
    PRIMARY KEY (slot, kind, position, part)
  );
  ALTER TABLE tercio_records ALTER bytes SET STORAGE EXTERNAL`;

/** Two sessions that create one table at once collide, even with IF NOT EXISTS. The key is "tercio" in ASCII. */
export const LOCK_FOR_CREATION = `SELECT pg_advisory_xact_lock(x'74657263696f'::bigint)`;

export const FIND_TABLES = `SELECT FROM pg_class WHERE relname = 'tercio_format' AND pg_table_is_visible(oid)`;

/** For one transaction. A table is made in the first schema of the search path, but would be dropped from any. */
export const ONLY_CURRENT_SCHEMA = `SELECT set_config('search_path', quote_ident(current_schema()), true)`;

export const READ = `
  SELECT position::float8, part, bytes FROM tercio_records r
  WHERE slot = $1 AND kind = $2 AND (position, part) >= ($3, $4) ORDER BY r.position, part LIMIT $5`;

export const CLAIM = `
  INSERT INTO tercio_slots VALUES ($1, $2, 0) ON CONFLICT (name) DO UPDATE SET writer = $2, revision = 0`;

export const COPY = `
  WITH source AS (SELECT FROM tercio_slots WHERE name = $1),
  target AS (INSERT INTO tercio_slots SELECT $2, NULL, 0 FROM source ON CONFLICT DO NOTHING RETURNING name),
  copied AS (
    INSERT INTO tercio_records SELECT target.name, kind, position, part, bytes FROM target, tercio_records WHERE slot = $1
  )
  SELECT EXISTS (SELECT FROM target) AS "isCopied" FROM source`;

/** It returns a row only if the writer still has the slot, and otherwise changes nothing. */
export function writeStatement(slot: string, { writer, base, revision, put, drop }: Write) {
  const values: unknown[] = [slot, writer, base, revision];
  const value = (given: unknown): string => `$${values.push(given)}`;
  const steps = [
    'fence AS (UPDATE tercio_slots SET revision = $4 WHERE name = $1 AND writer = $2 AND revision >= $3 AND revision < $4 RETURNING name)',
    ...drop.map(
      ({ kind, from, to }, i) => `drop${i} AS (
        DELETE FROM tercio_records WHERE EXISTS (SELECT FROM fence)
        AND slot = $1 AND kind = ${value(kind)} AND position >= ${value(from)} AND position < ${value(to)})`,
    ),
    ...put.map(
      ({ kind, position, part, bytes }, i) => `put${i} AS (
        INSERT INTO tercio_records SELECT name, ${[kind, position, part, bytes].map(value).join(', ')} FROM fence
        ON CONFLICT (slot, kind, position, part) DO UPDATE SET bytes = excluded.bytes)`,
    ),
  ];
  return { sql: `WITH ${steps.join(', ')} SELECT FROM fence`, values };
}
