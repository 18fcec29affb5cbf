import { readFileSync } from 'node:fs';
import { buildParserFile } from '@lezer/generator';

const inSyntax = (name) => new URL(`../src/syntax/${name}`, import.meta.url);

/** Each file that the grammar generates, with the text that it should hold. */
export function parserFiles() {
  const { parser, terms } = buildParserFile(readFileSync(inSyntax('sgl.grammar'), 'utf8'), {
    fileName: 'sgl.grammar',
    typeScript: true,
    warn(message) {
      throw new Error(message);
    },
  });
  return [
    { url: inSyntax('parser.generated.ts'), text: parser },
    { url: inSyntax('terms.generated.ts'), text: terms },
  ];
}
