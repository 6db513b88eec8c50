// Time. Playing, stepping and jumping all ask the server to go to a generation.

import { say, setPressed, setText } from './dom.js';
import { sleep } from './jobs.js';
import { powerOfTwo } from './numbers.js';
import * as server from './server.js';

/** @import {Jobs} from './jobs.js' */
/** @import {Viewer} from './viewer.js' */

const FRAME_MILLISECONDS = 1000 / 32;

export class Player {
  #viewer;
  #jobs;
  #exponent = 0; // a step is 2^this generations; below 0 it is one generation, and play is slower
  /** @type {string | null} The gesture of this spell of playing. */
  #playing = null;
  #stepping = crypto.randomUUID(); // a gesture, so that steps in a row are undone as one

  /** @param {Viewer} viewer @param {Jobs} jobs */
  constructor(viewer, jobs) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    this.changeSpeed(0);
  }

  get #stride() {
    return 1n << BigInt(Math.max(this.#exponent, 0));
  }

  /** In place of any job, unless the server refuses it. @param {string} [generation] By default the start. */
  goTo(generation) {
    this.pause();
    return this.#jobs.runSoon(async (claim) =>
      this.#jobs.take(await server.go(claim, { generation: generation ?? String(this.#viewer.about.start) })),
    );
  }

  /** @param {bigint} steps Negative to go back. @param {boolean} single One generation, whatever the step. */
  step(steps, single = false) {
    const by = String(single ? steps : steps * this.#stride);
    this.pause();
    return this.#jobs.run(async (claim) => {
      const { about, shown } = this.#viewer;
      if (steps < 0n && about.edited && shown.generation === about.start)
        say('the pattern was edited here: undo that to go further back');
      return this.#jobs.take(await server.go({ ...claim, gesture: this.#stepping }, { by }));
    });
  }

  async togglePlay() {
    if (this.pause()) return;
    const gesture = (this.#playing = crypto.randomUUID());
    setPressed('play', true);
    for (let continues; this.#playing === gesture; continues = 1) {
      const pause = sleep(FRAME_MILLISECONDS * 2 ** Math.max(-this.#exponent, 0));
      const how = { by: String(this.#stride), continues };
      const status = await this.#jobs.run(async (claim) => {
        try {
          return await this.#jobs.take(await server.go({ ...claim, gesture }, how));
        } catch (error) {
          if (!(error instanceof server.Stale || error instanceof server.Cancelled)) throw error;
          if (this.#playing === gesture) say('paused by a change in another tab');
          await this.#jobs.catchUp();
          return null;
        }
      });
      if (!status && this.#playing === gesture) this.pause();
      await pause;
    }
  }

  /** Also stops the step that is under way. True if it was playing. */
  pause() {
    const gesture = this.#playing;
    if (gesture) server.cancel(gesture).catch(() => {}); // a server that has gone is reported elsewhere
    this.#playing = null;
    setPressed('play', false);
    return gesture !== null;
  }

  /** @param {number} doublings */
  changeSpeed(doublings) {
    const exponent = (this.#exponent = Math.min(Math.max(this.#exponent + doublings, -5), 8000));
    setText('speed', exponent < 0 ? `${32 >> -exponent} a second` : `Step ${powerOfTwo(exponent)}`);
  }
}
