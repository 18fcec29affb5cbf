export type { Branches, Game, ManyOf, RowOf } from './game-api.js';
export { defineFunction } from './functions.js';
export { defineGame } from './game.js';
export type { Schema, TypesOf } from './schema-types.js';
export type {
  Bool,
  Column,
  Input,
  Int,
  ListOf,
  Many,
  Num,
  Numeric,
  Row,
  SetOf,
  Value,
  Vec2,
  Vec3,
} from './value-types.js';
