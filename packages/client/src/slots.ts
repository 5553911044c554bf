import { watchBody } from '@sluicegate/core/internal';

const HIGHEST_STATUS = 599;

/** The same response, which calls `release` when its body has ended, failed or been cancelled. */
export function releaseAtEnd(response: Response, release: () => void): Response {
  const { body, headers, status } = response;
  if (body === null) {
    release();
    return response;
  }
  // A server may send a status that the constructor refuses.
  const init = status > HIGHEST_STATUS ? { headers } : { headers, status };
  return resemble(new Response(watchBody(body, release), init), response);
}

/** Gives a copy, and its clones, what only `fetch` can set. */
function resemble(copy: Response, original: Response): Response {
  for (const name of ['url', 'redirected', 'type', 'status', 'statusText', 'ok'] as const) {
    Object.defineProperty(copy, name, { value: original[name] });
  }
  return Object.defineProperty(copy, 'clone', { value: () => resemble(Response.prototype.clone.call(copy), original) });
}
