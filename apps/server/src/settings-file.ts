import path from 'node:path';
import type { Position } from '@tercio/core';
import { isAlias, isMap, isScalar, isSeq, parseDocument, type ParsedNode } from 'yaml';
import { diskFiles, positionAt, readSource, refuse, type Source } from './composition.js';

const VERSION = 1;
const FILE_BYTES = 64 << 10;
const MAX_TEXT_LENGTH = 400;

/** One value in a YAML file. Each reader gives it as a type, or throws an `InputError` at its place. */
export class Setting {
  readonly name: string;
  private readonly source: Source;
  private readonly node: ParsedNode | null;
  private readonly offset: number;

  constructor(source: Source, node: ParsedNode | null, name: string, offset: number) {
    [this.source, this.node, this.name, this.offset] = [source, node, name, node?.range[0] ?? offset];
    if (isAlias(node)) this.refuse('An alias is not read here. Write the value out.');
    // YAML would drop the `!` of a negation.
    if (node?.tag) this.refuse('YAML takes a leading `!` for a tag. Put the text on its own line, under a `|`.');
  }

  refuse(message: string): never {
    return refuse(positionAt(this.source, this.offset), message);
  }

  /** The names and values of a mapping, in order. One that is left empty has none. */
  entries(): [key: Setting, value: Setting][] {
    if (this.node === null || (isScalar(this.node) && this.node.source === '')) return [];
    if (!isMap(this.node)) return this.refuse(`Expected \`name: value\` lines for ${this.name}.`);
    return this.node.items.map(({ key, value }) => {
      const name = new Setting(this.source, key, 'a name', this.offset);
      return [name, new Setting(this.source, value, `\`${name.text()}\``, name.offset)];
    });
  }

  fields<Name extends string>(known: readonly Name[]): Partial<Record<Name, Setting>> {
    return Object.fromEntries(this.entries().map(([key, value]) => [key.oneOf(known, 'setting'), value])) as never;
  }

  /** A lone value counts as a list of one. */
  list(): Setting[] {
    if (isScalar(this.node) && this.text().includes(',')) this.refuse(`Put the list in brackets: [${this.text()}].`);
    return isSeq(this.node)
      ? this.node.items.map((item) => new Setting(this.source, item, this.name, this.offset))
      : [this];
  }

  text(maxLength = MAX_TEXT_LENGTH): string {
    const text = isScalar(this.node) ? String(this.node.value).trim() : '';
    if (text === '') this.refuse(`Expected text for ${this.name}.`);
    if (text.length > maxLength) this.refuse(`Expected at most ${maxLength} characters for ${this.name}.`);
    return text;
  }

  oneOf<Name extends string>(known: readonly Name[], what: string): Name {
    const text = this.text().normalize();
    const others = known.length > 0 ? `Expected one of ${known.join(', ')}.` : 'There is none at all.';
    return known.find((name) => name.normalize() === text) ?? this.refuse(`There is no ${what} \`${text}\`. ${others}`);
  }

  whole(least: number, most: number): number {
    const value = /^\d+$/.test(this.text()) ? Number(this.text()) : NaN;
    if (value >= least && value <= most) return value;
    return this.refuse(`Expected a whole number from ${least} to ${most} for ${this.name}, but got ${this.text()}.`);
  }

  amount(): number {
    if (/^\d{1,9}(\.\d+)?$/.test(this.text())) return Number(this.text());
    return this.refuse(`Expected a number such as 2 or 0.5 for ${this.name}, but got ${this.text()}.`);
  }

  /** Text in a language that ignores line breaks, with a way from its own positions to the file's. */
  code(maxLength: number): { text: string; locate(at: Position): Position } {
    const text = this.text(maxLength);
    const { type, range } = this.node as ParsedNode & { type: string };
    const written = this.source.text.slice(range[0], range[1]);
    const header = type.startsWith('BLOCK') ? /^.*/.exec(written)![0].length : type.startsWith('QUOTE') ? 1 : 0;
    // YAML changes only the spacing, escapes apart, so the nth visible character is the same one in both.
    const visible = [...written.slice(header).matchAll(/\S/g)].map(({ index }) => range[0] + header + index);
    const locate = ({ line, column }: Position): Position => {
      const lines = text.split('\n');
      const before = [...lines.slice(0, line - 1), lines[line - 1]?.slice(0, column - 1)].join('');
      return positionAt(this.source, visible[before.replace(/\s/g, '').length] ?? visible.at(-1)! + 1);
    };
    return { text, locate };
  }
}

/** The settings in a YAML file of a game's folder. A file that is not there has none. */
export function readSettings<Name extends string>(folder: string, name: string, known: readonly Name[]) {
  const file = path.join(folder, name);
  const short = file.replace(/yaml$/, 'yml');
  if (diskFiles.kindOf(short))
    refuse(positionAt({ file: short, text: '' }, 0), `This file is read only as ${name}. Rename it.`);
  const source = diskFiles.kindOf(file) ? readSource(diskFiles, file, 'file', FILE_BYTES) : { file, text: '' };
  const fence = source.text.search(/^```/m);
  if (fence >= 0) refuse(positionAt(source, fence), 'This is a Markdown fence. Delete the line.');
  // Text that was pasted from a page may be spaced with no-break spaces. Neither change moves a position.
  const text = source.text
    .replace(/\r(?!\n)/g, '\n')
    .replace(/^[ \u00A0]+|:\u00A0/gm, (gap) => gap.replaceAll('\u00A0', ' '));
  // Under this schema every value is text, so a scenario may be called 1066 or null.
  const { contents, errors } = parseDocument(text, { schema: 'failsafe', prettyErrors: false });
  for (const { pos, message, code } of errors) {
    const hint = code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Text with a colon in it goes on its own line, under a `|`.' : '';
    refuse(positionAt(source, pos[0]), `${message}.${hint}`);
  }
  const root = new Setting(source, contents, name, 0);
  // First, since a newer file has settings that are unknown here.
  const version = root.entries().find(([key]) => key.text() === 'version')?.[1];
  if (version && version.whole(1, 1000) > VERSION)
    version.refuse(`This file is of version ${version.text()}, and this Tercio reads ${VERSION}. Upgrade Tercio.`);
  return root.fields(['version', ...known]);
}
