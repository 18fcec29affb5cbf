// Only `cluster` and `zone` load this file, and with it the drivers of NATS and PostgreSQL.
export { findInitdb, temporaryPostgres } from '@tercio/persist-postgres/testing';
export { natsBus, type NatsStatus } from '@tercio/pubsub/nats';
export { findNatsServer, temporaryNats } from '@tercio/pubsub/nats-server';
export * from '@tercio/zones';
export { postgresDirectory } from '@tercio/zones/postgres';
