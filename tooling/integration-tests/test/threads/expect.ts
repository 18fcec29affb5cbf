import { expect } from 'vitest';

/** Long enough for a good tick on a busy machine. A worker that hangs costs its test this much. */
export const DEADLINE = { threadTimeoutMs: 2000 };

export const threadError = (cause) => ({
  name: 'TercioError',
  code: 'thread',
  message: expect.stringContaining(cause),
});

/** What the `failure` scenario should see. */
export const recovery = (cause, threadsBefore = 2) => ({
  threadsBefore,
  error: threadError(cause),
  isUnchanged: true,
  agrees: true,
  threadsAfter: 1,
});
