import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const sourcePath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PROGRAM = process.env.HASHLIFE_PROGRAM ?? sourcePath('build/hashlife');
export const GUN = sourcePath('patterns/guns/gosper-gun.rle');
export const GLIDER = 'bo$2bo$3o!';
export const GLIDER_CELLS = ['.o.', '..o', 'ooo'];
/** Chaos that grows at the speed of light, so that a far jump never ends. */
export const ENDLESS = 'x = 4, y = 3, rule = B2/S\n2obo$b2o$o2bo!';

export const commas = (value) => value.toLocaleString('en-US');

/** Starts `hashlife view` for the length of a test. */
export async function startViewer(t, words, env = {}) {
  const child = spawn(PROGRAM, ['view', ...words, '--quiet', '--threads', '1'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, BROWSER: '', DISPLAY: '', WAYLAND_DISPLAY: '', ...env },
  });
  const exited = once(child, 'exit');
  t.after(async () => {
    child.kill();
    assert.equal((await exited)[0], 143, 'the server ran until it was told to stop');
  });
  const [address] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  assert.match(String(address), /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  return { address, child };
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
