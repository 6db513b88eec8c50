// The selection as text.

import { clearError, element, find, say } from './dom.js';
import { parseRect, rectText } from './numbers.js';

/** @import {Viewer} from './viewer.js' */

const field = find('selection', HTMLInputElement);
const BAD_TEXT = 'a selection is four whole numbers: x, y, width, height';

/** The selection, or null for everything. Throws while the field holds something else. @param {Viewer} viewer */
export function chosen(viewer) {
  if (field.ariaInvalid === 'true') throw new Error(BAD_TEXT);
  return viewer.selection;
}

/** The same, for what needs one. @param {Viewer} viewer */
export function selected(viewer) {
  const rect = chosen(viewer);
  if (!rect) throw new Error('select some cells first: Shift-drag, or A for all');
  return rect;
}

/** @param {Viewer} viewer */
export function attachSelection(viewer) {
  viewer.addEventListener('selection', () => {
    if (field.ariaInvalid === 'true') clearError();
    field.ariaInvalid = 'false';
    field.value = viewer.selection ? rectText(viewer.selection) : '';
  });
  field.addEventListener('change', () => {
    const [text, rect] = [field.value, parseRect(field.value)];
    viewer.select(rect);
    if (rect || text.trim() === '') return;
    Object.assign(field, { value: text, ariaInvalid: 'true' });
    say(BAD_TEXT, 'error');
  });
  field.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') element('canvas').focus();
  });
}
