// The requests that ../routes.cpp answers. Paths are relative, so each carries the token.

import { rectText } from './numbers.js';

/** @import {Rect} from './numbers.js' */
/** @typedef {{title: string, seconds: number, from: bigint, reached: bigint, to: bigint}} Job */
/**
 * @typedef {object} Status
 * @property {number} serial Of two, the later has the higher.
 * @property {number} opened Counts the patterns opened.
 * @property {bigint} generation
 * @property {bigint} population
 * @property {Rect | null} bounds Of the live cells.
 * @property {Rect | null} extent Of the cells in any state but 0.
 * @property {Job | null} job
 * @property {string} failure Why the last job failed, if it did.
 */
/**
 * @typedef {object} About
 * @property {number} opened
 * @property {string} name
 * @property {string} rule
 * @property {Rect} grid A side of 0 has no edges.
 * @property {bigint} start The first generation.
 * @property {string[]} comments
 * @property {string[]} notes
 * @property {string[] | null} palette For many states: the colour of each byte of a frame.
 * @property {number} most_bytes
 * @property {number} most_pixels
 */
/**
 * @typedef {object} Identity Only `max` is there if no period was found.
 * @property {bigint} max
 * @property {string} [kind]
 * @property {bigint} period
 * @property {bigint} dx
 * @property {bigint} dy
 * @property {string} speed
 * @property {bigint} delay Generations until it is periodic.
 * @property {string} [apgcode]
 * @property {string} [name]
 */

const COUNTS = new Set(
  'x y width height generation population from reached to start max period dx dy delay'.split(' '),
);

export class Cancelled extends Error {}
export class Unanswered extends Error {}

/** @param {string} text */
const parse = (text) => JSON.parse(text, (key, value) => (COUNTS.has(key) ? BigInt(value) : value));

/** @param {string} method @param {string} path @param {Record<string, string>} query @param {Blob} [body] */
async function request(method, path, query = {}, body = undefined) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, { method, body }).catch(() => {
    throw new Unanswered('the server does not answer: is hashlife view still running?');
  });
  if (response.status === 410) throw new Cancelled();
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {Parameters<typeof request>} parts */
const ask = async (...parts) => parse(await (await request(...parts)).text());

/** @param {Response} response */
const details = (response) => parse(response.headers.get('Hashlife-Details') ?? '');

/** @param {Rect | null} rect @returns {Record<string, string>} */
const within = (rect) => (rect ? { window: rectText(rect).replaceAll(' ', '') } : {});

/** @returns {Promise<Status>} */
export const status = () => ask('GET', 'status');

/** @returns {Promise<About>} */
export const about = () => ask('GET', 'about');

/** @returns {Promise<{generation: bigint, population: bigint}[]>} */
export const history = () => ask('GET', 'history');

/** @param {string} generation A count in any spelling. @returns {Promise<Status>} */
export const go = (generation) => ask('POST', 'go', { generation });

/** @param {string} name @param {Blob} bytes @returns {Promise<Status>} */
export const open = (name, bytes) => ask('POST', 'open', { name }, bytes);

/** @returns {Promise<Status>} */
export const cancel = () => ask('POST', 'cancel');

/** @param {Rect | null} rect @param {Record<string, string>} limits @returns {Promise<Identity>} */
export const identify = (rect, limits = {}) => ask('POST', 'identify', { ...within(rect), ...limits });

/** @param {string} format @param {Rect | null} rect @returns {Promise<{bytes: Blob, notes: string[]}>} */
export async function write(format, rect) {
  const response = await request('POST', 'write', { format, ...within(rect) });
  return { bytes: await response.blob(), notes: details(response) };
}

/**
 * @param {{x: bigint, y: bigint}} corner The server moves it up and left, by less than a pixel.
 * @param {number} width @param {number} height @param {number} shrink A pixel is 2^shrink cells wide.
 * @returns {Promise<{area: Rect, packed: Uint8Array}>}
 */
export async function frame({ x, y }, width, height, shrink) {
  const query = { corner: `${x},${y}`, width: `${width}`, height: `${height}`, shrink: `${shrink}` };
  const response = await request('GET', 'frame', query);
  return { area: details(response), packed: new Uint8Array(await response.arrayBuffer()) };
}
