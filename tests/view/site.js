// The static viewer of `tools/dev port web`, from a host that knows only the types of files.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';

import { sourcePath } from './support.js';

export const SITE = sourcePath('dist/web');

const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Each has a port of its own, so the browser has kept nothing for it. */
export async function hostSite(t) {
  const host = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://127.0.0.1').pathname.replace(/^\/life/, '').replace(/\/$/, '/index.html');
    const bytes = await readFile(SITE + path).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { 'Content-Type': TYPES[extname(path)] ?? 'text/plain' }).end(bytes);
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  t.after(() => host.close().closeAllConnections());
  return `http://127.0.0.1:${host.address().port}/life/`;
}

/** Posts to a route, as the page does, and gives the text of the answer. */
export const post = (page, path, query = {}, body = '') =>
  page.evaluate(
    async (route, pairs, text) => {
      const { send } = await import(new URL('transport.js', location.href).href);
      const { status, bytes } = await send('POST', route, pairs, text);
      const answer = new TextDecoder().decode(bytes);
      if (status !== 200) throw new Error(answer);
      return answer;
    },
    path,
    Object.entries(query),
    body,
  );
