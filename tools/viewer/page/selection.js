// The selection as text, and what the cells in it are.

import { element, find, make, say } from './dom.js';
import { parseRect, rectText, withCommas } from './numbers.js';
import * as server from './server.js';

/** @import {Player} from './player.js' */
/** @import {Identity} from './server.js' */
/** @import {Viewer} from './viewer.js' */

/** @param {Identity} found */
function facts({ kind, name, period, speed, dx, dy, delay, apgcode, max }) {
  if (!kind) return { Period: `none up to ${withCommas(max)}` };
  return {
    [delay > 0n ? 'Becomes' : 'Object']: name ? `${name} (${kind})` : kind,
    Period: withCommas(period),
    Speed: speed && `${speed}, by (${dx}, ${dy})`,
    Onset: delay > 0n && `after ${withCommas(delay)} generation${delay > 1n ? 's' : ''}`,
    Apgcode: apgcode,
  };
}

/** Identifies the selection, or else the whole pattern. @param {Viewer} viewer @param {Player} player */
export async function identify(viewer, player) {
  const { selection } = viewer;
  player.pause();
  element('identity').replaceChildren();
  const found = await player.run(() => server.identify(selection));
  if (!found || selection !== viewer.selection) return;
  const rows = Object.entries(facts(found)).flatMap(([term, text]) =>
    text ? [make('dt', term), make('dd', text)] : [],
  );
  element('identity').replaceChildren(...rows);
}

/** @param {Viewer} viewer */
export function attachSelection(viewer) {
  const field = find('selection', HTMLInputElement);
  viewer.addEventListener('selection', () => {
    element('identity').replaceChildren();
    field.value = viewer.selection ? rectText(viewer.selection) : '';
  });
  field.addEventListener('change', () => {
    const rect = parseRect(field.value);
    if (rect || field.value.trim() === '') viewer.select(rect);
    else say('a selection is four whole numbers: x, y, width, height', 'error');
  });
}
