/** @template {Element} T @param {string} id @param {new () => T} kind @returns {T} */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** Text always goes in as text, never as markup. @param {string} id @param {string} text */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {string} tag @param {(Node | string)[]} children */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} id @param {boolean} pressed */
export const setPressed = (id, pressed) => element(id).setAttribute('aria-pressed', String(pressed));

/** @param {Event} event */
export const isTyping = (event) => event.target instanceof HTMLInputElement;

/** A colour of the theme, from style.css. @param {string} name */
export const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

let messageTimer = 0;

/** A note goes by itself, and an error stays until it is dismissed. @param {string} text @param {'note' | 'error'} kind */
export function say(text, kind = 'note') {
  clearTimeout(messageTimer);
  element('message').className = `card ${kind}`;
  element('message').hidden = text === '';
  setText(
    'message-text',
    text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)),
  );
  if (text && kind === 'note') messageTimer = setTimeout(() => say(''), 2500 + 40 * text.length);
}
