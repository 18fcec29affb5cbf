import { placed, type Outcome } from '../client/index.js';
import { box, button, el } from './dom.js';
import { icon } from './icons.js';

const MOST_SHOWN = 4;
const LEAST_MS = 3500;
const MS_A_LETTER = 50;

interface Options {
  readonly kind?: 'trouble' | 'news' | 'briefing';
  readonly color?: string;
  readonly action?: { readonly label: string; readonly act: () => void };
}

/** The first error of an outcome, with its place. */
export function problemOf({ problems }: Outcome): string {
  return placed(problems.find(({ severity }) => severity === 'error')!);
}

/** Sentences for the player, which go away by themselves. */
export class Notices {
  readonly element = el('div', { className: 'notices', role: 'status' });
  private readonly shown = new Map<string, { readonly element: HTMLElement; timer: number }>();

  readonly show = (message: string, { kind = 'trouble', color, action }: Options = {}): void => {
    const lifeMs = Math.max(LEAST_MS, message.length * MS_A_LETTER) * (action ? 4 : kind === 'news' ? 1 : 1.5);
    const timer = window.setTimeout(() => this.remove(message), lifeMs);
    const old = this.shown.get(message);
    if (old) {
      clearTimeout(old.timer);
      old.timer = timer;
      return;
    }
    const dismiss = (): void => this.remove(message);
    const element = box(
      `notice ${kind}`,
      el('span', {}, message),
      action && button({ className: 'primary' }, () => (dismiss(), action.act()), action.label),
      action && button({ className: 'plain', ariaLabel: 'Dismiss' }, dismiss, icon('close')),
    );
    if (color) element.style.setProperty('--team', color);
    this.shown.set(message, { element, timer });
    this.element.append(element);
    if (this.shown.size > MOST_SHOWN) this.remove(this.shown.keys().next().value!);
  };

  /** Shows why a call to the client failed, if it does. */
  readonly watch = (call: Promise<unknown>): void =>
    void call.then(
      (result) => (result as Outcome | undefined)?.ok === false && this.show(problemOf(result as Outcome)),
      (error: Error) => this.show(error.message),
    );

  /** Removes all but word of trouble, which may be about the game that is beginning. */
  clearNews(): void {
    for (const [message, { element }] of this.shown) if (!element.matches('.trouble')) this.remove(message);
  }

  private remove(message: string): void {
    const old = this.shown.get(message);
    clearTimeout(old?.timer);
    old?.element.remove();
    this.shown.delete(message);
  }
}
