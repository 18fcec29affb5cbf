/** The page with `content` between a section's two markers, and everything else as it was. */
export function replaceRegion(page: string, name: string, content: string): string {
  const opening = `<!-- bench:${name} -->`;
  const closing = `<!-- /bench:${name} -->`;
  const start = page.indexOf(opening);
  const end = page.indexOf(closing);
  if (start < 0 || end < start || page.lastIndexOf(opening) !== start || page.lastIndexOf(closing) !== end)
    throw new Error(`docs/performance.md must hold ${opening} and then ${closing}, once each. Add them as lines.`);
  return `${page.slice(0, start)}${opening}\n\n${content}\n\n${page.slice(end)}`;
}
