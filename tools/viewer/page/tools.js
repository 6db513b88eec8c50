// What pressing on the picture does: draw, pick a state, select, move the selection, or place a paste.

import { attempt, element, find, say, setPressed } from './dom.js';
import { ontoTorus } from './lattice.js';
import { holds, least, most } from './numbers.js';
import { Paste } from './paste.js';
import * as server from './server.js';

/** @import {Copied} from './clipboard.js' */
/** @import {Editor} from './editor.js' */
/** @import {Jobs} from './jobs.js' */
/** @import {Cell, Rect} from './numbers.js' */
/** @import {Viewer} from './viewer.js' */
/** @typedef {{move: (cell: Cell) => void, end: (isKept: boolean) => unknown}} Drag */

const NAMES = /** @type {const} */ (['pan', 'draw', 'pick', 'select']);

/** @param {Cell} a @param {Cell} b */
function spanning(a, b) {
  const [x, y] = [least(a.x, b.x), least(a.y, b.y)];
  return { x, y, width: most(a.x, b.x) - x + 1n, height: most(a.y, b.y) - y + 1n };
}

export class Tools {
  /** @type {typeof NAMES[number]} */
  name = 'pan';
  #viewer;
  #jobs;
  #editor;
  #stateField = find('state', HTMLInputElement);
  /** @type {Drag | null} */
  #drag = null;
  /** @type {Paste | null} */
  #paste = null;
  /** @type {Cell | null} */
  #pointer = null;

