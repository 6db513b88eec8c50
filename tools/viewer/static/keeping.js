// The browser keeps each tab's pattern, as it was opened or last edited. A new tab starts from the latest.

import { say } from './dom.js';
import { send } from './transport.js';

/** @import {Viewer} from './viewer.js' */
/** @typedef {{tab: string, time: number, name: string, bytes: ArrayBuffer}} Kept */

const MOST_TABS = 20;
const STORE = 'patterns';

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  const opening = indexedDB.open('hashlife', 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(STORE, { keyPath: 'tab' }).createIndex('time', 'time');
  const database = await resultOf(opening);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  database.close(); // once the transaction has ended
  return store;
}

function ownTab() {
  const tab = sessionStorage.getItem('hashlife-tab') ?? `${Date.now()}-${Math.random()}`;
  sessionStorage.setItem('hashlife-tab', tab);
  return tab;
}

/** @returns {Promise<Kept | undefined>} */
export async function recall() {
  const store = await openStore('readonly');
  return (await resultOf(store.get(ownTab()))) ?? (await resultOf(store.index('time').openCursor(null, 'prev')))?.value;
}

/** @param {string} name @param {ArrayBuffer} bytes */
async function remember(name, bytes) {
  const store = await openStore('readwrite');
  const { transaction } = store;
  store.put({ tab: ownTab(), time: Date.now(), name, bytes });
  for (const tab of (await resultOf(store.index('time').getAllKeys())).slice(0, -MOST_TABS)) store.delete(tab);
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The body has `data-kept` while all that is shown would come back. @param {Viewer} viewer */
export function attachKeeping(viewer) {
  let keptLine = 0;
  let isKeeping = false;

  const keep = async () => {
    if (isKeeping) return;
    isKeeping = true;
    document.body.toggleAttribute('data-kept', false);
    try {
      while (keptLine !== viewer.about.line) {
        const [{ line, name }, began] = [viewer.about, performance.now()];
        const { status, bytes } = await send('POST', 'keep', []);
        const text = () => new TextDecoder().decode(bytes);
        if (status !== 200 && text() === 'cancelled') continue; // a jump took its place
        if (status !== 200) throw new Error(text());
        await remember(name, bytes);
        keptLine = line;
        // A large pattern takes a while, and must leave time for editing.
        if (keptLine !== viewer.about.line)
          await new Promise((wake) => setTimeout(wake, 4 * (performance.now() - began)));
      }
      document.body.toggleAttribute('data-kept', true);
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      say(`the browser cannot keep this pattern (${cause}), so download it before you leave`, 'error');
    }
    isKeeping = false;
  };

  viewer.addEventListener('line', keep);
  addEventListener(
    'beforeunload',
    (event) => viewer.about.edited && keptLine !== viewer.about.line && event.preventDefault(),
  );
  keep();
}
