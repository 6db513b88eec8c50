// What is on the screen. One frame is asked for at a time, always for the latest camera. Its numbers come with it,
// and any move of the camera that follows the pattern is shown together with them.

import { Camera, possibleZoom } from './camera.js';
import { sayError } from './dom.js';
import { fetchFrame } from './frames.js';
import { cellUnder, covering, HEXAGONS, SQUARES } from './lattice.js';
import { most } from './numbers.js';
import * as server from './server.js';
import { Stage } from './stage.js';
import { Unanswered } from './transport.js';

/** @import {Offset} from './camera.js' */
/** @import {Rect} from './numbers.js' */
/** @import {Selected} from './selection.js' */
/** @import {About, Shown} from './server.js' */
/** @import {Sketch} from './stage.js' */
/**
 * @typedef {(camera: Camera, from: Shown, to: Shown) => Camera} Guide
 * Moves the camera as the generation changes.
 */

export const MIDDLE = { x: 0, y: 0 };
const ORIGIN = { x: 0n, y: 0n, width: 1n, height: 1n };
const LATE_MILLISECONDS = 500;

/**
 * Fires `draw` after drawing; and `pattern`, `line`, `revision` or `selection` when that changes.
 */
export class Viewer extends EventTarget {
  /** @type {Selected} */
  selected = { rect: null };
  /** @type {Guide | null} */
  guide = null;
  /** @type {Sketch | null} */
  sketch = null;
  /** True while the server cannot be reached. */
  isAway = false;
  #showsHexagons = true;
  #canvas;
  #latest;
  #isLate = false;
  #isStale = false;
  #willDraw = false;
  /** @type {Promise<void> | null} */
  #refreshing = null;
  /** @type {{zoom: number, anchor: Offset, time: number} | null} */
  #glide = null;

  /** @param {HTMLCanvasElement} canvas @param {Shown} shown @param {About} about */
  constructor(canvas, shown, about) {
    super();
    this.#canvas = canvas;
    this.stage = new Stage(canvas);
    this.shown = this.#latest = shown;
    this.about = about;
    this.stage.lattice = this.#latticeOf(about);
    this.camera = this.#firstView(shown, about);
    new ResizeObserver(() => {
      this.#draw();
      this.#refresh();
    }).observe(canvas);
  }

  /** @param {Rect | null} rect @param {About} about */
  fitted(rect, about = this.about) {
    return Camera.fitting(rect ?? ORIGIN, this.stage.size, this.#latticeOf(about));
  }

  /** @param {Offset} offset As the camera measures it. */
  cellAt(offset) {
    return cellUnder(this.stage.lattice, this.camera, offset);
  }

  /** @param {About} about */
  #latticeOf(about) {
    return about.hexagonal && this.#showsHexagons ? HEXAGONS : SQUARES;
  }

  toggleHexagons() {
    if (!this.about.hexagonal) throw new Error(`the cells of ${this.about.rule} are not hexagons`);
    this.#showsHexagons = !this.#showsHexagons;
    this.stage.lattice = this.#latticeOf(this.about);
    this.look(this.camera);
  }

  /** The whole of a bounded grid, or else the cells. @param {Shown} shown @param {About} about */
  whole({ extent } = this.shown, { grid } = this.about) {
    const cells = extent ?? ORIGIN;
    const across = grid.width > 0n ? grid : cells;
    const down = grid.height > 0n ? grid : cells;
    return { x: across.x, y: down.y, width: across.width, height: down.height };
  }