  /** @param {Viewer} viewer @param {Jobs} jobs @param {Editor} editor */
  constructor(viewer, jobs, editor) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    this.#editor = editor;
    this.#stateField.addEventListener('change', () => this.#setState(Number(this.#stateField.value)));
    this.#stateField.addEventListener('keydown', (event) => {
      if (event.key === 'Enter') element('canvas').focus();
    });
    viewer.addEventListener('line', () => this.#setState(this.#state));
    viewer.addEventListener('draw', () => (element('swatch').style.background = viewer.stage.colourOf(this.#state)));
    viewer.addEventListener('pattern', () => this.abandon());
    this.#setState(1);
  }

  /** The paste that waits for its place, if any. */
  get waiting() {
    return this.#paste?.isWaiting ? this.#paste : null;
  }

  get #state() {
    return Number(this.#stateField.value);
  }

  /** @param {number} state */
  #setState(state) {
    const highest = this.#viewer.about.states - 1;
    Object.assign(this.#stateField, { max: highest, value: Math.min(Math.max(Math.round(state), 0), highest) });
    this.#viewer.redraw();
  }

  /** Choosing the tool that is in use puts it down. @param {typeof NAMES[number]} name */
  choose(name) {
    this.name = name === this.name ? 'pan' : name;
    for (const id of NAMES) setPressed(id, id === this.name);
  }

  cycle() {
    this.choose(NAMES[(NAMES.indexOf(this.name) + 1) % NAMES.length]);
  }

  /** False if the press is for panning. @param {Cell} cell @param {boolean} withShift */
  press(cell, withShift) {
    const selection = this.#viewer.sketch?.box ?? this.#viewer.selection;
    if (this.waiting) {
      this.hover(cell);
      attempt(() => this.waiting?.place(this.#editor));
    } else if (this.name === 'select' && !withShift && selection && holds(selection, cell)) {
      this.#drag = this.#moving(cell, selection);
    } else if (withShift || this.name === 'select') {
      this.#drag = this.#selecting(cell);
    } else if (this.name === 'draw') {
      this.#drag = this.#drawing(cell);
    } else if (this.name === 'pick') {
      this.#pick(cell);
    } else {
      return false;
    }
    return true;
  }

  /** @param {Cell | null} cell Null when the pointer leaves the picture. */
  hover(cell) {
    this.#pointer = cell;
    if (!cell) return;
    this.#drag?.move(cell);
    this.waiting?.moveTo(cell);
  }

  release() {
    const drag = this.#drag;
    this.#drag = null;
    attempt(() => drag?.end(true));
  }

  /** Gives up a drag or a paste. False if there was none. */
  abandon() {
    const hadOne = this.#drag !== null || this.waiting !== null;
    this.#drag?.end(false);
    this.#drag = null;
    this.#paste?.abandon();
    return hadOne;
  }

  /** Lets cells follow the pointer, until they are placed. @param {Promise<Copied>} copied */
  paste(copied) {
    this.abandon();
    element('canvas').focus(); // or Enter would press the button again
    this.#paste = new Paste(this.#viewer, this.#jobs, copied, this.#pointer ?? this.#viewer.cellAt({ x: 0, y: 0 }));
    return this.#paste.preview();
  }

  /** @param {Cell} cell */
  #pick(cell) {
    const state = this.#stateAt(cell);
    // In state 0 the pen would seem dead.
    if (state > 0) this.#setState(state);
    else say(`that cell is empty, so the pen keeps state ${this.#state}. A stroke that starts on that state erases`);
    this.choose('draw');
  }

  /** @param {Cell} cell */
  #stateAt(cell) {
    const { camera, stage, about } = this.#viewer;
    const state = camera.zoom >= 0 ? (stage.stateAt(ontoTorus(cell, about)) ?? stage.stateAt(cell)) : null;
    if (state === null) throw new Error('zoom in until single cells can be seen');
    return state;
  }

  /** @param {Cell} from @returns {Drag} */
  #selecting(from) {
    const viewer = this.#viewer;
    const before = viewer.selection;
    viewer.select(null);
    return { move: (cell) => viewer.select(spanning(from, cell)), end: (isKept) => isKept || viewer.select(before) };
  }

  /** @param {Cell} from @param {Rect} lifted @returns {Drag} */
  #moving(from, lifted) {
    let by = { x: 0n, y: 0n };
    return {
      move: (cell) => {
        by = { x: cell.x - from.x, y: cell.y - from.y };
        this.#viewer.setSketch({ lifted, box: { ...lifted, x: lifted.x + by.x, y: lifted.y + by.y } });
      },
      end: async (isKept) => {
        const { sketch } = this.#viewer;
        try {
          if (isKept && (by.x !== 0n || by.y !== 0n)) await this.#editor.move(by);
        } finally {
          this.#viewer.erase(sketch);
        }
      },
    };
  }

  /**
   * As in Golly, a stroke that starts on a cell in the drawing state erases. It is sent in pieces, each of whatever
   * was drawn while the last was on its way, and is undone as one.
   * @param {Cell} from @returns {Drag}
   */
  #drawing(from) {
    const state = this.#stateAt(from) === this.#state ? 0 : this.#state;
    const edit = this.#editor.begin();
    const gesture = crypto.randomUUID();
    const sketch = { cells: [from], state }; // the first may have been sent already, and joins the pieces
    let isSending = false;
    const send = async () => {
      isSending = true;
      for (let isDue = true; isDue;) {
        let sent = 0;
        const edited = await edit((claim) => {
          sent = sketch.cells.length;
          return server.edit({ ...claim, gesture }, 'draw', { state }, sketch.cells.map(server.cellText).join(' '));
        });
        if (!edited) return this.#viewer.erase(sketch); // and `isSending` stays set, so the rest of the stroke is dropped
        sketch.cells.splice(0, sent - 1);
        isDue = sketch.cells.length > 1;
      }
      isSending = false;
      this.#viewer.erase(sketch);
    };
    const move = (/** @type {Cell} */ cell) => {
      const last = sketch.cells[sketch.cells.length - 1];
      if (cell.x === last.x && cell.y === last.y) return;
      sketch.cells.push(cell);
      this.#viewer.redraw();
      if (isSending) return;
      this.#viewer.setSketch(sketch);
      send();
    };
    this.#viewer.setSketch(sketch);
    send();
    return { move, end: () => {} };
  }
}
