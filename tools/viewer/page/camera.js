// Where the view is. The middle is held exactly, in 65,536ths of a cell, and only distances from it become
// doubles, so the view is as steady at 2^1000 as at the origin.

import { log2 } from './numbers.js';

/** @import {Lattice} from './lattice.js' */
/** @import {Rect} from './numbers.js' */
/** @typedef {{x: number, y: number}} Offset Pixels from the middle of the view. */
/** @typedef {{width: number, height: number}} Size In CSS pixels. */

export const FRACTION = 16n;
const UNIT = 2 ** Number(FRACTION);
const LEAST_MARGIN = 40; // pixels: room for the controls in the corners
const FAR = 1e9; // pixels: anything further off screen is drawn as if it were here

/** @param {number} zoom */
export const possibleZoom = (zoom) => Math.min(Math.max(zoom, -8190), 6);

export class Camera {
  /** @param {bigint} x @param {bigint} y @param {number} zoom A cell is 2^zoom pixels wide. */
  constructor(x, y, zoom) {
    this.x = x;
    this.y = y;
    this.zoom = possibleZoom(zoom);
  }

  /** @param {Rect} rect @param {number} zoom */
  static over({ x, y, width, height }, zoom) {
    return new Camera((2n * x + width) << (FRACTION - 1n), (2n * y + height) << (FRACTION - 1n), zoom);
  }

  /**
   * Cells that are a pixel or more wide get a whole number of pixels.
   * @param {Rect} rect @param {Size} size @param {Lattice} lattice
   */
  static fitting(rect, size, { slant, pitch }) {
    const across = Math.max(size.width * 0.88, 1);
    const down = Math.max(Math.min(size.height * 0.88, size.height - 2 * LEAST_MARGIN), size.height / 4, 1) / pitch;
    const width = rect.width + (slant > 0 ? rect.height / 2n : 0n);
    const zoom = Math.min(Math.log2(across) - log2(width), Math.log2(down) - log2(rect.height), 5);
    return Camera.over(rect, zoom >= 0 ? Math.log2(Math.floor(2 ** zoom)) : zoom);
  }

  /** @param {number} pixels */
  #distance(pixels) {
    const whole = Math.floor(-this.zoom);
    return BigInt(Math.round(pixels * 2 ** (-this.zoom - whole) * UNIT)) << BigInt(whole);
  }

  /** @param {bigint} distance */
  #pixels(distance) {
    const whole = Math.floor(-this.zoom);
    const pixels = Number(distance >> BigInt(whole)) / UNIT / 2 ** (-this.zoom - whole);
    return Math.min(Math.max(pixels, -FAR), FAR);
  }

  /** @param {Offset} offset */
  cellAt({ x, y }) {
    return { x: (this.x + this.#distance(x)) >> FRACTION, y: (this.y + this.#distance(y)) >> FRACTION };
  }

  /** Where a cell's top left corner is. @param {bigint} x @param {bigint} y @returns {Offset} */
  offsetOf(x, y) {
    return { x: this.#pixels((x << FRACTION) - this.x), y: this.#pixels((y << FRACTION) - this.y) };
  }

  /** @param {Offset} offset */
  movedBy({ x, y }) {
    return new Camera(this.x + this.#distance(x), this.y + this.#distance(y), this.zoom);
  }

  /** What is at `anchor` stays there, exactly. @param {number} zoom @param {Offset} anchor */
  zoomedTo(zoom, anchor) {
    const { x, y } = this.movedBy(anchor);
    const there = new Camera(x, y, zoom);
    return new Camera(x - there.#distance(anchor.x), y - there.#distance(anchor.y), zoom);
  }
}
