// The requests that ../routes.cpp answers. Paths are relative, so each carries the token.

import { rectText } from './numbers.js';

/** @import {Cell, Rect} from './numbers.js' */
/**
 * @typedef {object} Claim What a request says of itself.
 * @property {number} revision The one that the user sees.
 * @property {string} [gesture] Changes with the same gesture are undone, and can be cancelled, together.
 */
/** @typedef {{title: string, gesture: string, seconds: number, from: bigint, reached: bigint, to: bigint}} Job */
/**
 * @typedef {object} Shown
 * @property {number} revision Counts the changes.
 * @property {number} line The same for all generations of one pattern; an edit begins another.
 * @property {number} opened Counts the patterns opened.
 * @property {bigint} generation
 * @property {bigint} population
 * @property {Rect | null} bounds Of the live cells.
 * @property {Rect | null} extent Of the cells in any state but 0.
 */
/**
 * @typedef {object} Activity
 * @property {number} serial Of two, the later has the higher.
 * @property {Job | null} job
 * @property {string} failure Why the last job failed, if it did.
 * @property {string} undo What would be undone, if anything.
 * @property {string} redo
 */
/** @typedef {Shown & Activity} Status */
/** @typedef {Status & {selection: Rect | null, notes?: string[]}} Edited */
/**
 * @typedef {object} About
 * @property {number} line
 * @property {string} name
 * @property {boolean} edited
 * @property {string} rule
 * @property {number} states
 * @property {Rect} grid A side of 0 has no edges.
 * @property {Cell | null} torus If the grid is one: how far crossing an edge moves a cell along it.
 * @property {bigint} start The first generation.
 * @property {string[]} comments
 * @property {string[]} notes
 * @property {string[] | null} palette For many states: the colour of each byte of a frame.
 * @property {number} most_bytes
 * @property {number} most_pixels
 */
/** @typedef {{kind?: string, period: bigint, dx: bigint, dy: bigint, speed: string}} Motion No kind if no period. */
/**
 * @typedef {object} Identity
 * @property {string} kind
 * @property {string} sentence
 * @property {bigint | null} period
 * @property {bigint | null} dx
 * @property {bigint | null} dy
 * @property {string | null} speed
 * @property {string | null} apgcode
 * @property {string | null} name
 * @property {string | null} min_rule
 * @property {string | null} max_rule
 */
/** @typedef {{width: bigint, height: bigint, cells: Cell[]}} Clip Only some of the cells, if there are many. */
/** @typedef {Record<string, string | number | string[] | undefined>} Query A list repeats its name. */

const COUNTS = new Set('x y width height generation population from reached to start max period dx dy'.split(' '));
const PATIENCE_MILLISECONDS = 5000; // for the status, which the server gives at once however busy it is

export class Cancelled extends Error {}
export class Stale extends Error {}
/** The server was not reached, or is no longer the one that made this page. */
export class Unanswered extends Error {}

let outstanding = new AbortController();

/** Gives up every request that waits for an answer. */
export function abandon() {
  outstanding.abort();
  outstanding = new AbortController();
}

/** @param {string} text */
const parse = (text) => JSON.parse(text, (key, value) => (COUNTS.has(key) && value !== null ? BigInt(value) : value));

/** @param {string} method @param {string} path @param {Query} query @param {Blob | string} [body] */
async function request(method, path, query = {}, body = undefined) {
  const pairs = Object.entries(query).flatMap(([name, given]) =>
    [given ?? []].flat().map((value) => [name, `${value}`]),
  );
  const signal = path === 'status' ? AbortSignal.timeout(PATIENCE_MILLISECONDS) : outstanding.signal;
  const fail = () => {
    throw new Unanswered(
      signal.aborted
        ? 'the server is silent: is hashlife view suspended, or the connection down?'
        : 'the server does not answer: is hashlife view still running?',
    );
  };
  const response = await fetch(`${path}?${new URLSearchParams(pairs)}`, { method, body, signal }).catch(fail);
  const bytes = await response.arrayBuffer().catch(fail);
  const text = () => new TextDecoder().decode(bytes);
  if (response.status === 403) throw new Unanswered('the server was restarted: open the new address that it printed');
  if (response.status === 410) throw new Cancelled();
  if (response.status === 412) throw new Stale(text());
  if (!response.ok) throw new Error(text());
  return { bytes, text, header: (/** @type {string} */ name) => parse(response.headers.get(`Hashlife-${name}`) ?? '') };
}

