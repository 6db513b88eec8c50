// Fields, focus, choices and the layout.

import assert from 'node:assert/strict';

import { chromiumTest, openPage } from './browser.js';
import { eventually, GLIDER, GUN, zipped } from './support.js';

chromiumTest('fields take numbers as they are written, and the focus never traps a key', async (t) => {
  const user = await openPage(t, '6bo$2o$bo3b3o!');
  const { page } = user;
  await user.goTo('1,000');
  await user.sees('plot-range', '0 to 40');
  await user.goTo('1e6');
  await user.sees('plot-range', /^samples/);
  assert.match(await page.$eval('#plot-dots', (dots) => dots.getAttribute('d')), /^M/);
  for (const [typed, taken] of [
    ['1e9, -2^10, 2.5e3, 4', '1000000000, -1024, 2500, 4'],
    ['(-1,000,000, 2,000) 1,500 × 3', '-1000000, 2000, 1500, 3'],
    ['0,0,100,200', '0, 0, 100, 200'],
    ['2^100 1e30 7 7', `${2n ** 100n}, ${10n ** 30n}, 7, 7`],
  ]) {
    await user.enter('e', typed);
    await user.sees('selection', taken);
  }
  assert.ok(await page.$eval('#selection', (it) => it.scrollHeight <= it.clientHeight && it.clientHeight > 40));
  await user.enter('e', '1,000, 5, 5');
  await user.sees('message-text', /four whole numbers/);

  await user.press('Escape', 'k');
  await page.focus('#condition');
  await user.press('r');
  await user.sees('generation', '0');
  await page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER);
  await user.enter('e', '0, 9, 1, 1');
  await page.focus('#paste');
  await user.press('Enter', 'Enter');
  await user.sees('population', '12');
  assert.equal(await user.text('placing'), '');

  // Far more cells than a preview lists: the last of them must be seen too.
  await user.enter('e', '0, 0, 200, 200');
  await user.press('Shift+F');
  await user.paste(`${'200o$'.repeat(199)}200o!`);
  await eventually(async () => assert.match((await user.colours(1, 2, 300))[1][0], /^#e.[9a]/));
});

chromiumTest('a pattern is chosen from a zip archive', async (t) => {
  const user = await openPage(t, GLIDER);
  const drop = (files) => user.drop([['some.zip', [...zipped(files)]]]);
  await drop({ 'notes.txt': 'none' });
  await user.sees('message-text', /no pattern file in it \(\.rle/);
  await drop({ 'a/block.rle': '2o$2o!', 'b/<i>.rle': '3o!' });
  await eventually(() => user.page.click('#members-list :nth-child(2)'));
  await user.sees('name', '<i>.rle');
  assert.equal(await user.text('population'), '3');
});

chromiumTest('at any width, no control is covered or cut off', async (t) => {
  const user = await openPage(t, GUN, '--rule', 'B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e:T1000,1000');
  const { page } = user;
  /** Those of the elements that are shown, but cannot be seen whole. */
  const hidden = (selector) =>
    page.$$eval(selector, (all) =>
      all
        .filter((it) => it.checkVisibility())
        .filter((it) => {
          it.scrollIntoView({ block: 'center' });
          const { left, right, top, bottom } = it.getBoundingClientRect();
          const isSeen = (x) => it.contains(document.elementFromPoint(x, (top + bottom) / 2));
          return !isSeen(left + 3) || !isSeen(right - 3) || it.scrollWidth > it.clientWidth;
        })
        .map((it) => it.id || it.textContent),
    );
  await user.goTo('a mistake, which makes a card of several lines');
  await user.sees('message-text', /mistake/);
  assert.deepEqual(await hidden('button'), []);
  for (const [width, height] of [
    [390, 720],
    [720, 720],
  ]) {
    await page.setViewport({ width, height });
    assert.ok((await (await page.$('canvas')).boundingBox()).height > height / 2);
    for (const [part, id] of Object.entries({ pattern: 'change-rule', selection: 'watch', downloads: 'save-rle' })) {
      await page.click(`#show-${part}`);
      assert.ok(await page.$eval(`#${id}`, (it) => it.checkVisibility()));
      assert.deepEqual(await hidden('button'), []);
    }
    await page.click('#show-downloads');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});
