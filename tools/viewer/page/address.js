// The address keeps the view, as `#x=12.5&y=-3&zoom=4&gen=1000`.

import { Camera, FRACTION } from './camera.js';
import { say } from './dom.js';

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

/** @param {Viewer} viewer @param {Player} player */
export function attachAddress(viewer, player) {
  let timer = 0;
  let restoring = 0;

  const save = () => {
    timer = 0;
    if (restoring > 0) return;
    const { x, y, zoom } = viewer.camera;
    const place = `x=${placeText(x)}&y=${placeText(y)}&zoom=${Number(zoom.toFixed(5))}`;
    history.replaceState(null, '', `#${place}&gen=${viewer.status.generation}`);
  };

  /** @param {boolean} mayJump */
  const restore = async (mayJump) => {
    const given = new URLSearchParams(location.hash.slice(1));
    const [x, y, zoom] = [parsePlace(given.get('x')), parsePlace(given.get('y')), Number(given.get('zoom') ?? NaN)];
    const hasView = x !== null && y !== null && Number.isFinite(zoom);
    const generation = given.get('gen');
    if (hasView) viewer.look(new Camera(x, y, zoom));
    if (mayJump && generation !== null && generation !== String(viewer.status.generation)) {
      ++restoring;
      await player.goTo(generation);
      --restoring;
      viewer.look(hasView ? viewer.camera : viewer.fitted(viewer.status.extent));
    }
    if (!hasView && ['x', 'y', 'zoom'].some((name) => given.has(name)))
      say('the view in the address needs numbers for x, y and zoom', 'error');
  };

  viewer.addEventListener('draw', () => (timer ||= setTimeout(save, LEAST_MILLISECONDS)));
  addEventListener('hashchange', () => restore(true));
  restore(!viewer.status.job); // a reload leaves a jump running
}
