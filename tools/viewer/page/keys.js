// One table of commands gives the keys, the buttons' actions and tooltips, and the help.

import { element, isTyping, make } from './dom.js';

/**
 * @typedef {object} Command
 * @property {string} text
 * @property {string[]} keys As `KeyboardEvent.key` has them, after `Ctrl+` if Control or Command is held.
 * @property {(event: Event) => unknown} [run] None if the browser or a gesture does the work.
 * @property {string} [button] The id of its button.
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { ' ': 'Space', Escape: 'Esc', ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/** @param {string} key */
const keyName = (key) =>
  KEY_NAMES[key] ?? key.replace(/^[A-Z]$/, 'Shift+$&').replace(/(?<=^|\+)[a-z]$/, (c) => c.toUpperCase());

/** True if the key has a use of its own where the focus is. @param {KeyboardEvent} event */
function belongsToFocus(event) {
  const { key, target } = event;
  if (document.querySelector('dialog[open]') || event.altKey) return true;
  if (isTyping(event)) return key !== 'Escape';
  // Tab steps only on the canvas, which comes last, so every control can still be reached.
  if (key === 'Tab') return event.shiftKey || !(target instanceof HTMLCanvasElement);
  if (key === 'c' && (event.ctrlKey || event.metaKey)) return String(getSelection()) !== '';
  if (key.startsWith('Arrow')) return target instanceof HTMLPreElement;
  return (key === 'Enter' || key === ' ') && target instanceof Element && target.matches('button, summary');
}

/** @param {Record<string, Command[]>} groups By their headings in the help. */
export function attachCommands(groups) {
  const commands = Object.values(groups).flat();
  addEventListener('keydown', (event) => {
    const key = `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.key}`;
    const run = commands.find((command) => command.keys.includes(key))?.run;
    if (!run || belongsToFocus(event)) return;
    event.preventDefault();
    run(event);
  });

  for (const { text, keys, run, button } of commands) {
    if (!button) continue;
    element(button).title = keys.length > 0 ? `${text} (${keyName(keys[0])})` : text;
    element(button).addEventListener('click', (event) => {
      if (event.detail > 0) element('canvas').focus(); // after a click by pointer, Space steps again
      run?.(event);
    });
  }

  const row = (/** @type {Command} */ { text, keys }) =>
    keys.length > 0 ? [make('dt', text), make('dd', ...keys.map((key) => make('kbd', keyName(key))))] : [];
  for (const [heading, group] of Object.entries(groups))
    element('help-keys').append(make('section', make('h3', heading), make('dl', ...group.flatMap(row))));
}
