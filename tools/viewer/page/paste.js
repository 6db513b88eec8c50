// A paste that waits for its place. It is there from the moment that it is asked for, so that keys act on it even
// before its text has been read or the server has said what it looks like.

import { element } from './dom.js';
import { rectText } from './numbers.js';
import * as server from './server.js';

/** @import {Copied} from './clipboard.js' */
/** @import {Editor} from './editor.js' */
/** @import {Jobs} from './jobs.js' */
/** @import {Cell} from './numbers.js' */
/** @import {Clip} from './server.js' */
/** @import {Sketch} from './stage.js' */
/** @import {Viewer} from './viewer.js' */

/** @param {string[]} rows */
function pictureOf(rows) {
  const picture = new OffscreenCanvas(rows[0].length, rows.length);
  const image = new ImageData(picture.width, picture.height);
  [...rows.join('')].forEach((square, i) => (image.data[4 * i + 3] = square === 'o' ? 255 : 0));
  picture.getContext('2d')?.putImageData(image, 0, 0);
  return picture;
}

export class Paste {
  isWaiting = true;
  #viewer;
  #jobs;
  #copied;
  #corner;
  /** @type {string[]} */
  #turns = [];
  /** @type {Clip | null} */
  #clip = null;
  /** @type {OffscreenCanvas | null} */
  #picture = null;
  /** @type {Sketch | null} */
  #sketch = null;

  /**
   * @param {Viewer} viewer @param {Jobs} jobs @param {Promise<Copied>} copied
   * @param {Cell} otherwise Where it starts if there is no selection.
   */
  constructor(viewer, jobs, copied, otherwise) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    this.#copied = copied;
    const { selected } = viewer;
    /** @type {() => Cell} */
    this.#corner = () => selected.rect ?? otherwise;
    element('placing').hidden = false;
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    this.#corner = () => cell;
    this.#draw();
  }

  /** @param {Cell} by */
  move(by) {
    const before = this.#corner;
    this.#corner = () => ({ x: before().x + by.x, y: before().y + by.y });
    this.#draw();
  }

  /** @param {string} turn */
  turn(turn) {
    this.#turns.push(turn);
    return this.preview();
  }

  /** Gives the paste up if it cannot be read. */
  async preview() {
    try {
      const { text } = await this.#copied;
      const clip = await this.#jobs.runSoon(async () => (this.isWaiting ? server.clip(text, await this.#how()) : null));
      if (!clip) return this.abandon();
      [this.#clip, this.#picture] = [clip, clip.outline && pictureOf(clip.outline.rows)];
      this.#draw();
    } catch (error) {
      this.abandon();
      throw error;
    }
  }

  /** @param {Editor} editor */
  async place(editor) {
    const { selected } = this.#viewer;
    const edit = editor.begin();
    this.#end();
    await edit(async (claim) => {
      const how = { ...(await this.#how()), at: server.cellText(this.#corner()) };
      return server.edit(claim, 'paste', how, (await this.#copied).text);
    }, selected);
    this.#viewer.erase(this.#sketch);
  }

  abandon() {
    if (!this.isWaiting) return;
    this.#end();
    this.#viewer.erase(this.#sketch);
  }

  #end() {
    this.isWaiting = false;
    element('placing').hidden = true;
  }

  async #how() {
    const { box } = await this.#copied;
    return { turn: this.#turns, box: box && rectText(box, ',') };
  }

  #draw() {
    if (!this.#clip || !this.isWaiting) return;
    const [at, { cells, outline, width, height }] = [this.#corner(), this.#clip];
    const moved = (/** @type {Cell} */ { x, y }) => ({ x: at.x + x, y: at.y + y });
    this.#sketch = { box: { x: at.x, y: at.y, width, height } };
    if (outline && this.#picture)
      this.#sketch.outline = { picture: this.#picture, area: { ...outline.area, ...moved(outline.area) } };
    else this.#sketch.cells = cells.map(moved);
    this.#viewer.setSketch(this.#sketch);
  }
}