/** @param {string} path */
const get = async (path) => parse((await request('GET', path)).text());

/** @param {string} path @param {Query} query @param {Blob | string} [body] */
const post = async (path, query, body) => parse((await request('POST', path, query, body)).text());

/** @param {Cell} cell */
export const cellText = ({ x, y }) => `${x},${y}`;

/** @param {Rect | null} rect @returns {Query} */
export const within = (rect) => (rect ? { window: rectText(rect).replaceAll(' ', '') } : {});

/** @returns {Promise<Status>} */
export const status = () => get('status');

/** @returns {Promise<About>} */
export const about = () => get('about');

/** @returns {Promise<{generation: bigint, population: bigint}[]>} */
export const history = () => get('history');

/** @param {Claim} claim @param {Query} where @returns {Promise<Status>} */
export const go = (claim, where) => post('go', { ...claim, ...where });

/** @param {Claim} claim @param {Blob | string} bytes @param {string} [name] @returns {Promise<Status>} */
export const open = (claim, bytes, name) => post('open', { ...claim, name }, bytes);

/** @param {Claim} claim @returns {Promise<Status>} */
export const openEmpty = (claim) => post('new', { ...claim });

/** @param {Blob} ruleFile @returns {Promise<{rule: string}>} */
export const learn = (ruleFile) => post('learn', {}, ruleFile);

/**
 * @param {Claim} claim @param {'draw' | 'clear' | 'move' | 'paste' | 'rule' | 'undo' | 'redo'} action
 * @param {Query} how @param {Blob | string} [body] @returns {Promise<Edited>}
 */
export const edit = (claim, action, how = {}, body = undefined) => post(action, { ...claim, ...how }, body);

/** @param {Blob | string} text @param {string[]} turn @returns {Promise<Clip>} */
export const clip = (text, turn) => post('clip', { turn }, text);

/** Every job, or those of one gesture. @param {string} [gesture] @returns {Promise<Status>} */
export const cancel = (gesture) => post('cancel', { gesture });

/** @param {Claim} claim @param {Rect | null} rect @returns {Promise<{generation: bigint, identity: Identity}>} */
export const identify = (claim, rect) => post('identify', { ...claim, ...within(rect) });

/** @param {Claim} claim @param {Rect | null} rect @param {number} [max] @returns {Promise<Motion>} */
export const period = (claim, rect, max) => post('period', { ...claim, ...within(rect), max });

/** @param {Claim} claim @param {Rect} rect @returns {Promise<{extent: Rect | null}>} */
export const extent = (claim, rect) => post('extent', { ...claim, ...within(rect) });

/**
 * @param {Claim} claim @param {Rect} rect @param {string} condition
 * @returns {Promise<Status & {found: boolean, max: bigint}>}
 */
export const when = (claim, rect, condition) => post('when', { ...claim, ...within(rect), condition });

/**
 * @param {Claim} claim @param {Rect | null} rect @param {'rle' | 'mc' | 'auto'} format
 * @returns {Promise<{bytes: Blob, notes: string[], name: string, generation: bigint, format: string}>}
 */
export async function write(claim, rect, format) {
  const { bytes, header } = await request('POST', 'write', { ...claim, ...within(rect), format });
  return { bytes: new Blob([bytes]), notes: header('Details'), ...header('State') };
}

/**
 * A frame is of the latest revision, and comes with that one's numbers.
 * @param {Claim} claim @param {Cell} corner The server moves it up and left, by less than a pixel.
 * @param {{width: number, height: number, shrink: number}} shape A pixel is 2^shrink cells wide.
 * @returns {Promise<{area: Rect, packed: Uint8Array, shown: Shown}>}
 */
export async function frame(claim, corner, shape) {
  const { bytes, header } = await request('GET', 'frame', { ...claim, corner: cellText(corner), ...shape });
  return { area: header('Details'), packed: new Uint8Array(bytes), shown: header('State') };
}
