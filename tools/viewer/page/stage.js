import { themeColour } from './dom.js';
import { pixelTable, unpack } from './frames.js';

/** @import {Camera, Offset, Size} from './camera.js' */
/** @import {Frame} from './frames.js' */
/** @import {Rect} from './numbers.js' */
/** @import {About} from './server.js' */

const LEAST_GRIDDED_CELL = 6; // pixels

/** Draws on the canvas, in device pixels so that cells and lines are crisp. */
export class Stage {
  showsGrid = true;
  #canvas;
  #context;
  #picture = new OffscreenCanvas(1, 1);
  #table = pixelTable(null);
  /** @type {Frame | null} */
  #frame = null;
  /** @type {About | null} */
  #about = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  }

  /** @returns {Size} */
  get size() {
    return { width: this.#canvas.clientWidth, height: this.#canvas.clientHeight };
  }

  /** @param {Frame} frame @param {About} about */
  setFrame(frame, about) {
    const isNew = about !== this.#about;
    [this.#frame, this.#about] = [frame, about];
    if (isNew) this.recolour();
    else this.#unpack();
  }

  recolour() {
    this.#table = pixelTable(this.#about?.palette ?? null);
    this.#unpack();
  }

  #unpack() {
    if (!this.#frame) return;
    Object.assign(this.#picture, { width: this.#frame.width, height: this.#frame.height });
    this.#picture.getContext('2d')?.putImageData(unpack(this.#frame, this.#table), 0, 0);
  }

  /** @param {Camera} camera @param {Rect | null} selection */
  draw(camera, selection) {
    const [width, height] = [this.size.width, this.size.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#context.fillStyle = this.#about?.palette?.[0] ?? themeColour('space');
    this.#context.fillRect(0, 0, width, height);
    if (this.#frame) this.#drawFrame(camera, this.#frame);
    if (this.showsGrid && 2 ** camera.zoom >= LEAST_GRIDDED_CELL - 0.01) this.#drawGridLines(camera);
    if (this.#about) this.#shadeBeyond(camera, this.#about.grid);
    if (selection) this.#drawSelection(camera, selection);
  }

  /** @param {Camera} camera @param {bigint} x @param {bigint} y @returns {Offset} */
  #place(camera, x, y) {
    const offset = camera.offsetOf(x, y);
    return {
      x: this.#canvas.width / 2 + offset.x * devicePixelRatio,
      y: this.#canvas.height / 2 + offset.y * devicePixelRatio,
    };
  }

  /** Whole pixels, cut off just outside the canvas. @param {Camera} camera @param {Rect} rect */
  #edges(camera, { x, y, width, height }) {
    const [first, last] = [this.#place(camera, x, y), this.#place(camera, x + width, y + height)];
    const cut = (/** @type {number} */ at, /** @type {number} */ side) =>
      Math.min(Math.max(Math.round(at), -9), side + 9);
    const { width: across, height: down } = this.#canvas;
    return {
      left: cut(first.x, across),
      top: cut(first.y, down),
      right: cut(last.x, across),
      bottom: cut(last.y, down),
    };
  }

  /** @param {Camera} camera @param {Frame} frame */
  #drawFrame(camera, frame) {
    const square = 2 ** (camera.zoom + frame.shrink) * devicePixelRatio;
    if (square > 1024) return; // left from a far wider view
    const { x, y } = this.#place(camera, frame.area.x, frame.area.y);
    // Small squares of uneven widths would shimmer, so those alone are smoothed.
    this.#context.imageSmoothingEnabled = square < 3 && Math.abs(square - Math.round(square)) > 1e-4;
    this.#context.drawImage(this.#picture, Math.round(x), Math.round(y), frame.width * square, frame.height * square);
  }

  /** Every tenth line is bolder. @param {Camera} camera */
  #drawGridLines(camera) {
    const cell = 2 ** camera.zoom * devicePixelRatio;
    const { width, height } = this.#canvas;
    // Lines are counted from the frame's corner, rounded as it is, so that they meet the edges of its cells.
    const first = camera.cellAt({ x: -this.size.width / 2, y: -this.size.height / 2 });
    const start = this.#place(camera, first.x, first.y);
    const corner = this.#frame ? this.#place(camera, this.#frame.area.x, this.#frame.area.y) : start;
    const colours = this.#about?.palette ? ['#8883', '#8886'] : [themeColour('grid'), themeColour('bold-grid')];
    for (const axis of /** @type {const} */ (['x', 'y'])) {
      let at = start[axis] + Math.round(corner[axis]) - corner[axis];
      for (let line = Number(first[axis] % 10n); at < (axis === 'x' ? width : height); at += cell, ++line) {
        this.#context.fillStyle = colours[line % 10 === 0 ? 1 : 0];
        if (axis === 'x') this.#context.fillRect(Math.round(at), 0, 1, height);
        else this.#context.fillRect(0, Math.round(at), width, 1);
      }
    }
  }

  /** @param {Camera} camera @param {Rect} grid */
  #shadeBeyond(camera, grid) {
    const { left, top, right, bottom } = this.#edges(camera, grid);
    const { width, height } = this.#canvas;
    const beyond = new Path2D();
    if (grid.width > 0n) {
      beyond.rect(-10, 0, left + 10, height);
      beyond.rect(right, 0, width + 10 - right, height);
    }
    if (grid.height > 0n) {
      beyond.rect(0, -10, width, top + 10);
      beyond.rect(0, bottom, width, height + 10 - bottom);
    }
    this.#context.fillStyle = themeColour('beyond');
    this.#context.fill(beyond);
  }

  /** @param {Camera} camera @param {Rect} selection */
  #drawSelection(camera, selection) {
    const { left, top, right, bottom } = this.#edges(camera, selection);
    this.#context.fillStyle = `${themeColour('selection')}2b`;
    this.#context.fillRect(left, top, right - left, bottom - top);
    this.#context.strokeStyle = themeColour('selection');
    this.#context.lineWidth = 2;
    this.#context.strokeRect(left, top, Math.max(right - left, 1), Math.max(bottom - top, 1));
  }
}
