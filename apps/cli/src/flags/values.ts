// Readers of flags' values.
import { InvalidArgumentError } from 'commander';
import { grouped } from '../report.js';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${grouped(most)}, in plain digits.`);
  };
}

export function cellNumber(text: string): number {
  if (/^-?\d{1,9}$/.test(text.trim())) return Number(text) + 0;
  throw new InvalidArgumentError("Expected a cell's column or row: a whole number of up to nine digits.");
}

export function distance(most: number): (text: string) => number {
  return (text) => {
    const value = /^(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : NaN;
    if (value <= most) return value;
    throw new InvalidArgumentError(`Expected a number from 0 to ${most}, such as 0.5.`);
  };
}

export const repeated = (value: string, before: readonly string[] = []): string[] => [...before, value];
