import type { Clock } from '@tercio/core';
import { expect, MATCHMAKING_LIMITS } from './limits.js';

/** A tolerance that grows as a ticket waits. */
export interface Window {
  readonly start: number;
  readonly perSecond: number;
  readonly max: number;
}

export interface MatchmakerOptions {
  readonly clock: Clock;
  /** 2 unless given. */
  readonly teams?: number;
  /** 1 unless given. */
  readonly teamSize?: number;
  /** How far another player's mu may be from the searcher's. */
  readonly skill?: Partial<Window>;
  /** How much the match's slowest round trip may exceed the quickest that any of its players could have. */
  readonly latencyMs?: Partial<Window>;
  /** How long a ticket's preferences bind, unless it insists. 30,000 unless given. */
  readonly preferencesMs?: number;
  /** How long a ticket lasts after `join` or `status`. For ever unless given. */
  readonly expiryMs?: number;
  /** An update starts no search once it has made this many comparisons. 100,000 unless given. */
  readonly workPerUpdate?: number;
}

const SKILL: Window = { start: 1, perSecond: 0.25, max: Infinity };
const LATENCY_MS: Window = { start: 40, perSecond: 5, max: Infinity };

export const widthOf = ({ start, perSecond, max }: Window, waitedMs: number): number =>
  Math.min(max, start + (perSecond * waitedMs) / 1000);

function atLeast(least: number, name: string, value: number): number {
  expect(typeof value === 'number' && value >= least, `${name} to be at least ${least}`, value);
  return value;
}

function windowOf(name: string, usual: Window, given: Partial<Window> = {}): Window {
  const part = (key: keyof Window): number => atLeast(0, `${name}.${key}`, given[key] ?? usual[key]);
  expect(part('perSecond') < Infinity, `a finite ${name}.perSecond`, given.perSecond);
  return { start: part('start'), perSecond: part('perSecond'), max: part('max') };
}

export function settingsOf(options: MatchmakerOptions) {
  const { clock, teams = 2, teamSize = 1 } = options;
  const most = MATCHMAKING_LIMITS.playersPerMatch;
  expect(typeof clock?.nowMs === 'function', 'a clock, such as { nowMs: () => performance.now() }', clock);
  expect(Number.isInteger(teams) && teams >= 2, 'teams to be a whole number from 2', teams);
  expect(Number.isInteger(teamSize) && teamSize >= 1, 'teamSize to be a whole number from 1', teamSize);
  expect(teams * teamSize <= most, `at most ${most} players in a match`, teams * teamSize);
  return {
    clock,
    teams,
    teamSize,
    skill: windowOf('skill', SKILL, options.skill),
    latencyMs: windowOf('latencyMs', LATENCY_MS, options.latencyMs),
    preferencesMs: atLeast(0, 'preferencesMs', options.preferencesMs ?? 30_000),
    expiryMs: atLeast(1, 'expiryMs', options.expiryMs ?? Infinity),
    workPerUpdate: atLeast(1, 'workPerUpdate', options.workPerUpdate ?? 100_000),
  };
}
