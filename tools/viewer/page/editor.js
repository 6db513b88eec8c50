// Changes to the cells and the rule. The server makes each one, and can undo it; a sketch stands in meanwhile.

import { element, find, say } from './dom.js';
import { selected } from './selection.js';
import * as server from './server.js';

/** @import {Jobs} from './jobs.js' */
/** @import {Cell, Rect} from './numbers.js' */
/** @import {Player} from './player.js' */
/** @import {Claim, Edited, Query} from './server.js' */
/** @import {Viewer} from './viewer.js' */

export class Editor {
  #viewer;
  #jobs;
  #player;
  /** @type {WeakMap<Rect, Rect>} Where a selection has been moved to, for edits that were waiting meanwhile. */
  #moved = new WeakMap();

  /** @param {Viewer} viewer @param {Jobs} jobs @param {Player} player */
  constructor(viewer, jobs, player) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    this.#player = player;
    const showSteps = () => {
      for (const id of /** @type {const} */ (['undo', 'redo'])) {
        const label = jobs.status[id];
        find(id, HTMLButtonElement).disabled = label === '';
        element(id).title = id === 'undo' ? `Undo ${label} (Z)` : `Redo ${label} (Shift+Z)`;
      }
    };
    jobs.addEventListener('status', showSteps);
    showSteps();
  }

  /** Stops playing, and says whether it was. A change that waited for a long job would land on other cells. */
  #makeWay() {
    const wasPlaying = this.#player.pause();
    if (this.#viewer.isAway) throw new Error('nothing can be changed until the server answers');
    if (this.#jobs.isLong && !wasPlaying) throw new Error('other work is running: wait for it, or cancel it');
    return wasPlaying;
  }

  /** Gives a function that makes edits to the generation that is now on the screen. */
  begin() {
    const viewer = this.#viewer;
    let meant = this.#makeWay() ? null : viewer.shown;
    return (/** @type {(claim: Claim) => Promise<Edited | null>} */ send) =>
      this.#jobs.run(async (claim) => {
        meant ??= viewer.shown;
        if (meant.generation !== viewer.shown.generation || meant.opened !== viewer.shown.opened)
          throw new Error('the pattern moved on before the edit, so nothing was done');
        const edited = await send(claim);
        if (edited?.notes?.length) say(edited.notes.join('; '));
        return edited && this.#jobs.take(edited);
      });
  }

  /** @param {'undo' | 'redo'} direction */
  retrace(direction) {
    this.#makeWay();
    return this.#jobs.run(async (claim) => {
      const { selection } = await this.#jobs.take(await server.edit(claim, direction));
      if (selection) this.#viewer.select(selection);
    });
  }

  /** @param {string} rule */
  setRule(rule) {
    return this.begin()((claim) => server.edit(claim, 'rule', { rule }));
  }

  /** @param {boolean} outside */
  clear(outside) {
    return this.onSelection('clear', outside ? { outside: 1 } : {});
  }

  /** @param {Cell} by */
  move(by) {
    return this.onSelection('move', { by: server.cellText(by) });
  }

  /** @param {string} turn Such as `rotate 90` or `flip x`. */
  turn(turn) {
    return this.onSelection('move', { turn });
  }

  /**
   * @param {'clear' | 'move'} action @param {Query} how
   * @param {(claim: Claim, rect: Rect) => Promise<unknown>} [first] The edit is made only if this succeeds.
   */
  onSelection(action, how, first) {
    let rect = selected(this.#viewer);
    return this.begin()(async (claim) => {
      while (this.#moved.has(rect)) rect = this.#moved.get(rect) ?? rect;
      await first?.(claim, rect);
      const edited = await this.#jobs.take(await server.edit(claim, action, { ...server.within(rect), ...how }));
      if (edited.selection) this.#moved.set(rect, edited.selection);
      if (this.#viewer.selection === rect) this.#viewer.select(edited.selection);
      return edited;
    });
  }
}
