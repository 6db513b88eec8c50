import { themeColour } from './dom.js';
import { byteOfState, pixelTable, stateIn, unpack } from './frames.js';

/** @import {Camera, Offset, Size} from './camera.js' */
/** @import {Frame} from './frames.js' */
/** @import {Cell, Rect} from './numbers.js' */
/** @import {About} from './server.js' */
/**
 * @typedef {object} Sketch An edit that the server has not made yet.
 * @property {Cell[]} [cells]
 * @property {number} [state] That of the cells; with none they are only a guide.
 * @property {Rect} [box] Where something will land.
 * @property {Rect} [lifted] What is on its way to the box.
 */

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

  /** Null unless that very cell is on the screen. @param {Cell} cell */
  stateAt(cell) {
    return this.#frame && this.#about && stateIn(this.#frame, cell, this.#about.states);
  }

  /** @param {number} state */
  colourOf(state) {
    const about = this.#about;
    return about?.palette?.[byteOfState(state, about.states)] ?? themeColour(state > 0 ? 'dense' : 'space');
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

  /**
   * @param {Camera} camera
   * @param {{selection?: Rect | null, sketch?: Sketch | null, isLate?: boolean}} extras If the frame for this view is
   * late, whatever the last one does not show is marked as unknown.
   */
  draw(camera, { selection, sketch, isLate } = {}) {
    const [width, height] = [this.size.width, this.size.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#context.fillStyle = this.colourOf(0);
    this.#context.fillRect(0, 0, width, height);
    if (this.#frame) this.#drawFrame(camera, this.#frame);
    if (sketch) this.#drawSketch(camera, sketch);
    if (this.showsGrid && 2 ** camera.zoom >= LEAST_GRIDDED_CELL - 0.01) this.#drawGridLines(camera);
    if (this.#about) this.#shadeBeyond(camera, this.#about.grid);
    if (isLate && this.#frame) this.#hatchUnknown(camera, this.#frame);
    const box = sketch?.box ?? selection;
    if (box) this.#drawSelection(camera, box);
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
    // A rule's own background may be any colour.
    this.#context.fillStyle = this.#about?.palette ? '#8888' : themeColour('beyond');
    this.#context.fill(beyond);
  }

  /** Beyond the pattern's extent, space is known to be empty. @param {Camera} camera @param {Frame} frame */
  #hatchUnknown(camera, frame) {
    if (!frame.shown.extent) return;
    const context = this.#context;
    const { width, height } = this.#canvas;
    const outline = (/** @type {Rect} */ rect) => {
      const { left, top, right, bottom } = this.#edges(camera, rect);
      context.rect(left, top, Math.max(right - left, 1), Math.max(bottom - top, 1));
    };
    context.save();
    context.beginPath();
    outline(frame.shown.extent);
    context.clip();
    context.beginPath();
    context.rect(0, 0, width, height);
    const isSharp = frame.shrink === 0 || camera.zoom + frame.shrink < 2;
    if (isSharp) outline(frame.area);
    context.clip('evenodd');
    context.fillStyle = '#8884';
    context.fillRect(0, 0, width, height);
    context.beginPath();
    for (let x = 0; x < width + height; x += 12 * devicePixelRatio) {
      context.moveTo(x, 0);
      context.lineTo(x - height, height);
    }
    Object.assign(context, { strokeStyle: '#888', lineWidth: devicePixelRatio }).stroke();
    context.restore();
  }

  /** @param {Camera} camera @param {Sketch} sketch */
  #drawSketch(camera, { cells = [], state, box, lifted }) {
    const context = this.#context;
    context.fillStyle = state === undefined ? themeColour('selection') : this.colourOf(state);
    for (const cell of cells) {
      const { left, top, right, bottom } = this.#edges(camera, { ...cell, width: 1n, height: 1n });
      context.fillRect(left, top, Math.max(right - left, 1), Math.max(bottom - top, 1));
    }
    if (!box || !lifted || !this.#frame) return;
    const [from, to] = [this.#edges(camera, lifted), this.#edges(camera, box)];
    context.fillStyle = this.colourOf(0);
    context.fillRect(from.left, from.top, from.right - from.left, from.bottom - from.top);
    context.save();
    context.beginPath();
    context.rect(to.left, to.top, to.right - to.left, to.bottom - to.top);
    context.clip();
    const { area } = this.#frame;
    this.#drawFrame(camera, {
      ...this.#frame,
      area: { ...area, x: area.x + box.x - lifted.x, y: area.y + box.y - lifted.y },
    });
    context.restore();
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
