// The numbers and words beside the picture.

import { element, make, setPressed, setText } from './dom.js';
import { brief, most, powerOfTwo, withCommas } from './numbers.js';

/** @import {About, Shown} from './server.js' */
/** @import {Viewer} from './viewer.js' */

const PARTS = ['pattern', 'selection', 'downloads'];
const LEAST_LONG = 10n ** 15n; // from here a number is given roughly, with its digits in small print

/** @param {About} about */
function showAbout({ name, rule, comments, notes }) {
  document.title = `${name} · hashlife`;
  setText('name', name);
  setText('rule', rule);
  setText('comments', comments.map((line) => line.slice(3)).join('\n'));
  element('comments-section').hidden = comments.length === 0;
  element('notes').replaceChildren(...notes.map((note) => make('li', note)));
}

/** @param {Shown} shown */
function showNumbers({ generation, population, bounds }) {
  for (const [id, count] of Object.entries({ generation, population })) {
    setText(id, withCommas(count));
    setText(`${id}-roughly`, count >= LEAST_LONG ? `≈ ${brief(count)}` : '');
  }
  setText('summary', `Generation ${brief(generation)} · Population ${brief(population)}`);
  const isVast = bounds && most(bounds.width, bounds.height) >= LEAST_LONG;
  setText('size-roughly', isVast ? `≈ ${brief(bounds.width)} × ${brief(bounds.height)}` : '');
  setText('size', bounds ? `${withCommas(bounds.width)} × ${withCommas(bounds.height)}` : 'empty');
  setText('corner', bounds ? `at (${withCommas(bounds.x)}, ${withCommas(bounds.y)})` : '');
}

/** Cells to pixels, as Golly writes it. @param {number} zoom */
function scaleText(zoom) {
  const factor = Math.abs(zoom);
  const text =
    factor < 6.5
      ? String(Number((2 ** factor).toFixed(1)))
      : Number.isInteger(factor)
        ? powerOfTwo(factor)
        : `2^${factor.toFixed(1)}`;
  return zoom >= 0 ? `1:${text}` : `${text}:1`;
}

/** In a narrow window the panel shows one part at a time, or none. @param {string} part */
export function reveal(part) {
  element('panel').dataset.open = part;
  for (const each of PARTS) setPressed(`show-${each}`, each === part);
}

/** @param {Viewer} viewer */
export function attachPanel(viewer) {
  for (const part of PARTS)
    element(`show-${part}`).addEventListener('click', (event) => {
      reveal(element('panel').dataset.open === part ? '' : part);
      if (event.detail > 0) element('canvas').focus();
    });
  viewer.addEventListener('line', () => showAbout(viewer.about));
  viewer.addEventListener('revision', () => showNumbers(viewer.shown));
  viewer.addEventListener('draw', () => setText('scale', scaleText(viewer.camera.zoom)));
  showAbout(viewer.about);
  showNumbers(viewer.shown);
}
