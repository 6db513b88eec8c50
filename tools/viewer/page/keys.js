// One table of commands gives the keys, the buttons' actions and tooltips, and the help.

import { attempt, element, isTyping, make } from './dom.js';

/**
 * @typedef {object} Command
 * @property {string} text
 * @property {string[]} keys As `keyOf` gives them.
 * @property {(event: Event) => unknown} [run] None if the browser or a gesture does the work.
 * @property {string} [button] The id of its button.
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { ' ': 'Space', Escape: 'Esc', ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/** @param {string} key */
const keyName = (key) =>
  key
    .replace(/(?<=^|\+)[A-Z]$/, 'Shift+$&')
    .replace(/(?<=^|\+)[a-z]$/, (letter) => letter.toUpperCase())
    .replace(/ |\w{2,}$/, (name) => KEY_NAMES[name] ?? name);

/**
 * `KeyboardEvent.key`, after `Ctrl+` if Control or Command is held. A letter is a capital only with Shift, whatever
 * Caps Lock says; a named key has `Shift+` instead. Empty if the key is the browser's, or the event is no key.
 * @param {Event} event
 */
export function keyOf(event) {
  if (!(event instanceof KeyboardEvent)) return '';
  const { key, shiftKey } = event;
  // Many keyboards need AltGr or Option for a bracket, and some systems report that as Control and Alt.
  if (event.altKey || event.getModifierState('AltGraph')) return /^[^a-z\d]$/i.test(key) ? key : '';
  const control = event.ctrlKey || event.metaKey ? 'Ctrl+' : '';
  if (key.length > 1) return `${control}${shiftKey ? 'Shift+' : ''}${key}`;
  return control + (shiftKey ? key.toUpperCase() : key.toLowerCase());
}

/** True if the key has a use of its own where the focus is. @param {KeyboardEvent} event */
function belongsToFocus(event) {
  const { key, target } = event;
  if (document.querySelector('dialog[open]')) return true;
  if (isTyping(event)) return key !== 'Escape';
  // Tab steps only on the canvas, which comes last, so every control can still be reached.
  if (key === 'Tab') return !(target instanceof HTMLCanvasElement);
  if (keyOf(event) === 'Ctrl+c') return String(getSelection()) !== '';
  if (target instanceof HTMLSelectElement && ['ArrowUp', 'ArrowDown', ' '].includes(keyOf(event))) return true;
  if (key.startsWith('Arrow')) return target instanceof HTMLPreElement;
  return (key === 'Enter' || key === ' ') && target instanceof Element && target.matches('button, summary');
}

/** Shift is written once before the four arrows. @param {string[]} keys */
const capsOf = (keys) => keys.map((key, i) => make('kbd', keyName(i > 0 ? key.replace('Shift+Arrow', 'Arrow') : key)));

/** @param {Record<string, Command[]>} groups By their headings in the help. */
export function attachCommands(groups) {
  const commands = Object.values(groups).flat();
  addEventListener('keydown', (event) => {
    const run = commands.find((command) => command.keys.includes(keyOf(event)))?.run;
    if (!run || belongsToFocus(event)) return;
    event.preventDefault();
    attempt(() => run(event));
  });

  for (const { text, keys, run, button } of commands) {
    if (!button) continue;
    element(button).title = keys.length > 0 ? `${text} (${keyName(keys[0])})` : text;
    element(button).addEventListener('click', (event) => {
      if (event.detail > 0) element('canvas').focus(); // after a click by pointer, Space steps again
      attempt(() => run?.(event));
    });
  }

  const row = (/** @type {Command} */ { text, keys }) =>
    keys.length > 0 ? [make('dt', text), make('dd', ...capsOf(keys))] : [];
  for (const [heading, group] of Object.entries(groups))
    element('help-keys').append(make('section', make('h3', heading), make('dl', ...group.flatMap(row))));
}
