// Keeps the pattern in view as it runs: by fitting it, or by travelling with it.

import { Camera, FRACTION } from './camera.js';
import { say, setPressed } from './dom.js';
import * as server from './server.js';

/** @import {Player} from './player.js' */
/** @import {Identity} from './server.js' */
/** @import {Guide, Viewer} from './viewer.js' */

// Beyond these, looking for a period would keep the user waiting.
const MOST_POPULATION = 5000n;
const MOST_PERIOD = '1024';

/** Moves with the middle of the bounds, which shakes a little with the phases. @type {Guide} */
function withBounds(camera, from, to) {
  if (!from.bounds || !to.bounds) return camera;
  const [before, after] = [Camera.over(from.bounds, 0), Camera.over(to.bounds, 0)];
  return new Camera(camera.x + after.x - before.x, camera.y + after.y - before.y, camera.zoom);
}

/** Moves at a spaceship's exact mean speed. @param {Identity} ship @returns {Guide} */
function withSpeed({ dx, dy, period }) {
  return (camera, from, to) => {
    const travel = (/** @type {bigint} */ cells) =>
      ((cells * to.generation) << FRACTION) / period - ((cells * from.generation) << FRACTION) / period;
    return new Camera(camera.x + travel(dx), camera.y + travel(dy), camera.zoom);
  };
}

export class Follower {
  #viewer;
  #player;
  /** @type {'follow' | 'autofit' | null} */
  #mode = null;

  /** @param {Viewer} viewer @param {Player} player */
  constructor(viewer, player) {
    this.#viewer = viewer;
    this.#player = player;
    viewer.addEventListener('pattern', () => this.#set(null, null));
  }

  toggleAutofit() {
    if (this.#mode === 'autofit') return this.#set(null, null);
    this.#set('autofit', (_camera, _from, to) => this.#viewer.fitted(to.extent));
    this.#viewer.look(this.#viewer.fitted(this.#viewer.status.extent));
  }

  /** Follows the spaceship that is selected, or else the whole pattern. */
  async toggleFollow() {
    if (this.#mode === 'follow') return this.#set(null, null);
    const viewer = this.#viewer;
    const { selection } = viewer;
    await this.#player.run(async () => {
      const isSought = selection || viewer.status.population <= MOST_POPULATION;
      const ship = isSought ? await server.identify(selection, selection ? {} : { max: MOST_PERIOD }) : null;
      const isShip = ship?.kind === 'spaceship';
      if (selection && !isShip) throw new Error('the selection is not a spaceship, so it cannot be followed');
      this.#set('follow', isShip ? withSpeed(ship) : withBounds);
      const target = selection ?? viewer.status.bounds;
      if (target) viewer.look(Camera.over(target, viewer.camera.zoom));
      viewer.select(null);
      say(isShip ? `following at ${ship.speed}` : 'following the middle of the pattern');
    });
  }

  /** @param {'follow' | 'autofit' | null} mode @param {Guide | null} guide */
  #set(mode, guide) {
    this.#mode = mode;
    this.#viewer.guide = guide;
    for (const id of ['follow', 'autofit']) setPressed(id, id === mode);
  }
}
