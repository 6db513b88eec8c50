// The address keeps the view, as `#x=12.5&y=-3&zoom=4&gen=1000`. Following is kept beside it, for a reload.

import { Camera, FRACTION } from './camera.js';
import { say } from './dom.js';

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
  return { camera, generation: given.get('gen'), isBad };
}

/** @param {Viewer} viewer @param {Jobs} jobs @param {Player} player @param {Follower} follower */
export function attachAddress(viewer, jobs, player, follower) {
  let timer = 0;
  let restoring = 0;

  const save = () => {
    if (restoring > 0) return;
    const { x, y, zoom } = viewer.camera;
    const place = `x=${placeText(x)}&y=${placeText(y)}&zoom=${Number(zoom.toFixed(5))}`;
    history.replaceState({ mode: follower.mode, shown: viewer.shown }, '', `#${place}&gen=${viewer.shown.generation}`);
  };

  /** @param {ReturnType<typeof parseAddress>} given */
  const restore = async ({ camera, generation, isBad }) => {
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
  if (!isReload && !jobs.status.job && viewer.shown.generation === viewer.about.start) {
    restore(given);
  } else if (!kept || kept.shown.opened === viewer.shown.opened) {
    restore({ ...given, generation: null });
    if (!isReload && given.generation !== null && given.generation !== String(viewer.shown.generation)) {
      const offer = { text: 'Go there', run: () => restore(given) };
      say(
        `the pattern has moved on from generation ${given.generation.slice(0, 40)}, which the address names`,
        'note',
        offer,
      );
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
