// The server does one job at a time, so this tab's wait their turn here. The server is also asked for its status
// all the while: that gives a job's progress, what other tabs do, and word that it has gone away or come back.

import { clearError, element, say, sayError, setText } from './dom.js';
import { Progress } from './progress.js';
import * as server from './server.js';
import { abandon, Unanswered } from './transport.js';

/** @import {Claim, Status} from './server.js' */
/** @import {Viewer} from './viewer.js' */

const LEAST_LONG_SECONDS = 0.4;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** @param {Status} status */
const isNoticeable = ({ job }) => job !== null && job.seconds >= LEAST_LONG_SECONDS;

/** Fires `status` when it has a later one. */
export class Jobs extends EventTarget {
  #viewer;
  #progress = new Progress();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #cancellations = 0;
  #isCancelling = false;

  /** @param {Viewer} viewer @param {Status} status */
  constructor(viewer, status) {
    super();
    this.#viewer = viewer;
    this.status = status;
    this.#watch();
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /** True while the server's job, whoever began it, has run long enough to be noticed and is to go on. */
  get isLong() {
    return isNoticeable(this.status) && !this.#isCancelling;
  }

  /** The same, by a fresh status. The last one may tell of a job that has ended since. */
  async isStillLong() {
    if (this.isLong) await this.#poll();
    return this.isLong;
  }

  /**
   * Runs a job after those before it. An error is shown, and gives null, as does cancelling.
   * @template T @param {(claim: Claim) => Promise<T>} job @returns {Promise<T | null>}
   */
  run(job) {
    const cancellations = this.#cancellations;
    return this.#enqueue(this.#queue, async (claim) => (cancellations === this.#cancellations ? job(claim) : null));
  }

  /**
   * The same, but without waiting for a long job. The server decides whether that one goes on.
   * @template T @param {(claim: Claim) => Promise<T>} job @returns {Promise<T | null>}
   */
  runSoon(job) {
    let isReady = false;
    this.#queue.then(() => (isReady = true));
    const ready = async () => {
      while (!isReady && !this.isLong) await sleep(5);
    };
    return this.#enqueue(Promise.resolve().then(ready), job);
  }

  /** Ends when it is on the screen. @template {Status} T @param {T} status */
  async take(status) {
    this.#note(status);
    await this.#viewer.show(status);
    return status;
  }

  /** Ends when the server's present state is on the screen, or if it cannot be reached. */
  async catchUp() {
    await this.#poll();
    await this.#viewer.show(this.status);
  }

  /** Stops every job, even one that another tab began. Later ones wait until they have stopped. */
  cancel() {
    if (this.#isCancelling || (!this.isBusy && !this.status.job)) return;
    this.#isCancelling = true;
    ++this.#cancellations;
    let isIdle = false;
    const before = this.#queue.then(() => (isIdle = true));
    const cancelling = async () => {
      // The first request to cancel may overtake the job that it is meant for.
      for (let isOver = false; !isOver; await sleep(20)) {
        const status = await server.cancel().catch(() => null);
        isOver = !status || (isIdle && !status.job);
      }
      await this.catchUp();
      this.#isCancelling = false;
    };
    this.#queue = Promise.all([before, cancelling()]);
  }

  /** @template T @param {Promise<unknown>} before @param {(claim: Claim) => Promise<T | null>} job */
  #enqueue(before, job) {
    clearError();
    ++this.#waiting;
    const turn = before.then(async () => {
      const cancellations = this.#cancellations;
      try {
        return await job({ revision: this.#viewer.shown.revision });
      } catch (error) {
        // What waits behind it was meant for its result, and goes too.
        if (cancellations === this.#cancellations) ++this.#cancellations;
        await this.catchUp();
        if (!(error instanceof Unanswered)) {
          if (!(error instanceof server.Cancelled)) sayError(error);
        } else if (!this.status.job && !this.#viewer.isAway) {
          // With a job, the browser only tired of waiting for it.
          say('the connection broke, so that may not have been done', 'error');
        }
        return null;
      } finally {
        // A job that has ended must not go on refusing edits until the next poll.
        await this.isStillLong();
        --this.#waiting;
      }
    });
    this.#queue = Promise.all([this.#queue, turn]).then(() => null);
    return turn;
  }

  /** @param {Status} status */
  #note(status) {
    if (status.serial < this.status.serial) return;
    // A job that no request of ours waits for, as after a reload, has no other way to tell of its failure.
    if (this.isLong && !status.job && status.failure && !this.isBusy) say(status.failure, 'error');
    this.status = status;
    this.#progress.show(isNoticeable(status) ? status.job : null);
    this.dispatchEvent(new Event('status'));
  }

  async #poll() {
    let trouble = '';
    try {
      const status = await server.status();
      this.#note(status);
      this.#viewer.show(status);
    } catch (error) {
      trouble = error instanceof Error ? error.message : String(error);
      this.status = { ...this.status, job: null };
      this.#progress.show(null);
      abandon();
    }
    if (this.#viewer.isAway && !trouble) clearError();
    element('connection').hidden = trouble === '';
    setText(
      'connection',
      trouble.replace(/^./, (letter) => letter.toUpperCase()),
    );
    this.#viewer.isAway = trouble !== '';
  }

  async #watch() {
    for (;;) {
      await sleep(this.#viewer.isAway ? 500 : 200);
      await this.#poll();
    }
  }
}
