import { themeColour } from './dom.js';
import { byteOfState, pixelTable, stateIn, unpack } from './frames.js';
import { addHexagon, eachRowOfHexagons, strokeHoneycomb } from './hexagons.js';
import { covering, HEXAGONS, piecesOnGrid, SQUARES } from './lattice.js';

/** @import {Camera, Offset, Size} from './camera.js' */
/** @import {Frame} from './frames.js' */
/** @import {Cell, Rect} from './numbers.js' */
/** @import {About} from './server.js' */
/**
 * @typedef {object} Sketch An edit that the server has not made yet.
 * @property {Cell[]} [cells]
 * @property {number} [state] That of the cells; with none they are only a guide.
 * @property {{picture: OffscreenCanvas, area: Rect}} [outline] A guide for more cells than can be listed.
 * @property {Rect} [box] Where something will land.
 * @property {Rect} [lifted] What is on its way to the box.
 */

const LEAST_GRIDDED_CELL = 6; // pixels

/** Draws on the canvas, in device pixels so that cells and lines are crisp. */
export class Stage {
  showsGrid = true;
  lattice = SQUARES;
  #room = { width: 0, height: 0 }; // the canvas before it is slanted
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
   * @param {{selection?: Rect | null, isLifted?: boolean, sketch?: Sketch | null, isLate?: boolean}} extras If the frame
   * for this view is late, whatever the last one does not show is marked as unknown.
   */
  draw(camera, { selection, isLifted, sketch, isLate } = {}) {
    this.#clear();
    const [frame, about] = [this.#frame, this.#about];
    if (!frame || !about) return;
    const drawCells = () => {
      this.#drawFrame(camera, frame);
      if (sketch) this.#drawSketch(camera, sketch);
    };
    // The tips of hexagons reach beyond their grid.
    const areHexagons = this.#drawsHexagons(camera);
    if (!areHexagons) drawCells();
    if (this.showsGrid && 2 ** camera.zoom >= LEAST_GRIDDED_CELL - 0.01) this.#drawGridLines(camera);
    this.#shadeBeyond(camera, about.grid);
    if (areHexagons) drawCells();
    if (isLate) this.#hatchUnknown(camera, frame);
    if (sketch?.box) this.#drawSelection(camera, sketch.box, true);
    else if (selection)
      for (const box of isLifted ? piecesOnGrid(selection, about) : [selection])
        this.#drawSelection(camera, box, isLifted);
  }

  /** Also slants the canvas, so that all the rest can be drawn upright. */
  #clear() {
    const [width, height] = [this.size.width, this.size.height].map((side) => Math.round(side * devicePixelRatio));
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#context.resetTransform();
    this.#context.fillStyle = this.colourOf(0);
    this.#context.fillRect(0, 0, width, height);
    this.#room = covering(this.lattice, { width, height });
    this.#context.setTransform(1, 0, -this.lattice.slant, this.lattice.pitch, 0, 0);
  }

  /** @param {Camera} camera */
  #drawsHexagons(camera) {
    return this.lattice === HEXAGONS && 2 ** camera.zoom >= LEAST_GRIDDED_CELL - 0.01;
  }

  /** @param {Camera} camera @param {bigint} x @param {bigint} y @returns {Offset} */
  #place(camera, x, y) {
    const offset = camera.offsetOf(x, y);
    return {
      x: this.#room.width / 2 + offset.x * devicePixelRatio,
      y: this.#room.height / 2 + offset.y * devicePixelRatio,
    };
  }

  /** Whole pixels, cut off just outside the canvas. @param {Camera} camera @param {Rect} rect */
  #edges(camera, { x, y, width, height }) {
    const [first, last] = [this.#place(camera, x, y), this.#place(camera, x + width, y + height)];
    const cut = (/** @type {number} */ at, /** @type {number} */ side) =>
      Math.min(Math.max(Math.round(at), -9), side + 9);
    const { width: across, height: down } = this.#room;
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
    if (frame.shrink === 0 && this.#drawsHexagons(camera)) {
      return eachRowOfHexagons(frame, { x, y }, square, this.#room, (path, byte) => {
        this.#context.fillStyle = this.#about?.palette?.[byte] ?? themeColour('dense');
        this.#context.fill(path);
      });
    }
    // Small squares of uneven widths would shimmer, so those alone are smoothed.
    this.#context.imageSmoothingEnabled = square < 3 && Math.abs(square - Math.round(square)) > 1e-4;
    this.#context.drawImage(this.#picture, Math.round(x), Math.round(y), frame.width * square, frame.height * square);
  }

  /** Every tenth line is bolder. @param {Camera} camera */
  #drawGridLines(camera) {
    const cell = 2 ** camera.zoom * devicePixelRatio;
    const { width, height } = this.#room;
    // Lines are counted from the frame's corner, rounded as it is, so that they meet the edges of its cells.
    const first = camera.cellAt({ x: -width / 2 / devicePixelRatio, y: -height / 2 / devicePixelRatio });
    const start = this.#place(camera, first.x, first.y);
    const corner = this.#frame ? this.#place(camera, this.#frame.area.x, this.#frame.area.y) : start;
    const colours = this.#about?.palette ? ['#8883', '#8886'] : [themeColour('grid'), themeColour('bold-grid')];
    if (this.lattice === HEXAGONS) {
      Object.assign(this.#context, { strokeStyle: colours[1], lineWidth: 0.7 });
      return strokeHoneycomb(this.#context, start, cell, this.#room);
    }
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
    const { width, height } = this.#room;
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
    const { width, height } = this.#room;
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
  #drawSketch(camera, { cells = [], state, outline, box, lifted }) {
    const context = this.#context;
    context.fillStyle = state === undefined ? themeColour('selection') : this.colourOf(state);
    if (outline) this.#drawOutline(camera, outline.picture, outline.area);
    for (const cell of cells) {
      if (this.#drawsHexagons(camera)) {
        const path = new Path2D();
        addHexagon(path, this.#place(camera, cell.x, cell.y), 2 ** camera.zoom * devicePixelRatio);
        context.fill(path);
        continue;
      }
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

  /** Faintly, since it is only a likeness. @param {Camera} camera @param {OffscreenCanvas} picture @param {Rect} area */
  #drawOutline(camera, picture, { x, y, width, height }) {
    const ink = /** @type {OffscreenCanvasRenderingContext2D} */ (picture.getContext('2d'));
    Object.assign(ink, { globalCompositeOperation: 'source-in', fillStyle: themeColour('selection') });
    ink.fillRect(0, 0, picture.width, picture.height);
    const [first, last] = [this.#place(camera, x, y), this.#place(camera, x + width, y + height)];
    Object.assign(this.#context, { globalAlpha: 0.6, imageSmoothingEnabled: last.x - first.x < picture.width });
    this.#context.drawImage(picture, first.x, first.y, last.x - first.x, last.y - first.y);
    this.#context.globalAlpha = 1;
  }

  /** @param {Camera} camera @param {Rect} selection */
  #drawSelection(camera, selection, floats = false) {
    const { left, top, right, bottom } = this.#edges(camera, selection);
    this.#context.fillStyle = `${themeColour('selection')}2b`;
    this.#context.fillRect(left, top, right - left, bottom - top);
    this.#context.strokeStyle = themeColour('selection');
    this.#context.lineWidth = 2;
    this.#context.setLineDash(floats ? [6, 4] : []);
    this.#context.strokeRect(left, top, Math.max(right - left, 1), Math.max(bottom - top, 1));
    this.#context.setLineDash([]);
  }
}
