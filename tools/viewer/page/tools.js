// What pressing on the picture does: draw, pick a state, select, move the selection, or place a paste.

import { attempt, element, find, setPressed } from './dom.js';
import { holds, least, most } from './numbers.js';
import * as server from './server.js';

/** @import {Editor} from './editor.js' */
/** @import {Jobs} from './jobs.js' */
/** @import {Cell, Rect} from './numbers.js' */
/** @import {Clip} from './server.js' */
/** @import {Sketch} from './stage.js' */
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
  /** @type {{text: string, turns: string[], clip: Clip, at: Cell} | null} A paste that waits for its place. */
  #floating = null;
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

  get isFloating() {
    return this.#floating !== null;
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
    const { selection } = this.#viewer;
    if (this.#floating) {
      this.hover(cell);
      attempt(() => this.place());
    } else if (this.name === 'select' && !withShift && selection && holds(selection, cell)) {
      this.#drag = this.#moving(cell, selection);
    } else if (withShift || this.name === 'select') {
      this.#drag = this.#selecting(cell);
    } else if (this.name === 'draw') {
      this.#drag = this.#drawing(cell);
    } else if (this.name === 'pick') {
      this.#setState(this.#stateAt(cell));
      this.choose('draw');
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
    if (this.#floating) this.#float({ ...this.#floating, at: cell });
  }

  release() {
    const drag = this.#drag;
    this.#drag = null;
    attempt(() => drag?.end(true));
  }

  /** Gives up a drag or a paste. False if there was none. */
  abandon() {
    const hadOne = this.#drag !== null || this.#floating !== null;
    this.#drag?.end(false);
    this.#drag = null;
    if (this.#floating) this.#float(null);
    return hadOne;
  }

  /** Lets the cells of a pattern's text follow the pointer, until they are placed. @param {string} text */
  paste(text) {
    const { selection, camera } = this.#viewer;
    const at = selection ?? this.#pointer ?? camera.cellAt({ x: 0, y: 0 });
    return this.#jobs.runSoon(async () => this.#float({ text, turns: [], clip: await server.clip(text, []), at }));
  }

  /** Turns the paste that is waiting, or else the selection. @param {string} turn */
  turn(turn) {
    if (!this.#floating) return this.#editor.turn(turn);
    const { text, turns } = this.#floating;
    turns.push(turn);
    return this.#jobs.runSoon(async () => {
      const clip = await server.clip(text, turns);
      if (this.#floating?.turns === turns) this.#float({ ...this.#floating, clip });
    });
  }

  async place() {
    if (!this.#floating) return;
    const { text, turns, at } = this.#floating;
    const edit = this.#editor.begin();
    const { sketch } = this.#viewer;
    this.#floating = null;
    element('placing').hidden = true;
    const edited = await edit((claim) => server.edit(claim, 'paste', { at: server.cellText(at), turn: turns }, text));
    if (edited) this.#viewer.select(edited.selection);
    this.#erase(sketch);
  }

  /** @param {{text: string, turns: string[], clip: Clip, at: Cell} | null} floating */
  #float(floating) {
    this.#floating = floating;
    element('placing').hidden = !floating;
    if (!floating) return this.#sketch(null);
    const { at, clip } = floating;
    const cells = clip.cells.map(({ x, y }) => ({ x: at.x + x, y: at.y + y }));
    this.#sketch({ cells, box: { x: at.x, y: at.y, width: clip.width, height: clip.height } });
  }

  /** @param {Sketch | null} sketch */
  #sketch(sketch) {
    this.#viewer.sketch = sketch;
    this.#viewer.redraw();
  }

  /** Unless a later one has taken its place. @param {Sketch | null} sketch */
  #erase(sketch) {
    if (this.#viewer.sketch === sketch) this.#sketch(null);
  }

  /** @param {Cell} cell */
  #stateAt(cell) {
    const state = this.#viewer.camera.zoom >= 0 ? this.#viewer.stage.stateAt(cell) : null;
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
        this.#sketch({ lifted, box: { ...lifted, x: lifted.x + by.x, y: lifted.y + by.y } });
      },
      end: async (isKept) => {
        const { sketch } = this.#viewer;
        try {
          if (isKept && (by.x !== 0n || by.y !== 0n)) await this.#editor.move(by);
        } finally {
          this.#erase(sketch);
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
        if (!edited) return this.#erase(sketch); // and `isSending` stays set, so the rest of the stroke is dropped
        sketch.cells.splice(0, sent - 1);
        isDue = sketch.cells.length > 1;
      }
      isSending = false;
      this.#erase(sketch);
    };
    const move = (/** @type {Cell} */ cell) => {
      const last = sketch.cells[sketch.cells.length - 1];
      if (cell.x === last.x && cell.y === last.y) return;
      sketch.cells.push(cell);
      this.#viewer.redraw();
      if (isSending) return;
      this.#sketch(sketch);
      send();
    };
    this.#sketch(sketch);
    send();
    return { move, end: () => {} };
  }
}
