// How a request reaches the routes. Every request of the page goes through `send`, and nothing else knows that there
// is a network. Paths are relative, so each carries the token.

/**
 * @typedef {object} Reply
 * @property {number} status As in HTTP.
 * @property {ArrayBuffer} bytes
 * @property {string | null} details JSON about a body that is not JSON itself.
 * @property {string | null} state JSON that says which revision such a body is of.
 */

const PATIENCE_MILLISECONDS = 5000; // for the status, which the server gives at once however busy it is

/** The server was not reached, or is no longer the one that made this page. */
export class Unanswered extends Error {}

let outstanding = new AbortController();

/** Gives up every request that waits for an answer. */
export function abandon() {
  outstanding.abort();
  outstanding = new AbortController();
}

/**
 * @param {'GET' | 'POST'} method @param {string} path @param {string[][]} query Pairs of a name and a value.
 * @param {Blob | string} [body] @returns {Promise<Reply>}
 */
export async function send(method, path, query, body) {
  const signal = path === 'status' ? AbortSignal.timeout(PATIENCE_MILLISECONDS) : outstanding.signal;
  const fail = () => {
    throw new Unanswered(
      signal.aborted
        ? 'the server is silent: is hashlife view suspended, or the connection down?'
        : 'the server does not answer: is hashlife view still running?',
    );
  };
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { method, body, signal }).catch(fail);
  const bytes = await response.arrayBuffer().catch(fail);
  const { status, headers } = response;
  if (status === 403) throw new Unanswered('the server was restarted: open the new address that it printed');
  return { status, bytes, details: headers.get('Hashlife-Details'), state: headers.get('Hashlife-State') };
}
