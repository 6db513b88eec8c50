import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

export const sourcePath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PROGRAM = resolve(process.env.HASHLIFE_PROGRAM ?? sourcePath('build/hashlife'));
export const GUN = sourcePath('patterns/guns/gosper-gun.rle');
export const GLIDER = 'bo$2bo$3o!';
export const GLIDER_CELLS = ['.o.', '..o', 'ooo'];
/** Chaos that grows at the speed of light, so that a far jump never ends. */
export const ENDLESS = 'x = 4, y = 3, rule = B2/S\n2obo$b2o$o2bo!';

export const commas = (value) => value.toLocaleString('en-US');

export const temporaryFolder = () => mkdtempSync(`${tmpdir()}/hashlife-`);

/** Starts `hashlife view` for the length of a test, in a folder of its own. */
export async function startViewer(t, words, env = {}) {
  const folder = temporaryFolder();
  const child = spawn(PROGRAM, ['view', ...words, '--quiet', '--threads', '1'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, BROWSER: '', DISPLAY: '', WAYLAND_DISPLAY: '', ...env },
  });
  let said = '';
  child.stderr.on('data', (more) => (said += more));
  const exited = once(child, 'close');
  let expected = 143;
  t.after(async () => {
    child.kill();
    const [status] = await exited;
    rmSync(folder, { recursive: true, force: true });
    assert.equal(status, expected, `the server ran until it was told to stop\n${said}`);
  });
  /** Ctrl-C. Gives the files that it says it has saved. */
  const interrupt = async () => {
    expected = 130;
    child.kill('SIGINT');
    await exited;
    return [...said.matchAll(/your edits are saved in ([^;\n]+)/g)].map((match) => match[1]);
  };
  const [address] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/, said);
  return { address, child, folder, interrupt };
}

/** A link to a viewer from another port. It is as slow as a test needs: no action gets through `during` something. */
export async function openSlowLink(t, address) {
  const url = new URL(address);
  const { port } = url;
  let held = null;
  const server = createServer(async (near, answer) => {
    const { method, url: path, headers } = near;
    if (method === 'POST') await held;
    const far = request({ host: '127.0.0.1', port, method, path, headers, agent: false }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    );
    near.pipe(far.on('error', () => answer.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  url.port = server.address().port;
  return { address: url.href, during: (action) => (held = action()) };
}

/** A zip archive of these names and texts, which are stored as they are. */
export function zipped(files) {
  const numbers = (size, ...values) =>
    Buffer.from(values.flatMap((value) => Array.from({ length: size }, (_, i) => (value >>> (8 * i)) & 255)));
  let [members, list] = [Buffer.of(), Buffer.of()];
  for (const [name, text] of Object.entries(files)) {
    const checksum = gzipSync(text).subarray(-8, -4);
    const facts = [
      numbers(2, 20, 0, 0, 0, 0),
      checksum,
      numbers(4, text.length, text.length),
      numbers(2, name.length, 0),
    ];
    const place = [numbers(2, 0, 0, 0), numbers(4, 0, members.length)];
    list = Buffer.concat([list, Buffer.from('PK\x01\x02\x14\0'), ...facts, ...place, Buffer.from(name)]);
    members = Buffer.concat([members, Buffer.from('PK\x03\x04'), ...facts, Buffer.from(name + text)]);
  }
  const count = Object.keys(files).length;
  const end = [numbers(2, 0, 0, count, count), numbers(4, list.length, members.length), numbers(2, 0)];
  return Buffer.concat([members, list, Buffer.from('PK\x05\x06'), ...end]);
}

/** The JSON of another command, to check the viewer against. */
export const command = (words, input) => JSON.parse(execFileSync(PROGRAM, [...words, '--json', '--quiet'], { input }));

/** Runs `check` until it stops throwing. */
export async function eventually(check) {
  for (const end = Date.now() + Number(process.env.HASHLIFE_PATIENCE ?? 60) * 1000; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
