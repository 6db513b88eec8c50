// A frame is the server's picture of some cells, a byte to a square of them. The stage moves and stretches the
// last frame at once, so gestures never wait for the next.

import { themeColour } from './dom.js';
import { holds } from './numbers.js';
import * as server from './server.js';

/** @import {Camera, Size} from './camera.js' */
/** @import {Cell, Rect} from './numbers.js' */
/** @import {Claim, Shown} from './server.js' */
/** @typedef {{area: Rect, packed: Uint8Array, shown: Shown, width: number, height: number, shrink: number}} Frame */

const MARGIN = 64; // pixels beyond the view, ready for a drag
const MOST_SIDE = 16384;

/** @param {Claim} claim @param {Camera} camera @param {Size} size @param {number} mostPixels @returns {Promise<Frame>} */
export async function fetchFrame(claim, camera, size, mostPixels) {
  const reach = { x: size.width / 2 + MARGIN, y: size.height / 2 + MARGIN };
  for (let shrink = Math.max(0, Math.ceil(-camera.zoom - 1e-6)); ; ++shrink) {
    const squares = (/** @type {number} */ half) => Math.ceil((2 * half) / 2 ** (camera.zoom + shrink)) + 2;
    const [width, height] = [squares(reach.x), squares(reach.y)];
    if (width * height > mostPixels || Math.max(width, height) > MOST_SIDE) continue;
    const corner = camera.cellAt({ x: -reach.x, y: -reach.y });
    return { ...(await server.frame(claim, corner, { width, height, shrink })), width, height, shrink };
  }
}

/** The pixel for each byte: the rule's colours, or else the theme's ramp. @param {string[] | null} palette */
export function pixelTable(palette) {
  const context = new OffscreenCanvas(256, 1).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('this browser cannot draw on a canvas');
  const ramp = context.createLinearGradient(70, 0, 255, 0);
  ['sparse', 'middling', 'dense'].forEach((name, i) => ramp.addColorStop(i / 2, themeColour(name)));
  for (let byte = 1; byte < 256; ++byte) {
    context.fillStyle = palette?.[byte] ?? ramp;
    context.fillRect(byte, 0, 1, 1);
  }
  return new Uint32Array(context.getImageData(0, 0, 256, 1).data.buffer);
}

/** A zero is followed by the length of its run. @param {Frame} frame @param {Uint32Array} table */
export function unpack({ packed, width, height }, table) {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let from = 0, to = 0; from < packed.length; ++from) {
    if (packed[from] === 0) to += packed[++from];
    else pixels[to++] = table[packed[from]];
  }
  return image;
}

/** Each state has a run of bytes, of which this is the last. @param {number} state @param {number} states */
export const byteOfState = (state, states) => state * Math.floor(255 / (states - 1));

/** Null unless the frame shows that very cell. @param {Frame} frame @param {Cell} cell @param {number} states */
export function stateIn({ area, packed, width, shrink }, cell, states) {
  if (shrink > 0 || !holds(area, cell)) return null;
  let left = Number(cell.y - area.y) * width + Number(cell.x - area.x);
  for (let from = 0; ; ++from) {
    const byte = packed[from];
    left -= byte === 0 ? packed[++from] : 1;
    if (left < 0) return Math.ceil(byte / byteOfState(1, states));
  }
}
