// Keeps the pattern in view as it runs: by fitting it, or by travelling with it.

import { Camera, FRACTION } from './camera.js';
import { say, setPressed } from './dom.js';
import { ontoTorus } from './lattice.js';
import { chosen } from './selection.js';
import * as server from './server.js';

/** @import {Jobs} from './jobs.js' */
/** @import {Rect} from './numbers.js' */
/** @import {Motion} from './server.js' */
/** @import {Guide, Viewer} from './viewer.js' */
/** @typedef {{button: 'follow' | 'autofit', ship?: Motion} | null} Mode */

// Beyond these, looking for a period would keep the user waiting.
const MOST_POPULATION = 5000n;
const MOST_PERIOD = 1024;

/** Moves with the middle of the bounds, which shakes a little with the phases. @type {Guide} */
function withBounds(camera, from, to) {
  if (!from.bounds || !to.bounds) return camera;
  const [before, after] = [Camera.over(from.bounds, 0), Camera.over(to.bounds, 0)];
  return new Camera(camera.x + after.x - before.x, camera.y + after.y - before.y, camera.zoom);
}

/** Moves at a spaceship's exact mean speed. @param {Motion} ship @param {Viewer} viewer @returns {Guide} */
function withSpeed({ dx, dy, period }, viewer) {
  return (camera, from, to) => {
    const travel = (/** @type {bigint} */ cells) =>
      ((cells * to.generation) << FRACTION) / period - ((cells * from.generation) << FRACTION) / period;
    const { x, y } = ontoTorus({ x: camera.x + travel(dx), y: camera.y + travel(dy) }, viewer.about, FRACTION);
    return new Camera(x, y, camera.zoom);
  };
}

export class Follower {
  #viewer;
  #jobs;
  /** @type {Mode} */
  #mode = null;

  /** @param {Viewer} viewer @param {Jobs} jobs */
  constructor(viewer, jobs) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    viewer.addEventListener('pattern', () => (this.mode = null));
  }

  get mode() {
    return this.#mode;
  }

  set mode(mode) {
    const viewer = this.#viewer;
    this.#mode = mode;
    if (mode?.button === 'autofit') viewer.guide = (_camera, _from, to) => viewer.fitted(to.extent);
    else viewer.guide = mode && (mode.ship ? withSpeed(mode.ship, viewer) : withBounds);
    for (const id of ['follow', 'autofit']) setPressed(id, id === mode?.button);
    viewer.dispatchEvent(new Event('guide'));
  }

  toggleAutofit() {
    this.mode = this.#mode?.button === 'autofit' ? null : { button: 'autofit' };
    if (this.#mode) this.#viewer.look(this.#viewer.fitted(this.#viewer.shown.extent));
  }

  /** Follows the spaceship that is selected, or else the whole pattern. */
  toggleFollow() {
    if (this.#mode?.button === 'follow') return void (this.mode = null);
    const viewer = this.#viewer;
    const selected = chosen(viewer);
    const { grid, torus } = viewer.about;
    // At other edges a ship turns or dies, and the bounds are the better guide.
    const keepsCourse = torus !== null || grid.width + grid.height === 0n;
    const isCheap = viewer.shown.population <= MOST_POPULATION && !this.#jobs.isLong;
    if (!selected.rect && !(keepsCourse && isCheap)) return this.#follow(viewer.shown.bounds);
    return this.#jobs.run(async (claim) => {
      const selection = selected.rect;
      const motion = await server.period(claim, selected, selection ? undefined : MOST_PERIOD);
      const ship = motion.kind === 'spaceship' ? motion : undefined;
      if (selection && !ship) throw new Error('the selection is not a spaceship, so it cannot be followed');
      this.#follow(selection ?? viewer.shown.bounds, ship);
    });
  }

  /** @param {Rect | null} target @param {Motion} [ship] */
  #follow(target, ship) {
    const viewer = this.#viewer;
    if (target && !this.#isPartlySeen(target)) viewer.look(Camera.over(target, viewer.camera.zoom));
    this.mode = { button: 'follow', ship };
    viewer.select(null);
    say(ship ? `following at ${ship.speed}` : 'following the middle of the pattern');
  }

  /** True if it is too large for the view, and the user is looking at a part of it. @param {Rect} rect */
  #isPartlySeen({ x, y, width, height }) {
    const { camera, stage } = this.#viewer;
    const [first, last] = [camera.offsetOf(x, y), camera.offsetOf(x + width, y + height)];
    const [across, down] = [stage.size.width / 2, stage.size.height / 2];
    const isSeen = first.x < across && last.x > -across && first.y < down && last.y > -down;
    return isSeen && (last.x - first.x > 2 * across || last.y - first.y > 2 * down);
  }
}
