// The card that shows how a long job is going.

import { element, find, setText } from './dom.js';
import { brief, log2 } from './numbers.js';

/** @import {Job} from './server.js' */

export class Progress {
  /** @type {{seconds: number, done: number}[]} With `done` as the logarithm of the generations. */
  #samples = [];

  /** @param {Job | null} job */
  show(job) {
    element('progress').hidden = !job;
    if (!job || job.seconds < (this.#samples.at(-1)?.seconds ?? 0)) this.#samples = [];
    if (!job) return;
    const bar = find('progress-bar', HTMLProgressElement);
    const hasMoved = job.reached > job.from;
    if (hasMoved) bar.value = this.#share(job);
    else bar.removeAttribute('value');
    const where = job.to > job.from ? `: ${brief(job.reached)} of ${brief(job.to)}` : '';
    setText('progress-text', `${job.title}${where} · ${Math.floor(job.seconds)} s`);
  }

  /**
   * The share of the time, not of the generations: a jump often doubles its pace again and again. The generations
   * are taken to grow as the power of time that fits the second half of the run.
   * @param {Job} job
   */
  #share({ seconds, from, reached, to }) {
    const done = log2(reached - from);
    this.#samples.push({ seconds, done });
    while (this.#samples[1]?.seconds <= seconds / 2) this.#samples.shift();
    const [earlier] = this.#samples;
    const power = earlier.seconds < seconds ? (done - earlier.done) / Math.log2(seconds / earlier.seconds) : 1;
    return 2 ** ((done - log2(to - from)) / Math.max(power, 1));
  }
}
