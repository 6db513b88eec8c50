// Time. Playing, stepping and jumping all ask the server to go to a generation. The server does one job at a
// time, so they wait their turn here, and it is asked for its progress meanwhile.

import { element, find, say, setPressed, setText } from './dom.js';
import { brief, most, powerOfTwo, share } from './numbers.js';
import * as server from './server.js';

/** @import {Job, Status} from './server.js' */
/** @import {Viewer} from './viewer.js' */

const FRAME_MILLISECONDS = 1000 / 32;
const PATIENCE_MILLISECONDS = 400; // a job that takes longer shows its progress

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {Job | null} job */
function showProgress(job) {
  element('progress').hidden = !job || job.seconds * 1000 < PATIENCE_MILLISECONDS;
  if (!job) return;
  const bar = find('progress-bar', HTMLProgressElement);
  const isJump = job.to > job.from;
  if (isJump) bar.value = share(job.reached - job.from, job.to - job.from);
  else bar.removeAttribute('value');
  const where = isJump ? `: ${brief(job.reached)} of ${brief(job.to)}` : '';
  setText('progress-text', `${job.title}${where} · ${Math.floor(job.seconds)} s`);
}

export class Player {
  #viewer;
  #status;
  #exponent = 0; // a step is 2^this generations; below 0 it is one generation, and play is slower
  /** @type {object | null} Stands for one spell of playing. */
  #playing = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #cancellations = 0;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#status = viewer.status;
    this.changeSpeed(0);
    this.#watch();
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /**
   * Runs a job after those before it. An error is shown, and gives null, as does cancelling.
   * @template T @param {() => Promise<T>} job @returns {Promise<T | null>}
   */
  run(job) {
    const cancellations = this.#cancellations;
    ++this.#waiting;
    const turn = this.#queue.then(async () => {
      try {
        return cancellations === this.#cancellations ? await job() : null;
      } catch (error) {
        await this.#poll();
        // A browser may tire of waiting for a job that goes on.
        const isFault = error instanceof server.Unanswered ? !this.#status.job : !(error instanceof server.Cancelled);
        if (isFault && error instanceof Error) say(error.message, 'error');
        return null;
      } finally {
        --this.#waiting;
        showProgress(null);
      }
    });
    return (this.#queue = turn);
  }

  /** Runs a job that changes what is shown, in place of any others. @param {() => Promise<Status>} job */
  async replace(job) {
    await this.cancel();
    say('');
    return this.run(async () => this.#take(await job()));
  }

  /** @param {string} generation */
  goTo(generation) {
    return this.replace(() => server.go(generation));
  }

  /** @param {bigint} steps Negative to go back. @param {boolean} single One generation, whatever the step. */
  step(steps, single = false) {
    const by = single ? steps : steps << BigInt(Math.max(this.#exponent, 0));
    return this.run(async () => {
      const generation = most(this.#status.generation + by, this.#viewer.about.start);
      return this.#take(await server.go(String(generation)));
    });
  }

  async togglePlay() {
    if (this.#playing) return this.pause();
    const spell = (this.#playing = {});
    setPressed('play', true);
    while (this.#playing === spell) {
      const pause = sleep(FRAME_MILLISECONDS * 2 ** Math.max(-this.#exponent, 0));
      if (!(await this.step(1n)) && this.#playing === spell) this.pause();
      await pause;
    }
  }

  pause() {
    this.#playing = null;
    setPressed('play', false);
  }

  /** Stops playing and every job, even one that another tab began. */
  async cancel() {
    this.pause();
    ++this.#cancellations;
    // The first request to cancel may overtake the job that it is meant for.
    for (let job = this.#status.job; this.isBusy || job; await sleep(20)) {
      const status = await server.cancel().catch(() => null);
      if (!status) return;
      this.#take(status);
      job = status.job;
    }
  }

  /** @param {number} doublings */
  changeSpeed(doublings) {
    const exponent = (this.#exponent = Math.min(Math.max(this.#exponent + doublings, -5), 8000));
    setText('speed', exponent < 0 ? `${32 >> -exponent} a second` : `Step ${powerOfTwo(exponent)}`);
  }

  /** @param {Status} status */
  async #take(status) {
    if (status.serial > this.#status.serial) {
      // A job that no request of ours waits for, as after a reload, has no other way to tell of its failure.
      if (this.#status.job && !status.job && status.failure && !this.isBusy) say(status.failure, 'error');
      this.#status = status;
      showProgress(status.job);
    }
    await this.#viewer.show(status);
    return status;
  }

  async #poll() {
    try {
      await this.#take(await server.status());
    } catch (error) {
      if (error instanceof Error) say(error.message, 'error');
    }
  }

  async #watch() {
    for (let tick = 1; ; ++tick) {
      await sleep(150);
      if (this.isBusy || this.#status.job || tick % 10 === 0) await this.#poll();
    }
  }
}
