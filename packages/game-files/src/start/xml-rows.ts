import { refuse } from '../report.js';
import { positionAt, type Source } from '../text/source.js';
import { xmlParser } from '../text/xml.js';

interface XmlField {
  readonly name: string;
  readonly offset: number;
  text: string;
}

export interface XmlRow {
  readonly name: string;
  readonly offset: number;
  readonly fields: Map<string, XmlField>;
}

const ROOT = 'start';
/** Editors add these to tie a file to a schema. No SGL name has a colon. */
const XML_OWN_ATTRIBUTE = /^xmlns$|:/;

/** Streams the rows of a start file, whose fields are attributes or child elements. Only one row is held at a time. */
export function readXmlRows(source: Source, onRow: (row: XmlRow) => void): void {
  const { text } = source;
  const { parser, read } = xmlParser(source);
  const fail = (offset: number, message: string): never => refuse(positionAt(source, offset), message);
  let inRoot = false;
  let row: XmlRow | undefined;
  let field: XmlField | undefined;
  let markupEnd = 0;

  function addField(added: XmlField): void {
    if (!row) return fail(added.offset, `<${ROOT}> takes no attributes, but has ${added.name}.`);
    if (row.fields.has(added.name)) fail(added.offset, `${added.name} is given twice in this ${row.name}.`);
    row.fields.set(added.name, added);
  }

  function addText(content: string): void {
    if (field) field.text += content;
    else if (content.trim() !== '') {
      const expected = row ? 'a field, as an attribute or an element' : 'a row, such as <Unit pos="0, 0"/>';
      fail(markupEnd + text.slice(markupEnd).search(/\S/), `Expected ${expected}, but got text.`);
    }
  }

  parser.on('opentagstart', ({ name }) => {
    const offset = text.lastIndexOf(`<${name}`, parser.position - 1);
    if (field) fail(offset, `Expected the value of ${field.name} as text, but got the element <${name}>.`);
    if (row) addField((field = { name, offset, text: '' }));
    else if (inRoot) row = { name, offset, fields: new Map() };
    else if (name !== ROOT) fail(offset, `Expected the rows inside one <${ROOT}> element, but got <${name}>.`);
    inRoot = true;
  });
  parser.on('attribute', ({ name, value }) => {
    if (XML_OWN_ATTRIBUTE.test(name)) return;
    // The parser stands just past the closing quote.
    const openingQuote = text.lastIndexOf(text[parser.position - 1]!, parser.position - 2);
    const offset = text.lastIndexOf(name, openingQuote);
    if (field) fail(offset, `Expected the value of ${field.name} as text, but got the attribute ${name}.`);
    addField({ name, offset, text: value });
  });
  parser.on('opentag', () => (markupEnd = parser.position));
  parser.on('comment', () => (markupEnd = parser.position + 1));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', ({ name, isSelfClosing }) => {
    markupEnd = parser.position;
    // The parser closes every open element on the way to a matching tag, and then complains without naming it.
    const closing = isSelfClosing ? markupEnd : text.lastIndexOf('</', markupEnd - 1);
    if (!isSelfClosing && text.slice(closing + 2, markupEnd - 1).trim() !== name) {
      const opened = field ?? row;
      const since = opened ? `, which line ${positionAt(source, opened.offset).line} leaves open` : '';
      fail(closing, `Bad XML: expected the end of <${name}>${since}, but got ${text.slice(closing, markupEnd)}`);
    }
    if (field) {
      field.text = field.text.trim();
      field = undefined;
    } else if (row) {
      onRow(row);
      row = undefined;
    } else {
      inRoot = false;
    }
  });
  read();
}
