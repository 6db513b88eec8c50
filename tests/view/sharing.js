// The page and the server out of step: long jumps, two tabs, a dropped connection and a restart.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';

import { chromiumTest, mainTest, openPage, openTab } from './browser.js';
import {
  command,
  commas,
  ENDLESS,
  eventually,
  GLIDER,
  GLIDER_CELLS,
  GUN,
  startViewer,
  temporaryFolder,
} from './support.js';

const isPaused = (user) => eventually(async () => assert.ok(await user.page.$('#play[aria-pressed=false]')));

/** A tunnel to a viewer, which can be cut. */
async function openTunnel(t, address) {
  const url = new URL(address);
  const { port } = url;
  const sockets = new Set();
  let isOpen = true;
  const server = createServer((near) => {
    if (!isOpen) return near.destroy();
    const far = connect(port, '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  const setOpen = (open) => {
    isOpen = open;
    for (const socket of sockets) socket.destroy();
  };
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    setOpen(false);
    server.close();
  });
  url.port = server.address().port;
  return { address: url.href, setOpen };
}

chromiumTest('a long jump outlives mistakes, a download and a reload, until it is cancelled', async (t) => {
  const user = await openPage(t, ENDLESS, '--memory', '1G');
  const { page } = user;
  await user.goTo('1e12');
  await user.sees('progress-text', /^Jumping: [1-9].* of 1e12/);
  await user.goTo('soon');
  await user.sees('message-text', /soon/);
  await user.press('Escape', 'Escape', 'g', 'Escape');
  await user.paste('nonsense');
  await user.sees('message-text', /no pattern/);
  await user.sees('generation', /^[1-9]/);
  await user.enter('e', '0, 0, 9, 9');
  const { name, bytes } = await user.download('save-selection-mc');
  assert.equal(name, `pattern-${command(['info', '-'], bytes).generation}-selection.mc`);
  await user.press('Delete');
  await user.sees('message-text', /other work is running/i);

  await page.reload();
  await user.sees('progress-text', /^Jumping/);
  await page.click('#cancel');
  await user.sees('progress-text', '');
  await eventually(async () => {
    const [generation, population] = [await user.text('generation'), await user.text('population')];
    assert.equal(population, commas(BigInt(command(['run', ENDLESS, '--gens', generation]).population)));
  });
  await user.press('z');
  await user.sees('population', '7');

  await user.press(...'+'.repeat(40), 'Enter');
  await user.sees('progress-text', /^Jumping/);
  await user.press('Enter');
  await user.sees('progress-text', '');
  await user.goTo('1e13');
  await user.sees('progress-text', /of 1e13/);
  await user.press('Escape', 'z', 'z');
  await user.sees('population', '7');
});

mainTest('two tabs share one pattern, and neither undoes what the other does', async (t) => {
  const first = await openPage(t, GUN);
  const second = await openTab(t, first.address);
  const play = async () => {
    const before = await first.text('generation');
    await first.page.bringToFront();
    await first.press('Enter');
    await eventually(async () => assert.notEqual(await first.text('generation'), before));
    await second.page.bringToFront();
  };
  await play();
  const { name, bytes } = await second.download('save-rle');
  assert.equal(name, `gosper-gun-${command(['info', '-'], bytes).generation}.rle`);
  await second.goTo('1e9');
  await isPaused(first);
  await first.sees('generation', '1,000,000,000');

  await first.goTo('1e6');
  await eventually(async () =>
    assert.equal((await (await fetch(`${first.address}status`)).json()).generation, '1000000'),
  );
  await second.press('Space');
  await first.sees('generation', '1,000,001');

  await play();
  await second.drop([['glider.rle', GLIDER]]);
  await isPaused(first);
  await first.sees('name', 'glider.rle');
  assert.equal(await first.text('generation'), '0');
  await first.page.bringToFront();
  await first.seesCells(GLIDER_CELLS);
});

