import { el, fill } from '../hud/dom.js';

export { fill };
export type Child = Node | string | false | undefined;

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<HTMLElementTagNameMap[Tag]>;

/** `el`, with a string standing for the element's classes. */
export const h = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  given: string | Properties<Tag> = {},
  ...children: Child[]
) => el(tag, (typeof given === 'string' ? given && { className: given } : given) as Properties<Tag>, ...children);

export const button = (label: Child, onclick: () => unknown, properties: Properties<'button'> = {}) =>
  h('button', { type: 'button', className: 'wb-button', onclick, ...properties }, label);

export const link = (label: string, onclick: () => unknown, title = '') =>
  button(label, onclick, { className: 'wb-link', title });

const ICONS = {
  play: 'M4 2.5v11l9.5-5.5z',
  pause: 'M3.5 2.5h3v11h-3zm6 0h3v11h-3z',
  back: 'M3 3h2v10H3zm10 0v10L6 8z',
  forward: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const make = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = make('svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.appendChild(make('path')).setAttribute('d', ICONS[name]);
  return svg;
}

export const iconButton = (name: keyof typeof ICONS, label: string, onclick: () => unknown) =>
  button(icon(name), onclick, { className: 'wb-button wb-icon', title: label, ariaLabel: label });

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button, and the hidden input whose picker it opens. */
export function picker(label: string, properties: Properties<'input'>, onPick: (files: File[]) => unknown) {
  const input = h('input', { type: 'file', hidden: true, ...properties });
  input.onchange = () => {
    const files = Array.from(input.files!);
    input.value = '';
    if (files.length > 0) onPick(files);
  };
  return [button(label, () => input.click()), input] as const;
}

export const grouped = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, one: string): string => `${grouped(count)} ${one}${count === 1 ? '' : 's'}`;

export const milliseconds = (timeMs: number): string => `${timeMs.toFixed(timeMs < 1 ? 2 : timeMs < 100 ? 1 : 0)} ms`;
