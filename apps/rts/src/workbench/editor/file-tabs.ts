import type { Problem } from '../../client/state.js';
import { isGameFile } from '../../game-folder.js';
import { INTERFACE_FILE } from '../../interface/parse.js';
import type { Bench } from '../bench.js';
import { button, fill, h } from '../dom.js';
import type { Drafts } from './drafts.js';

const NEW_FILE = '/new';

/** A tab for each script and the interface, and a list for the starts and maps. */
export function fileTabs({ editor, attempt }: Bench, drafts: Drafts) {
  const element = h('div', { className: 'wb-files', role: 'tablist', ariaLabel: 'Files' });
  let drawn = '';

  function create(): void {
    const path = prompt('Name the new file, such as magic.sgl or scenarios/ford.xml.')?.trim();
    if (!path) return;
    if (!isGameFile(path) || /^\/|\/\/|\\/.test(path))
      throw new Error(`A game has no use for ${path}. Name a script (.sgl), interface.xml, a start or a scenario.`);
    if (drafts.text(path) === undefined) drafts.set(path, '');
    editor.open(path);
  }

  function draw(problems: readonly Problem[]): void {
    const { paths, unapplied, analysis } = drafts;
    const imported = [...analysis.sources.keys()].filter((path) => paths.includes(path));
    const main = [...paths.filter((path) => path.endsWith('.sgl')), ...paths.filter((path) => path === INTERFACE_FILE)];
    const tabs = [...new Set([...imported, ...main, editor.file, ...unapplied])].filter((path) => paths.includes(path));
    const broken = problems.flatMap(({ severity, at }) => (severity === 'error' && at ? at.file : []));
    const state = JSON.stringify([paths, tabs, imported, unapplied, broken, editor.file]);
    if (state === drawn) return;
    drawn = state;

    const tab = (path: string) => {
      const isUnused = path.endsWith('.sgl') && !imported.includes(path);
      const [kind, title] = broken.includes(path)
        ? ['wb-broken', 'Has an error']
        : isUnused
          ? ['wb-unused', 'No script imports it']
          : unapplied.includes(path)
            ? ['wb-edited', 'Edited, and not applied']
            : ['', ''];
      const ariaSelected = String(path === editor.file);
      return button(path, () => editor.open(path), { className: `wb-file ${kind}`, role: 'tab', ariaSelected, title });
    };
    const others = h(
      'select',
      { className: 'wb-file', ariaLabel: 'More files' },
      h('option', { value: '', hidden: true }, 'More'),
      ...paths.filter((path) => !tabs.includes(path)).map((path) => h('option', { value: path }, path)),
      h('option', { value: NEW_FILE }, 'New file…'),
    );
    others.onchange = () => {
      const { value } = others;
      others.value = '';
      void attempt(() => (value === NEW_FILE ? create() : editor.open(value)));
    };
    const hadFocus = element.contains(document.activeElement);
    fill(element, ...tabs.map(tab), others);
    const selected = element.querySelector<HTMLElement>('[aria-selected=true]');
    if (hadFocus) selected?.focus();
    if (selected) element.scrollLeft = selected.offsetLeft - (element.clientWidth - selected.offsetWidth) / 2;
  }

  return { element, draw };
}
