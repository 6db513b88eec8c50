// What is on the screen. One frame is asked for at a time, always for the latest camera and generation, and its
// numbers and any move of the camera that follows the pattern are shown together with it.

import { Camera, possibleZoom } from './camera.js';
import { say } from './dom.js';
import { fetchFrame } from './frames.js';
import * as server from './server.js';
import { Stage } from './stage.js';

/** @import {Offset} from './camera.js' */
/** @import {Rect} from './numbers.js' */
/** @import {About, Status} from './server.js' */
/**
 * @typedef {(camera: Camera, from: Status, to: Status) => Camera} Guide
 * Moves the camera as the generation changes.
 */

export const MIDDLE = { x: 0, y: 0 };
const ORIGIN = { x: 0n, y: 0n, width: 1n, height: 1n };

/** @param {Status} a @param {Status} b */
export const isSameMoment = (a, b) => a.opened === b.opened && a.generation === b.generation;

/** Fires `draw` after drawing, and `pattern`, `generation` or `selection` when that changes. */
export class Viewer extends EventTarget {
  /** @type {Rect | null} */
  selection = null;
  /** @type {Guide | null} */
  guide = null;
  #canvas;
  #latest;
  #isStale = false;
  #willDraw = false;
  /** @type {Promise<void> | null} */
  #refreshing = null;
  /** @type {{zoom: number, anchor: Offset, time: number} | null} */
  #glide = null;

  /** @param {HTMLCanvasElement} canvas @param {Status} status @param {About} about */
  constructor(canvas, status, about) {
    super();
    this.#canvas = canvas;
    this.stage = new Stage(canvas);
    this.status = this.#latest = status;
    this.about = about;
    this.camera = this.fitted(status.extent);
    new ResizeObserver(() => {
      this.#draw();
      this.#refresh();
    }).observe(canvas);
  }

  /** @param {Rect | null} rect */
  fitted(rect) {
    return Camera.fitting(rect ?? ORIGIN, this.stage.size);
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

  /** @param {Rect | null} rect */
  select(rect) {
    this.selection = rect;
    this.dispatchEvent(new Event('selection'));
    this.redraw();
  }

  /** Ends when it is on the screen. @param {Status} status */
  async show(status) {
    if (status.serial < this.#latest.serial) return;
    const isSame = isSameMoment(status, this.#latest) && isSameMoment(status, this.status);
    this.#latest = status;
    await (isSame ? this.#refreshing : this.#refresh());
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
    this.stage.draw(this.camera, this.selection);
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
    this.#refreshing ??= this.#fetch()
      .catch((error) => say(error.message, 'error'))
      .then(() => {
        this.#refreshing = null;
        if (this.#isStale) this.#refresh();
        this.redraw();
      });
    // A frame that is already on its way may be of the old view, but the one after it cannot be.
    return this.#refreshing.then(() => this.#refreshing ?? undefined);
  }

  async #fetch() {
    this.#isStale = false;
    const status = this.#latest;
    const isNewPattern = status.opened !== this.status.opened;
    const isNewGeneration = status.generation !== this.status.generation;
    const about = isNewPattern ? await server.about() : this.about;
    const camera = () => {
      if (isNewPattern) return this.fitted(status.extent);
      return isNewGeneration && this.guide ? this.guide(this.camera, this.status, status) : this.camera;
    };
    this.stage.setFrame(await fetchFrame(camera(), this.stage.size, about.most_pixels), about);
    [this.camera, this.status, this.about] = [camera(), status, about];
    if (isNewPattern) {
      this.#glide = null;
      this.select(null);
      this.dispatchEvent(new Event('pattern'));
    }
    if (isNewPattern || isNewGeneration) this.dispatchEvent(new Event('generation'));
  }
}
