import { misuse } from '../errors.js';

/** The longest message that a bus must carry: the default limit of a NATS server. */
export const MAX_BUS_MESSAGE_BYTES = 1 << 20;
const MAX_SUBJECT_LENGTH = 255;

/**
 * One party's connection to everyone else's, by subject. A subject is words of ASCII letters, digits, `_` and `-`,
 * joined by dots. In a pattern, the word `*` matches any one word, and a last word `>` one or more.
 *
 * A message goes once to each subscription that matches, the sender's own too, and is never changed. It may be lost
 * without notice, and a subscription may miss what is sent soon after it is made. One sender's messages keep their order
 * while the bus is healthy, but not across a failure.
 */
export interface Bus {
  /** Never waits, and throws only for a bad subject or length. The caller never changes the bytes afterwards. */
  publish(subject: string, bytes: Uint8Array): void;
  /**
   * Returns the function that ends the subscription. `receive` is never called from within a method of the bus, and must
   * not throw. It may keep the bytes, but not change them.
   */
  subscribe(pattern: string, receive: (bytes: Uint8Array, subject: string) => void): () => void;
  /** Whether the nearest server has taken everything so far. It answers false at a deadline, and never rejects. */
  flush(): Promise<boolean>;
  /** Sends what is waiting, if it can by a deadline. After it nothing arrives, and what is published is lost. */
  close(): Promise<void>;
}

const SUBJECT = /^[\w-]+(\.[\w-]+)*$/;
const PATTERN = /^(([\w-]+|\*)\.)*([\w-]+|\*|>)$/;

function checkWords(text: string, form: RegExp): void {
  if (typeof text === 'string' && text.length <= MAX_SUBJECT_LENGTH && form.test(text)) return;
  const expected = `words of letters, digits, _ and - joined by dots, up to ${MAX_SUBJECT_LENGTH} characters in all`;
  const got = JSON.stringify(String(text).slice(0, MAX_SUBJECT_LENGTH));
  misuse(`Expected a subject of ${expected}, but got ${got}.`);
}

/** For a bus to call in `publish`. */
export function checkBusMessage(subject: string, bytes: Uint8Array): void {
  checkWords(subject, SUBJECT);
  if (bytes.length <= MAX_BUS_MESSAGE_BYTES) return;
  misuse(`Expected a message of at most ${MAX_BUS_MESSAGE_BYTES} bytes, but got ${bytes.length}. Send it in parts.`);
}

/** For a bus to call in `subscribe`. */
export function checkBusPattern(pattern: string): void {
  checkWords(pattern, PATTERN);
}
