// What is particular to the viewer with no server. The page itself is tested by browser_test.js.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { chromiumTest, mainTest, openTab } from './browser.js';
import { hostSite, post, SITE } from './site.js';
import { ENDLESS, eventually, GLIDER, sourcePath } from './support.js';

const openSite = async (t, rest = '') => openTab(t, (await hostSite(t)) + rest);
const linkTo = (pattern) => `#${new URLSearchParams({ pattern })}`;
const isKept = (user) => eventually(async () => assert.ok(await user.page.$('body[data-kept]')));

chromiumTest('the site is at most 3 MB compressed', (t) => {
  const files = readdirSync(SITE, { recursive: true }).filter((name) => statSync(`${SITE}/${name}`).isFile());
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(`${SITE}/${name}`)).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(files.includes('engine.wasm') && bytes < 3e6);
});

mainTest('it opens a classic, jumps, identifies and saves', async (t) => {
  const user = await openSite(t);
  await user.sees('population', '36');
  await user.goTo('1e12');
  await user.sees('population', '166,666,666,713');
  await user.page.select('#classics', 'spaceships/loafer.rle');
  await user.sees('population', '20');
  await user.press('d');
  await user.sees('identity', /c\/7/);
  assert.match(String((await user.download('save-rle')).bytes), /x = 9, y = 9/);
});

mainTest("the engine gives the signature's digests", async (t) => {
  const { page } = await openSite(t);
  const rows = readFileSync(sourcePath('tests/cross/signature.tsv'), 'utf8').trim().split('\n').slice(1);
  for (const [name, rule, generation, engine, , , digest] of rows.map((row) => row.split('\t'))) {
    if (engine !== 'hashlife') continue;
    const text = readFileSync(sourcePath(`patterns/${name}.rle`), 'utf8').replace(/rule = \S+/, `rule = ${rule}`);
    const { revision } = JSON.parse(await post(page, 'open', { name, revision: 1 }, text));
    await post(page, 'go', { generation, revision });
    assert.equal(await post(page, 'digest'), digest, `${name} in ${rule}`);
  }
});

mainTest('a jump to the limit of depth has stack enough', async (t) => {
  const user = await openSite(t, linkTo(GLIDER));
  await user.goTo('2^8000');
  await user.sees('generation', /^173/);
  await user.sees('population', '5');
});

mainTest('edits survive a reload, in each tab, and a link carries them', async (t) => {
  const user = await openSite(t, linkTo('3o!'));
  await user.sees('population', '3');
  await user.press('F2');
  await user.drag([[150, 150]]);
  await user.sees('population', '4');
  await isKept(user);

  await user.page.click('#link');
  await user.sees('message-text', /Copied a link/);
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  const other = await openTab(t, link);
  await other.sees('population', '4');
  await other.page.select('#classics', 'oscillators/pulsar.rle');
  await other.sees('population', '48');
  await isKept(other);

  await user.page.bringToFront();
  await user.page.reload();
  await user.sees('population', '4');
});

mainTest('a long jump is watched, saved from and cancelled', async (t) => {
  const user = await openSite(t, linkTo(ENDLESS));
  await user.goTo('1e9');
  await user.sees('progress-text', /Jumping/);
  await user.sees('generation', /^[1-9]/);
  assert.match(String((await user.download('save-mc')).bytes), /^\[M2\]/);
  await user.page.click('#cancel');
  await user.sees('progress-text', '');
  await user.goTo('0');
  await user.sees('population', '7');
});

mainTest('running out of memory is a message, and loses nothing', async (t) => {
  const user = await openSite(t, `?memory=26M${linkTo(ENDLESS)}`);
  await user.goTo('1e9');
  await user.sees('message-text', /out of memory.*a browser gives no more/i);
  await user.goTo('0');
  await user.sees('population', '7');
});

chromiumTest('a link that is damaged says so, and leaves what is kept', async (t) => {
  const user = await openSite(t, linkTo(GLIDER));
  await isKept(user);
  const other = await openTab(t, user.address.replace(/#.*/, linkTo('x = 1, y = 1, rule = Nonesuch\no!')));
  await other.sees('message-text', /Nonesuch/);
  await other.page.reload();
  await other.sees('population', '5');
});
