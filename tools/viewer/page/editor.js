// Changes to the cells and the rule. The server makes each one, and can undo it; a sketch stands in meanwhile.

import { element, find, say } from './dom.js';
import { chosen, needed } from './selection.js';
import * as server from './server.js';

/** @import {Jobs} from './jobs.js' */
/** @import {Cell} from './numbers.js' */
/** @import {Player} from './player.js' */
/** @import {Selected} from './selection.js' */
/** @import {Claim, Edited, Query} from './server.js' */
/** @import {Viewer} from './viewer.js' */

const OTHER_WORK = 'other work is running: wait for it, or cancel it';

export class Editor {
  #viewer;
  #jobs;
  #player;
  #unfinished = 0;
  #retracing = 0; // of those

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
    // An edit that is slow is no other work: the next one waits for it.
    if (this.#jobs.isLong && this.#jobs.isBusy && !wasPlaying && this.#unfinished === 0) throw new Error(OTHER_WORK);
    return wasPlaying;
  }

  /**
   * Gives a function that makes edits to the generation that is now on the screen, or that an undo is about to put
   * there. A selection that is given to it takes the edit's own.
   */
  begin() {
    const viewer = this.#viewer;
    let meant = this.#makeWay() || this.#retracing > 0 ? null : viewer.shown;
    /** @param {(claim: Claim) => Promise<Edited>} send @param {Selected} [selected] */
    const edit = (send, selected) =>
      this.#run(async (claim) => {
        meant ??= viewer.shown;
        if (meant.generation !== viewer.shown.generation || meant.opened !== viewer.shown.opened)
          throw new Error('the pattern moved on before the edit, so nothing was done');
        return send(claim);
      }, selected);
    return edit;
  }

  /** @param {'undo' | 'redo'} direction */
  async retrace(direction) {
    this.#makeWay();
    ++this.#retracing;
    await this.#run((claim) => server.edit(claim, direction), this.#viewer.selected);
    --this.#retracing;
  }

  /** Puts lifted cells down. True if that waits for brief edits, which are then not to be cancelled. */
  putDown() {
    const { selected } = this.#viewer;
    const waits = this.#unfinished > 0 && !this.#jobs.isLong;
    const drop = async () => selected.liftedIn && this.#viewer.amend(selected, selected.rect);
    if (waits) this.#jobs.run(drop);
    else drop();
    return waits;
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
   * @param {(claim: Claim, selected: Selected) => Promise<unknown>} [first] The edit is made only if this succeeds.
   */
  onSelection(action, how, first) {
    const selected = chosen(this.#viewer);
    return this.begin()(async (claim) => {
      const cells = needed(selected);
      await first?.(claim, cells);
      return server.edit(claim, action, { ...server.within(cells), ...how });
    }, selected);
  }

  /** @param {(claim: Claim) => Promise<Edited>} send @param {Selected} [selected] */
  #run(send, selected) {
    ++this.#unfinished;
    const job = this.#jobs.run(async (claim) => {
      if (await this.#jobs.isStillLong()) throw new Error(OTHER_WORK);
      const edited = await send(claim);
      const { notes, selection, lifted, line } = edited;
      if (notes?.length) say(notes.join('; '));
      await this.#jobs.take(edited);
      if (selected && selection) this.#viewer.amend(selected, selection, lifted ? line : undefined);
      return edited;
    });
    return job.finally(() => --this.#unfinished);
  }
}
