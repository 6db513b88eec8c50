// The requests that ../routes.cpp answers.

import { rectText } from './numbers.js';
import { send } from './transport.js';

/** @import {Cell, Rect} from './numbers.js' */
/** @import {Selected} from './selection.js' */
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
 * @property {bigint | null} saved The earliest generation of this line that was downloaded.
 * @property {number} unsaved How many patterns have an edit that was not downloaded as it was made.
 */
/** @typedef {Shown & Activity} Status */
/** @typedef {Status & {selection: Rect | null, lifted: boolean, notes?: string[]}} Edited */
/**
 * @typedef {object} About
 * @property {number} line
 * @property {string} name
 * @property {string} stem The name without its ending.
 * @property {string} key Tells the pattern that was opened from others.
 * @property {boolean} edited
 * @property {boolean} hexagonal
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
 * @property {string} [course] Of a spaceship, like the next two.
 * @property {string} [lane]
 * @property {string} [timing]
 */
/** @typedef {{outputs: {name: string}[], repeat_time: string | null}} Circuit */
/**
 * @typedef {{width: bigint, height: bigint, cells: Cell[], outline: {area: Rect, rows: string[]} | null}} Clip
 * If there are many cells it has only some, and a coarse picture of all.
 */
/** @typedef {{generation: bigint, population: bigint, joined?: boolean}} Sample Joined if none before it is missed. */
/**
 * @typedef {object} Written
 * @property {Blob} bytes
 * @property {string[]} notes
 * @property {number} line
 * @property {string} stem
 * @property {bigint} generation
 * @property {bigint} population
 * @property {Rect | null} extent
 * @property {string} format
 */
/** @typedef {Record<string, string | number | string[] | undefined>} Query A list repeats its name. */

const COUNTS = new Set(
  'x y width height generation population from reached to start saved max period dx dy'.split(' '),
);

export class Cancelled extends Error {}
export class Stale extends Error {}

/** @param {string | null} text */
const parse = (text) =>
  JSON.parse(text ?? 'null', (key, value) => (COUNTS.has(key) && value !== null ? BigInt(value) : value));

/** @param {'GET' | 'POST'} method @param {string} path @param {Query} query @param {Blob | string} [body] */
async function request(method, path, query = {}, body = undefined) {
  const pairs = Object.entries(query).flatMap(([name, given]) =>
    [given ?? []].flat().map((value) => [name, `${value}`]),
  );
  const reply = await send(method, path, pairs, body);
  const text = () => new TextDecoder().decode(reply.bytes);
  if (reply.status === 410) throw new Cancelled();
  if (reply.status === 412) throw new Stale(text());
  if (reply.status !== 200) throw new Error(text());
  return { ...reply, text };
}

/** @param {string} path */
const get = async (path) => parse((await request('GET', path)).text());

/** @param {string} path @param {Query} query @param {Blob | string} [body] */
const post = async (path, query, body) => parse((await request('POST', path, query, body)).text());

/** @param {Cell} cell */
export const cellText = ({ x, y }) => `${x},${y}`;

/** @param {Selected | null} selected @returns {Query} */
export const within = (selected) =>
  selected?.rect ? { window: rectText(selected.rect, ','), lifted: selected.liftedIn && 1 } : {};

/** @returns {Promise<Status>} */
export const status = () => get('status');

/** @returns {Promise<About>} */
export const about = () => get('about');

/** @returns {Promise<Sample[]>} */
export const history = () => get('history');

/** @param {Claim} claim @param {Query} where @returns {Promise<Status>} */
export const go = (claim, where) => post('go', { ...claim, ...where });

/** @param {Claim} claim @param {Blob | string} bytes @param {Query} how @returns {Promise<Status>} */
export const open = (claim, bytes, how) => post('open', { ...claim, ...how }, bytes);

/** @param {Blob} archive @returns {Promise<{members: string[]}>} */
export const members = (archive) => post('members', {}, archive);

/** @param {number} line @param {bigint} generation @returns {Promise<Status>} */
export const saved = (line, generation) => post('saved', { line, generation: String(generation) });

/** @param {Claim} claim @returns {Promise<Status>} */
export const openEmpty = (claim) => post('new', { ...claim });

/** @param {Blob} ruleFile @returns {Promise<{rule: string}>} */
export const learn = (ruleFile) => post('learn', {}, ruleFile);

/**
 * @param {Claim} claim @param {'draw' | 'clear' | 'move' | 'paste' | 'rule' | 'undo' | 'redo'} action
 * @param {Query} how @param {Blob | string} [body] @returns {Promise<Edited>}
 */
export const edit = (claim, action, how = {}, body = undefined) => post(action, { ...claim, ...how }, body);

/** @param {Blob | string} text @param {Query} how @returns {Promise<Clip>} */
export const clip = (text, how) => post('clip', how, text);

/** Every job, or those of one gesture. @param {string} [gesture] @returns {Promise<Status>} */
export const cancel = (gesture) => post('cancel', { gesture });

/**
 * @param {Claim} claim @param {Selected} selected
 * @returns {Promise<{generation: bigint, identity: Identity, off_grid: Identity | null, circuit: Circuit | null}>}
 */
export const identify = (claim, selected) => post('identify', { ...claim, ...within(selected) });

/** @param {Claim} claim @param {Selected} selected @param {number} [max] @returns {Promise<Motion>} */
export const period = (claim, selected, max) => post('period', { ...claim, ...within(selected), max });

/** @param {Claim} claim @param {Selected} selected @returns {Promise<{extent: Rect | null}>} */
export const extent = (claim, selected) => post('extent', { ...claim, ...within(selected) });

/**
 * @param {Claim} claim @param {Selected} selected @param {string} condition
 * @returns {Promise<Status & {found: boolean, holds: boolean, max: bigint}>}
 */
export const when = (claim, selected, condition) => post('when', { ...claim, ...within(selected), condition });

/** @param {Claim} claim @param {Selected | null} selected @param {'rle' | 'mc' | 'auto'} format @returns {Promise<Written>} */
export async function write(claim, selected, format) {
  const { bytes, details, state } = await request('POST', 'write', { ...claim, ...within(selected), format });
  return { bytes: new Blob([bytes]), notes: parse(details), ...parse(state) };
}

/**
 * A frame is of the latest revision, and comes with that one's numbers.
 * @param {Claim} claim @param {Cell} corner The server moves it up and left, by less than a pixel.
 * @param {{width: number, height: number, shrink: number}} shape A pixel is 2^shrink cells wide.
 * @returns {Promise<{area: Rect, packed: Uint8Array, shown: Shown}>}
 */
export async function frame(claim, corner, shape) {
  const { bytes, details, state } = await request('GET', 'frame', { ...claim, corner: cellText(corner), ...shape });
  return { area: parse(details), packed: new Uint8Array(bytes), shown: parse(state) };
}
