import { SaxesParser } from 'saxes';
import { refuse } from '../report.js';
import { positionAt, type Source } from './source.js';

/** An & that begins no entity, or a stretch in which one may stand. */
const BARE_AMPERSAND = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!#?\w+;)/g;
/** Blank lines before it are an error to XML, but no fault of the data. */
const LATE_DECLARATION = /^\s+<\?xml\s[^>]*>/;

/** A parser to listen to, and a function that feeds it the file. That refuses what is not XML. */
export function xmlParser(source: Source) {
  const { text } = source;
  const fail = (offset: number, message: string): never => refuse(positionAt(source, offset), `Bad XML: ${message}`);
  const parser = new SaxesParser({ position: false });
  parser.on('error', ({ message }) => fail(Math.max(parser.position - 1, 0), message));

  function read(): void {
    // The parser would look for the entity's end, and complain only there or at the end of the file.
    for (const { 0: found, index } of text.includes('&') ? text.matchAll(BARE_AMPERSAND) : [])
      if (found === '&') fail(index, 'write & as &amp;.');
    parser.write(text.replace(LATE_DECLARATION, (declaration) => declaration.replace(/\S/g, ' '))).close();
  }
  return { parser, read };
}
