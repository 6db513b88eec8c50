// Takes the place of the page's own transport.js: requests go to the engine in a worker.

/** @import {Reply} from '../page/transport.js' */

/** The engine did not start, or has stopped. */
export class Unanswered extends Error {}

/** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let sent = 0;
let failure = '';

const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });

/** @param {string} cause */
function fail(cause) {
  failure ||= `the engine has stopped (${cause}): reload the page, and the pattern comes back with its edits`;
  worker.terminate();
  abandon();
}

worker.addEventListener('error', (event) => fail(event.message ?? 'it could not be loaded'));
worker.addEventListener('message', ({ data }) => {
  if (data.failure) return fail(data.failure);
  waiting.get(data.id)?.resolve(data.reply);
  waiting.delete(data.id);
});

/** Gives up every request that waits for an answer. */
export function abandon() {
  for (const { reject } of waiting.values()) reject(new Unanswered(failure));
  waiting.clear();
}

/**
 * @param {'GET' | 'POST'} method @param {string} path @param {string[][]} query @param {Blob | string} [body]
 * @returns {Promise<Reply>}
 */
export function send(method, path, query, body = '') {
  return new Promise((resolve, reject) => {
    if (failure) throw new Unanswered(failure);
    waiting.set(++sent, { resolve, reject });
    worker.postMessage({ id: sent, method, target: `${path}?${new URLSearchParams(query)}`, body: new Blob([body]) });
  });
}
