type Child = Node | string | false | undefined;

/** Makes an element. A string is always text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export const box = (className: string, ...children: Child[]): HTMLDivElement => el('div', { className }, ...children);

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(
  properties: Partial<HTMLButtonElement>,
  act: (event: MouseEvent) => unknown,
  ...children: Child[]
) {
  const onclick = (event: MouseEvent): void => {
    // After a click with the mouse, Space should pause and not press the button again.
    if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
    act(event);
  };
  return el('button', { type: 'button', onclick, ...properties }, ...children);
}

/** Leaves the page alone when nothing has changed. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