chromiumTest('an old address does not rewind the server', async (t) => {
  const user = await openPage(t, GUN);
  await user.goTo('777');
  await user.sees('generation', '777');
  await user.page.reload();
  await user.sees('generation', '777');
  const again = await openTab(t, `${user.address}#x=0&y=0&zoom=2&gen=5`);
  await again.sees('message-text', /moved on from generation 5/);
  assert.equal(await again.text('generation'), '777');
  await again.page.click('#offer');
  await again.sees('generation', '5');

  const old = await eventually(() => /.*gen=5&of=\d+$/.exec(again.page.url())[0]);
  await again.page.goto(old.replace('gen=5', 'gen=9'));
  await again.sees('generation', '9');
  const offered = await openTab(t, old);
  await offered.sees('message-text', /moved on/);
  await again.drop([['glider.rle', GLIDER]]);
  await offered.sees('name', 'glider.rle');
  assert.equal(await offered.text('message-text'), '');
  await again.page.bringToFront();
  await again.sees('name', 'glider.rle');
  await again.page.evaluate(() => history.back());
  await again.sees('message-text', /was for another pattern/);
  await offered.page.goto('about:blank');
  await offered.page.goto(old);
  await offered.sees('message-text', /was for another pattern/);
  assert.deepEqual([await again.text('generation'), await offered.text('generation')], ['0', '0']);
});

mainTest('the browser that is started finds the page, though no token is on its command line', async (t) => {
  const folder = temporaryFolder();
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/browser`, '#!/bin/sh\necho "$@" >"$0.new" && mv "$0.new" "$0.given"\n', { mode: 0o755 });
  const { address, interrupt } = await startViewer(t, [GUN], { BROWSER: `${folder}/browser` });
  const given = await eventually(() => readFileSync(`${folder}/browser.given`, 'utf8').trim());
  assert.ok(!given.includes(new URL(address).pathname.slice(1, -1)));
  assert.equal(statSync(dirname(given)).mode & 0o777, 0o700);
  const user = await openTab(t, address, { byWayOf: pathToFileURL(given).href });
  await user.sees('name', 'gosper-gun.rle');
  assert.deepEqual([await interrupt(), existsSync(dirname(given))], [[], false]);
});

mainTest('a dropped connection is shown as such, and the page recovers by itself', async (t) => {
  const { address } = await startViewer(t, [`${GLIDER.slice(0, -1)}98$bo$2bo$3o!`, '--no-open']);
  const tunnel = await openTunnel(t, address);
  const user = await openTab(t, `${tunnel.address}#x=1.5&y=1.5&zoom=5`);
  await user.seesCells(GLIDER_CELLS);
  tunnel.setOpen(false);
  await user.sees('connection', /does not answer/);
  await user.page.evaluate(() => (location.hash = '#x=1.5&y=101.5&zoom=5'));
  await eventually(async () => {
    const [beside, ...unknown] = (await user.colours(5, 1, 32))[0].slice(0, 4);
    assert.deepEqual([beside, unknown.includes('#ffffff')], ['#ffffff', false]);
  });
  await user.page.click('#save-png');
  await user.sees('message-text', /unknown/);
  tunnel.setOpen(true);
  await user.sees('connection', '');
  await user.seesCells(GLIDER_CELLS);
  assert.equal(await user.text('message-text'), '');
});

chromiumTest('a server that is suspended, stopped or restarted is told apart', async (t) => {
  const user = await openPage(t, ENDLESS, '--memory', '1G');
  await user.goTo('1e12');
  await user.sees('progress-text', /^Jumping/);
  user.child.kill('SIGSTOP');
  try {
    await user.sees('connection', /suspended/);
    assert.equal(await user.text('progress-text'), '');
  } finally {
    user.child.kill('SIGCONT');
  }
  await user.sees('progress-text', /^Jumping/);
  user.child.kill();
  await user.sees('connection', /does not answer/);
  assert.equal(await user.text('progress-text'), '');
  await startViewer(t, [GLIDER, '--no-open', '--port', new URL(user.address).port]);
  await user.sees('connection', /restarted: open the new address/);
});
