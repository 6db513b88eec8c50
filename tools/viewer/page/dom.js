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
export const isTyping = (event) =>
  event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;

/** A colour of the theme, from style.css. @param {string} name */
export const themeColour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

let messageTimer = 0;

/**
 * A note goes by itself. An error stays until it is dismissed or something else is done, and so does an offer.
 * @param {string} text @param {'note' | 'error'} kind @param {{text: string, run: () => unknown}} [offer]
 */
export function say(text, kind = 'note', offer = undefined) {
  clearTimeout(messageTimer);
  element('message').className = `card ${kind}`;
  element('message').hidden = text === '';
  setText(
    'message-text',
    text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)),
  );
  setText('offer', offer?.text ?? '');
  element('offer').hidden = !offer;
  element('offer').onclick = offer?.run ?? null;
  if (text && kind === 'note' && !offer) messageTimer = setTimeout(() => say(''), 2500 + 40 * text.length);
}

/** Takes an offer back, unless something else has been said since. @param {{run: () => unknown}} offer */
export const withdraw = (offer) => element('offer').onclick === offer.run && say('');

/** @param {unknown} error */
export const sayError = (error) => say(error instanceof Error ? error.message : String(error), 'error');

/** Does what the user asked, and shows why if it cannot. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    sayError(error);
  }
}

/** True if there was an error, or an offer, to clear. */
export function clearError() {
  const isThere = element('message').matches('.error:not([hidden])') || !element('offer').hidden;
  if (isThere) say('');
  return isThere;
}
