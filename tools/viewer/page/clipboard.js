// The system's clipboard, which a browser may refuse to the page. The page keeps its last copy too: to paste that in
// spite of a refusal, and for the margin that the cells were selected with, which their text does not hold.

import { say } from './dom.js';

/** @import {Rect} from './numbers.js' */
/** @typedef {{text: string, box?: Rect}} Copied The box is measured from the corner of the cells. */

/** @type {Copied | null} */
let own = null;
let isOnlyHere = false;
/** @type {Promise<unknown> | null} */
let copying = null;

// Something else may be copied while the user is elsewhere.
addEventListener('blur', () => (isOnlyHere = false));

/** Makes a paste wait for this copy. @template T @param {Promise<T>} copy It must not fail. */
export function expect(copy) {
  copying = copy;
  return copy.finally(() => copying === copy && (copying = null));
}

/** False if it can be pasted only in this page. @param {Copied} copied */
export async function write(copied) {
  own = copied;
  isOnlyHere = await navigator.clipboard.writeText(copied.text).then(
    () => false,
    () => true,
  );
  return !isOnlyHere;
}

/** @param {string} text */
const isLastCopy = (text) => text.replaceAll('\r', '') === own?.text;

/** True if a paste, which the browser says is of this text, is of cells from this page. @param {string} text */
export const isOwn = (text) => copying !== null || isOnlyHere || isLastCopy(text);

/** @param {string} [given] The text that came with Ctrl+V, which needs no permission. @returns {Promise<Copied>} */
export async function read(given) {
  const before = own;
  await copying;
  if (own && (own !== before || isOnlyHere)) return own;
  const text = given ?? (await navigator.clipboard.readText().catch(() => null));
  if (text === '') throw new Error('the clipboard holds no text');
  if (text !== null) return own && isLastCopy(text) ? own : { text };
  if (!own) throw new Error('the browser does not let the page read the clipboard: allow that, or press Ctrl+V');
  say('the browser does not let the page read the clipboard, so these are the cells that were last copied here');
  return own;
}
