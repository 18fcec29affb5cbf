import { SaxesParser } from 'saxes';

const MAX_DEPTH = 8;

export interface Span {
  readonly offset: number;
  readonly length: number;
}

export interface XmlAttribute {
  readonly name: Span;
  readonly value: Span;
  readonly text: string;
}

export interface XmlElement {
  readonly name: string;
  readonly span: Span;
  readonly attributes: Map<string, XmlAttribute>;
  readonly children: XmlElement[];
}

export class BadXml extends Error {
  readonly span: Span;

  constructor(message: string, offset: number, length = 1) {
    super(message);
    this.span = { offset, length };
  }
}

/** Editors add these to tie a file to a schema. */
const XML_OWN_ATTRIBUTE = /^xmlns$|:/;
/** An & that begins no entity, or a stretch in which one may stand. */
const BARE_AMPERSAND = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|&(?!#?\w+;)/g;

/** The tree of a file that has only elements and attributes, each with its place. Throws `BadXml`. */
export function readXml(text: string): XmlElement {
  // The parser would look for the entity's end, and complain only there or at the end of the file.
  for (const { 0: found, index } of text.matchAll(BARE_AMPERSAND))
    if (found === '&') throw new BadXml('Bad XML: write & as &amp;.', index);
  const parser = new SaxesParser({ position: false });
  const open: XmlElement[] = [];
  let root: XmlElement | undefined;
  let markupEnd = 0;

  function refuseText(content: string): void {
    if (content.trim() === '') return;
    throw new BadXml('Expected an element, but got text.', markupEnd + text.slice(markupEnd).search(/\S/));
  }

  parser.on('error', ({ message }) => {
    throw new BadXml(`Bad XML: ${message}`, Math.max(parser.position - 1, 0));
  });
  parser.on('opentagstart', ({ name }) => {
    const span = { offset: text.lastIndexOf(`<${name}`, parser.position - 1) + 1, length: name.length };
    if (open.length === MAX_DEPTH) throw new BadXml(`Elements nest at most ${MAX_DEPTH} deep.`, span.offset);
    const element = { name, span, attributes: new Map(), children: [] };
    open.at(-1)?.children.push(element);
    open.push(element);
    root ??= element;
  });
  parser.on('attribute', ({ name, value }) => {
    if (XML_OWN_ATTRIBUTE.test(name)) return;
    const closing = parser.position - 1;
    const opening = text.lastIndexOf(text[closing]!, closing - 1);
    open.at(-1)!.attributes.set(name, {
      name: { offset: text.lastIndexOf(name, opening), length: name.length },
      value: { offset: opening + 1, length: closing - opening - 1 },
      // An accent may be saved as one character or as two, and is the same text.
      text: value.trim().normalize(),
    });
  });
  parser.on('opentag', () => (markupEnd = parser.position));
  parser.on('comment', () => (markupEnd = parser.position + 1));
  parser.on('text', refuseText);
  parser.on('cdata', refuseText);
  parser.on('closetag', ({ name, isSelfClosing }) => {
    markupEnd = parser.position;
    const { span } = open.pop()!;
    // The parser closes every open element on the way to a matching tag, and then complains without naming it.
    if (!isSelfClosing && text.slice(text.lastIndexOf('</', markupEnd - 1) + 2, markupEnd - 1).trim() !== name)
      throw new BadXml(
        `Bad XML: this <${name}> is never closed. End it with /> or </${name}>.`,
        span.offset,
        span.length,
      );
  });
  parser.write(text).close();
  return root!;
}
