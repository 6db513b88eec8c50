// The selection as text, and as what a command acts on.
//
// A command takes the `Selected` when its key is pressed, but looks inside only when its turn comes. The edits before
// it have by then put their results there, however slow the link. What the user selects meanwhile is another one.

import { clearError, element, find, say } from './dom.js';
import { parseRect, rectText } from './numbers.js';

/** @import {Rect} from './numbers.js' */
/** @import {Viewer} from './viewer.js' */
/**
 * @typedef {object} Selected
 * @property {Rect | null} rect None for everything.
 * @property {number} [liftedIn] The line in which its cells float above the rest.
 */

const field = find('selection', HTMLTextAreaElement);
const BAD_TEXT = 'a selection is four whole numbers: x, y, width, height';

/** Throws while the field holds something that is no selection. @param {Viewer} viewer */
export function chosen(viewer) {
  if (field.ariaInvalid === 'true') throw new Error(BAD_TEXT);
  return viewer.selected;
}

/** For what cannot act on everything. @param {Selected} selected */
export function needed({ rect, liftedIn }) {
  if (!rect) throw new Error('select some cells first: Shift-drag, or A for all');
  return { rect, liftedIn };
}

function fitField() {
  field.style.height = '';
  if (field.scrollHeight > field.clientHeight) field.style.height = `${field.scrollHeight + 2}px`;
}

/** @param {Viewer} viewer */
export function attachSelection(viewer) {
  const show = () => {
    if (field.ariaInvalid === 'true') clearError();
    field.ariaInvalid = 'false';
    field.value = viewer.selection ? rectText(viewer.selection) : '';
    fitField();
  };
  // The result of an earlier edit must not replace what is being typed.
  viewer.addEventListener('selection', () => document.activeElement !== field && show());
  field.addEventListener('blur', () => field.ariaInvalid !== 'true' && show());
  viewer.addEventListener('draw', () => (element('lifted').hidden = !viewer.isLifted));
  new ResizeObserver(fitField).observe(element('panel'));
  field.addEventListener('input', fitField);
  field.addEventListener('change', () => {
    const [text, rect] = [field.value, parseRect(field.value)];
    viewer.select(rect);
    show();
    if (rect || text.trim() === '') return;
    Object.assign(field, { value: text, ariaInvalid: 'true' });
    fitField();
    say(BAD_TEXT, 'error');
  });
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    element('canvas').focus();
    if (field.ariaInvalid === 'true') field.select();
  });
}
