// What the page gains when it has no server: a pattern to begin with, the classics, and links that carry a pattern.

import { attempt, element, make, say, sayError } from './dom.js';
import { attachKeeping, recall } from './keeping.js';
import * as server from './server.js';
import { send } from './transport.js';

const LONGEST_LINK = 8000;

/** @param {string} address */
const givenIn = (address) => new URLSearchParams(new URL(address).hash.slice(1));

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(`patterns/${path}`);
  if (!response.ok) throw new Error(`this site lacks patterns/${path}`);
  return response.blob();
}

/** @param {Blob | string} bytes @param {string} [name] */
const open = async (bytes, name) => server.open({ revision: (await server.status()).revision }, bytes, { name });

/** Gives the generation that was on show before a reload. */
async function openFirst() {
  const given = givenIn(location.href);
  const linked = given.get('pattern');
  const name = given.get('name') ?? 'linked pattern';
  // The engine is new, so what the address knows of the last one is of no use.
  const isReload = history.state !== null;
  const generation = isReload ? given.get('gen') : null;
  for (const old of ['pattern', 'name', ...(isReload ? ['of', 'gen'] : [])]) given.delete(old);
  history.replaceState(null, '', `#${given}`);

  const kept = linked === null ? await recall().catch(() => undefined) : undefined;
  if (linked !== null) await open(linked, name);
  else if (kept) await open(new Blob([kept.bytes]), kept.name);
  else await open(await fetched('guns/gosper-gun.rle'), 'gosper-gun.rle');
  return generation;
}

async function start() {
  if (!('Suspending' in WebAssembly))
    throw new Error('this browser cannot suspend WebAssembly (JSPI): use a recent Chrome, Edge or Firefox');
  const { status, bytes } = await send('POST', 'start', [...new URLSearchParams(location.search)]);
  if (status !== 200) throw new Error(new TextDecoder().decode(bytes));
}

await start().catch((error) => {
  sayError(error);
  throw error;
});
const first = await openFirst().catch((error) => (error instanceof Error ? error : null));
const { viewer, jobs, player, transfers } = await import('./main.js');

if (first instanceof Error) {
  sayError(first);
  viewer.addEventListener('line', () => attachKeeping(viewer), { once: true }); // or the empty grid would replace what is kept
} else {
  attachKeeping(viewer);
  if (first !== null && first !== String(viewer.shown.generation)) player.goTo(first);
}

async function copyLink() {
  const { states, name } = viewer.about;
  const written = await jobs.runSoon((claim) => server.write(claim, null, states > 2 ? 'mc' : 'rle'));
  if (!written) return;
  const link = new URL(location.pathname, location.href);
  const given = givenIn(location.href);
  for (const old of ['of', 'gen']) given.delete(old);
  given.set('name', name);
  given.set('pattern', await written.bytes.slice(0, LONGEST_LINK).text());
  link.hash = String(given);
  if (link.href.length > LONGEST_LINK) throw new Error('this pattern is too large for a link: download it instead');
  await navigator.clipboard.writeText(link.href);
  say('copied a link that holds the pattern as it is now');
}

const link = Object.assign(make('button', 'Link'), { id: 'link', title: 'Copy a link that holds this pattern' });
link.addEventListener('click', () => attempt(copyLink));
addEventListener('hashchange', ({ newURL }) => {
  const given = givenIn(newURL);
  const linked = given.get('pattern');
  if (linked !== null) attempt(() => transfers.openFiles([new File([linked], given.get('name') ?? 'linked pattern')]));
});

const classics = Object.assign(document.createElement('select'), { id: 'classics', ariaLabel: 'Classic patterns' });
classics.append(new Option('Classics…', ''));
classics.addEventListener('change', () => {
  const path = classics.value;
  classics.value = '';
  element('canvas').focus();
  attempt(async () => transfers.openFiles([new File([await fetched(path)], path.replace(/.*\//, ''))]));
});
classics.style.marginLeft = 'auto';
element('tools').append(classics, link);

/** @type {Record<string, HTMLOptGroupElement>} */
const groups = {};
for (const line of (await (await fetched('index.tsv')).text()).trim().split('\n').slice(1)) {
  const [path] = line.split('\t');
  const [label, name] = path
    .replace(/\.\w+$/, '')
    .replaceAll('-', ' ')
    .split('/');
  groups[label] ??= classics.appendChild(Object.assign(document.createElement('optgroup'), { label }));
  groups[label].append(new Option(name, path));
}
