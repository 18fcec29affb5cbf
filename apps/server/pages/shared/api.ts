export class Refused extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** Calls a route, such as `GET /api/queue`. If the session has ended, the page starts again at its sign-in form. */
export async function call<Answer = void>(route: string, body?: object): Promise<Answer> {
  const [method, url] = route.split(' ') as [string, string];
  const json = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(url, { method, ...json }).catch(() => {
    throw new Refused('unreachable', 'The server cannot be reached.');
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok) return answer as Answer;
  if (answer?.code === 'signed-out') location.reload();
  throw new Refused(answer?.code ?? 'failed', answer?.message ?? `The server answered ${response.status}.`);
}

export const streamUrl = (audience: string): string => `/api/streams/${encodeURIComponent(audience)}`;
