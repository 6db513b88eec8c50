// The address keeps the view, as `#x=12.5&y=-3&zoom=4&gen=1000&of=KEY`, where the key says of which pattern.
// Following is kept beside it, for a reload.

import { Camera, FRACTION } from './camera.js';
import { say, withdraw } from './dom.js';
import { brief, parseInteger } from './numbers.js';

/** @import {Follower} from './follow.js' */
/** @import {Jobs} from './jobs.js' */
/** @import {Player} from './player.js' */
/** @import {Viewer} from './viewer.js' */

const LEAST_MILLISECONDS = 350; // between changes: browsers refuse a flood of them

/** To a hundredth of a cell. @param {bigint} place */
function placeText(place) {
  const size = place < 0n ? -place : place;
  const digits = String((size * 100n + (1n << (FRACTION - 1n))) >> FRACTION).padStart(3, '0');
  return `${place < 0n ? '-' : ''}${digits.slice(0, -2)}${`.${digits.slice(-2)}`.replace(/\.?0+$/, '')}`;
}

/** @param {string | null} text */
function parsePlace(text) {
  const parts = /^(-?\d{1,2500})(?:\.(\d{1,9}))?$/.exec(text ?? '');
  if (!parts) return null;
  const [, whole, fraction = ''] = parts;
  return (BigInt(whole + fraction) << FRACTION) / 10n ** BigInt(fraction.length);
}

/** @param {string} address */
function parseAddress(address) {
  const given = new URLSearchParams(new URL(address).hash.slice(1));
  const [x, y, zoom] = [parsePlace(given.get('x')), parsePlace(given.get('y')), Number(given.get('zoom') ?? NaN)];
  const camera = x !== null && y !== null && Number.isFinite(zoom) ? new Camera(x, y, zoom) : null;
  const isBad = !camera && ['x', 'y', 'zoom'].some((name) => given.has(name));
  return { camera, generation: given.get('gen'), key: given.get('of'), isBad };
}

/** @param {Viewer} viewer @param {Jobs} jobs @param {Player} player @param {Follower} follower */
export function attachAddress(viewer, jobs, player, follower) {
  let timer = 0;
  let restoring = 0;

  const save = () => {
    if (restoring > 0) return;
    const { x, y, zoom } = viewer.camera;
    const place = `x=${placeText(x)}&y=${placeText(y)}&zoom=${Number(zoom.toFixed(5))}`;
    history.replaceState(
      { mode: follower.mode, shown: viewer.shown },
      '',
      `#${place}&gen=${viewer.shown.generation}&of=${viewer.about.key}`,
    );
  };

  /** @param {ReturnType<typeof parseAddress>} given */
  const isForAnother = ({ key }) => key !== null && key !== viewer.about.key;

  /** @param {ReturnType<typeof parseAddress>} given */
  const restore = async (given) => {
    const { camera, generation, isBad } = given;
    if (isForAnother(given)) {
      say(`that address was for another pattern than ${viewer.about.name}, so nothing has moved`);
      return viewer.redraw(); // which writes the true address
    }
    ++restoring;
    follower.mode = null;
    if (camera) viewer.look(camera);
    if (generation !== null && generation !== String(viewer.shown.generation)) {
      await player.goTo(generation);
      viewer.look(camera ? viewer.camera : viewer.fitted(viewer.shown.extent));
    }
    --restoring;
    if (isBad) say('the view in the address needs numbers for x, y and zoom', 'error');
  };

  // An address lags behind the server. So one that is loaded moves only a pattern that is still at its start.
  const given = parseAddress(location.href);
  const kept = history.state;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const isReload = navigation?.type === 'reload';
  if (isForAnother(given) || (!isReload && !jobs.status.job && viewer.shown.generation === viewer.about.start)) {
    restore(given);
  } else if (!kept || kept.shown.opened === viewer.shown.opened) {
    restore({ ...given, generation: null });
    const named = parseInteger(given.generation ?? '');
    if (!isReload && named !== null && named < viewer.about.start) {
      say(`the address names generation ${brief(named)}, but the pattern now starts at ${brief(viewer.about.start)}`);
    } else if (!isReload && named !== null && named !== viewer.shown.generation) {
      const offer = { text: 'Go there', run: () => restore(given) };
      viewer.addEventListener('line', () => withdraw(offer));
      viewer.addEventListener('revision', () => named === viewer.shown.generation && withdraw(offer));
      say(`the pattern has moved on from generation ${brief(named)}, which the address names`, 'note', offer);
    }
  }
  if (kept?.shown.opened === viewer.shown.opened && restoring === 0) {
    follower.mode = kept.mode;
    if (viewer.guide) viewer.look(viewer.guide(viewer.camera, kept.shown, viewer.shown));
  }

  const saveSoon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      save();
    }, LEAST_MILLISECONDS);
  };
  viewer.addEventListener('draw', saveSoon);
  viewer.addEventListener('guide', save);
  addEventListener('hashchange', (event) => restore(parseAddress(event.newURL)));
}
