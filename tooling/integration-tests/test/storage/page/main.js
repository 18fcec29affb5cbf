import * as storage from '@tercio/core/storage';
import { storeConformance } from '@tercio/core/testing';
import { indexedDbStore } from '@tercio/persist-indexeddb';
import * as game from '../game.js';

const checks = storeConformance(() => indexedDbStore.bind(undefined, crypto.randomUUID()));
globalThis.tercio = { ...storage, ...game, indexedDbStore, checks };
