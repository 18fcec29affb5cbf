import { box, el } from './dom.js';
import type { Page } from './page.js';

const KEY_STEP_PIXELS = 32;

/** The workbench's place beside the field. Its code is fetched when it is first opened. */
export function dock({ client, field, notices }: Page, onToggle: (isOpen: boolean) => void) {
  const content = box('bench');
  const grip = el('div', {
    className: 'grip',
    role: 'separator',
    tabIndex: 0,
    ariaLabel: 'Width of the workbench',
    ariaOrientation: 'vertical',
  });
  const element = el('aside', { className: 'dock', hidden: true, ariaLabel: 'Workbench' }, grip, content);
  element.dataset.ownKeys = '';
  let mounted: Promise<unknown> | undefined;

  const resize = (pixels: number): void => element.style.setProperty('--dock', `${(100 * pixels) / innerWidth}vw`);
  grip.onpointerdown = ({ pointerId }) => grip.setPointerCapture(pointerId);
  grip.onpointermove = ({ pointerId, clientX }) => grip.hasPointerCapture(pointerId) && resize(innerWidth - clientX);
  grip.onkeydown = ({ key }) => {
    if (key === 'ArrowLeft' || key === 'ArrowRight')
      resize(element.offsetWidth + (key === 'ArrowLeft' ? 1 : -1) * KEY_STEP_PIXELS);
  };

  function toggle(): void {
    element.hidden = !element.hidden;
    onToggle(!element.hidden);
    if (element.hidden) return field.highlight([]);
    if (mounted) return;
    mounted = import('../workbench/index.js').then(({ mountWorkbench }) => mountWorkbench(content, { client, field }));
    mounted.catch(() => (mounted = undefined));
    notices.watch(mounted);
  }

  return { element, toggle };
}