  /** Cells that would be a speck in their grid are framed alone. @param {Shown} shown @param {About} about */
  #firstView(shown, about) {
    const [whole, { extent }] = [this.whole(shown, about), shown];
    const isSpeck = extent && most(whole.width, whole.height) > 256n * most(extent.width, extent.height);
    return this.fitted(isSpeck ? extent : whole, about);
  }

  /** @param {Camera} camera */
  look(camera) {
    if (camera.zoom !== this.camera.zoom) this.#glide = null;
    this.camera = camera;
    this.#refresh();
    this.redraw();
  }

  /** The zoom that the camera has, or is on its way to. */
  get zoom() {
    return this.#glide?.zoom ?? this.camera.zoom;
  }

  /** @param {number} zoom @param {Offset} anchor */
  glideTo(zoom, anchor = MIDDLE) {
    if (matchMedia('(prefers-reduced-motion)').matches) return this.look(this.camera.zoomedTo(zoom, anchor));
    this.#glide = { zoom: possibleZoom(zoom), anchor, time: this.#glide?.time ?? performance.now() };
    this.redraw();
  }

  get selection() {
    return this.selected.rect;
  }

  /** True while the selected cells float above the rest. */
  get isLifted() {
    return this.selected.liftedIn === this.shown.line && this.shown.generation === this.about.start;
  }

  /** Makes a new selection, which puts any lifted cells down. @param {Rect | null} rect */
  select(rect) {
    this.selected = { rect };
    this.amend(this.selected, rect);
  }

  /** Says what has become of a selection. @param {Selected} selected @param {Rect | null} rect @param {number} [liftedIn] */
  amend(selected, rect, liftedIn = undefined) {
    Object.assign(selected, { rect, liftedIn });
    if (selected !== this.selected) return;
    this.dispatchEvent(new Event('selection'));
    this.redraw();
  }

  /** @param {Sketch | null} sketch */
  setSketch(sketch) {
    this.sketch = sketch;
    this.redraw();
  }

  /** Unless a later one has taken its place. @param {Sketch | null} sketch */
  erase(sketch) {
    if (this.sketch === sketch) this.setSketch(null);
  }

  /** Ends when it, or a later revision, is on the screen; or if that fails. @param {Shown} shown */
  async show(shown) {
    const isNews = shown.revision > this.#latest.revision;
    if (isNews) this.#latest = shown;
    if (isNews || (this.#isLate && !this.#refreshing)) await this.#refresh();
    else if (shown.revision > this.shown.revision) await this.#refreshed();
  }

  /** Draws the view with nothing over it. Throws if the frame for it cannot be had. */
  async drawPlainly() {
    await this.#refreshed();
    if (this.#isLate) throw new Error('part of the view is unknown until the server answers');
    this.stage.draw(this.camera);
    this.redraw();
  }

  redraw() {
    this.#canvas.ariaBusy = 'true';
    if (this.#willDraw) return;
    this.#willDraw = true;
    requestAnimationFrame(() => {
      this.#willDraw = false;
      this.#continueGlide();
      this.#draw();
    });
  }

  #draw() {
    this.stage.draw(this.camera, {
      selection: this.selection,
      isLifted: this.isLifted,
      sketch: this.sketch,
      isLate: this.#isLate,
    });
    this.#canvas.ariaBusy = String(this.#willDraw || this.#refreshing !== null);
    this.dispatchEvent(new Event('draw'));
  }

  #continueGlide() {
    if (!this.#glide) return;
    const { zoom, anchor, time } = this.#glide;
    const left = (zoom - this.camera.zoom) * Math.exp((time - performance.now()) / 45);
    const hasArrived = Math.abs(left) < 0.01;
    this.look(this.camera.zoomedTo(hasArrived ? zoom : zoom - left, anchor));
    this.#glide = hasArrived ? null : { zoom, anchor, time: performance.now() };
  }

  #refresh() {
    this.#isStale = true;
    this.#canvas.ariaBusy = 'true';
    this.#refreshing ??= this.#fetchOrMark().then(() => {
      this.#refreshing = null;
      if (this.#isStale) this.#refresh();
      this.redraw();
    });
    return this.#refreshed();
  }

  /** A frame that is already on its way may be of the old view, but the one after it cannot be. */
  async #refreshed() {
    await this.#refreshing;
    await this.#refreshing;
  }

  async #fetchOrMark() {
    const timer = setTimeout(() => {
      this.#isLate = true;
      this.redraw();
    }, LATE_MILLISECONDS);
    try {
      await this.#fetch();
      this.#isLate = false;
    } catch (error) {
      if (!(error instanceof Unanswered) && !this.#isLate) sayError(error);
      this.#isLate = true;
    }
    clearTimeout(timer);
  }

  /** @param {Shown} shown @param {About} about */
  #cameraFor(shown, about) {
    if (shown.opened !== this.shown.opened) return this.#firstView(shown, about);
    const hasMoved = shown.generation !== this.shown.generation;
    return hasMoved && this.guide ? this.guide(this.camera, this.shown, shown) : this.camera;
  }

  async #fetch() {
    this.#isStale = false;
    const expected = this.#latest;
    const about = expected.line === this.about.line ? this.about : await server.about();
    const aim = this.#cameraFor(expected, about);
    const room = covering(this.#latticeOf(about), this.stage.size);
    const frame = await fetchFrame({ revision: expected.revision }, aim, room, about.most_pixels);
    const [before, { shown }] = [this.shown, frame];
    if (shown.revision > this.#latest.revision) this.#latest = shown;
    // The server may have moved on meanwhile. Another line has other colours, and perhaps lies elsewhere.
    this.#isStale ||= shown.revision !== expected.revision;
    if (shown.line !== about.line || shown.opened !== expected.opened) {
      this.#isStale = true;
      return;
    }
    this.stage.lattice = this.#latticeOf(about);
    this.stage.setFrame(frame, about);
    const changes = {
      pattern: shown.opened !== before.opened,
      line: about !== this.about,
      revision: shown.revision !== before.revision,
    };
    [this.camera, this.shown, this.about] = [this.#cameraFor(shown, about), shown, about];
    if (changes.pattern) {
      this.#glide = null;
      this.amend(this.selected, null);
    }
    for (const [name, hasChanged] of Object.entries(changes)) if (hasChanged) this.dispatchEvent(new Event(name));
  }
}
