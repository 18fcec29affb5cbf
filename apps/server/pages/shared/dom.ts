export type Child = Node | string | number | false | null | undefined;

const nodesOf = (children: readonly Child[]): (Node | string)[] =>
  children.flatMap((child) => (typeof child === 'number' ? String(child) : child || []));

/** An element. A string child is always text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(
    document.createElement(tag),
    typeof properties === 'string' ? { className: properties } : properties,
  );
  made.append(...nodesOf(children));
  return made;
}

export const fill = (parent: Element, ...children: Child[]): void => parent.replaceChildren(...nodesOf(children));

/** Isolated, so that a name in a right-to-left script cannot reorder the words round it. */
export const playerName = (name: string): HTMLElement => element('bdi', {}, name);

export const note = (text: string): HTMLElement => element('p', 'note', text);

export const card = (title: string, ...children: Child[]): HTMLElement =>
  element('section', { className: 'card', ariaLabel: title }, element('h2', {}, title), ...children);

/** A heading that starts with `#` is that of a column of numbers. */
export function table(headings: readonly string[], rows: readonly (readonly Child[])[]): HTMLElement {
  const kindOf = (column: number): string => (headings[column]!.startsWith('#') ? 'number' : '');
  const head = element('tr', {}, ...headings.map((text, i) => element('th', kindOf(i), text.replace(/^#/, ''))));
  const body = rows.map((cells) => element('tr', {}, ...cells.map((cell, i) => element('td', kindOf(i), cell))));
  return element('div', 'table', element('table', {}, element('thead', {}, head), element('tbody', {}, ...body)));
}

const alert = element('div', { className: 'alert', role: 'alert', onclick: () => showProblem(undefined) });

export function showProblem(error: unknown): void {
  alert.textContent = error === undefined ? '' : (error as Error).message;
  if (!alert.isConnected) document.body.append(alert);
}

/** A button that is disabled while its work goes on, and shows why if that fails. */
export function button(label: string, className: string, work: () => unknown): HTMLButtonElement {
  const made = element('button', { type: 'button', className }, label);
  made.onclick = async () => {
    made.disabled = true;
    showProblem(undefined);
    await Promise.resolve().then(work).catch(showProblem);
    made.disabled = false;
  };
  return made;
}
