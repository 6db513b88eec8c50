// Gives each request to the engine, on a stack of its own, so that one can be answered while another is suspended.

import start from './engine.js';

/** @typedef {{id: number, method: string, target: string, body: Blob}} Asked */

const STACK_BYTES = 4 << 20;

/** @type {number[]} */
const spareStacks = [];

/** @param {number} id @param {number} status @param {Uint8Array<ArrayBuffer>} body */
function reply(id, status, { buffer: bytes }, details = '', state = '') {
  postMessage({ id, reply: { status, bytes, details: details || null, state: state || null } }, { transfer: [bytes] });
}

const starting = start({ reply }).then((engine) => ({ engine, ownStack: engine.stackSave() }));

/** @param {Asked} asked */
async function answer({ id, method, target, body }) {
  const words = [method, target].map((text) => new TextEncoder().encode(`${text}\0`));
  const parts = [...words, new Uint8Array(await body.arrayBuffer())];
  const { engine, ownStack } = await starting;
  engine.stackRestore(ownStack);
  const stack = spareStacks.pop() ?? engine._malloc(STACK_BYTES) >>> 0;
  const places = parts.map((part) => engine._malloc(part.length) >>> 0);
  if (stack && places.every(Boolean)) {
    parts.forEach((part, i) => engine.HEAPU8.set(part, places[i]));
    const top = stack + STACK_BYTES - (stack % 16);
    engine._emscripten_stack_set_limits(top, stack);
    engine.stackRestore(top);
    await engine._hashlife_answer(id, places[0], places[1], places[2], body.size);
    engine.stackRestore(ownStack);
  } else {
    reply(id, 500, new TextEncoder().encode('out of memory'));
  }
  places.forEach((place) => engine._free(place));
  if (stack) spareStacks.push(stack);
}

addEventListener('message', ({ data }) => answer(data).catch((error) => postMessage({ failure: String(error) })));
