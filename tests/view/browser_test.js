// The viewer from end to end, judged by its pixels and its words.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { launchBrowser, openPage } from './browser.js';
import { command, ENDLESS, eventually, GLIDER, GUN, sourcePath } from './support.js';

const GLIDER_CELLS = ['.o.', '..o', 'ooo'];
const browser = await launchBrowser();
after(() => browser.close());

const commas = (value) => value.toLocaleString('en-US');

test('it loads, steps, plays, and jumps forward and back', async (t) => {
  const user = await openPage(t, browser, [GUN]);
  assert.deepEqual(await Promise.all(['name', 'population', 'size', 'rule'].map(user.text)), [
    'gosper-gun.rle',
    '36',
    '36 × 9',
    'B3/S23',
  ]);
  const cell = Number((await user.text('scale')).slice(2));
  const start = await user.cells(36, 9, cell);
  assert.equal(start[4], 'oo........o.....o...oo..............');
  assert.equal(start.join('').replaceAll('.', '').length, 36);

  await user.press('Space', 'Space', 'Space', '+', '+', '+', 'Tab', 'Tab', ',', 'Backspace');
  await user.sees('generation', '10');
  await user.press('Enter');
  await user.sees('generation', /^\d{3}/);
  await user.press('Enter');

  await user.goTo('1e12');
  await user.sees('generation', '1,000,000,000,000');
  assert.equal(await user.text('population'), '166,666,666,713');
  await user.sees('plot-last', '1e12');
  await user.press('f');
  assert.ok((await user.inked()) > 300, 'the stream of gliders is a long diagonal');

  await user.goTo('soon');
  await user.sees('message-text', /soon/);
  await user.press('r');
  await user.sees('generation', '0');
  await user.press('f');
  assert.deepEqual(await user.cells(36, 9, cell), start);
});

test('it pans and zooms exactly, 2^1000 cells out, and the address keeps the view', async (t) => {
  const user = await openPage(t, browser, [GLIDER]);
  const { page } = user;
  await user.press('w');
  await user.sees('message-text', /c\/4 diagonal/);
  await user.goTo('2^1002');
  await user.sees('generation', commas(2n ** 1002n));
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);

  await page.mouse.move(...(await user.at(32, -32)));
  assert.deepEqual(
    [await user.text('pointer-x'), await user.text('pointer-y')],
    [commas(2n ** 1000n + 2n), commas(2n ** 1000n)],
  );
  await page.mouse.wheel(0, 240 * 1005);
  await user.sees('scale', '2^1000:1');
  assert.equal(await user.inked(), 2, 'the glider lies across the edge between two pixels');
  await page.mouse.wheel(0, -240 * 1005);
  await user.sees('scale', '1:32');
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);

  await page.mouse.down();
  await page.mouse.move(...(await user.at(64, -32)), { steps: 4 });
  await page.mouse.up();
  const moved = GLIDER_CELLS.map((row) => `..${row}`);
  assert.deepEqual(await user.cells(5, 3, 32), moved);

  const kept = `${user.address}#x=${2n ** 1000n}.5&y=${2n ** 1000n + 1n}.5&zoom=5&gen=${2n ** 1002n}`;
  await eventually(() => assert.equal(page.url(), kept));
  await user.press('r');
  await user.sees('generation', '0');
  await page.goto('about:blank');
  await page.goto(kept);
  await user.sees('generation', commas(2n ** 1002n));
  assert.deepEqual(await user.cells(5, 3, 32), moved);

  const touch = await page.context().newCDPSession(page);
  const [x, y] = await user.at(0, 0);
  const fingers = (apart) => [-apart, apart].map((offset, id) => ({ x: x + offset, y, id }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(200) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(50) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await user.sees('scale', '1:8');
  assert.deepEqual(await user.cells(5, 3, 8), moved);
});

test('patterns are pasted, dropped and opened, and their words stay text', async (t) => {
  const user = await openPage(t, browser, [GUN]);
  const { page } = user;
  const markup = '<img src=x onerror="throw 1"><b>bold</b>';
  await user.paste(`#C ${markup}\nx = 3, y = 3\n${GLIDER}`);
  await user.sees('comments', markup);
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);

  await user.paste(markup);
  await user.sees('message-text', /no pattern in a known format.*<img/);
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);

  await page.evaluate((name) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['3o!'], name));
    document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, markup);
  await user.sees('name', markup);
  assert.equal(await user.text('population'), '3');
  assert.equal(await page.locator('b, img[src=x]').count(), 0);

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open')]);
  await chooser.setFiles(sourcePath('patterns/oscillators/pulsar.rle'));
  await user.sees('population', '48');

  await page.emulateMedia({ colorScheme: 'dark' });
  await eventually(async () => assert.deepEqual((await user.colours(3, 3, 32))[0], ['#0d111e', '#0d111e', '#0d111e']));
  assert.equal((await user.colours(13, 13, 32)).flat().filter((colour) => colour === '#fff6c8').length, 48);
  await user.press('?');
  assert.match(await page.innerText('dialog[open]'), /Next generation\s+Space/);
});

test('a selection is identified and copied, and downloads hold the pattern', async (t) => {
  const user = await openPage(t, browser, [`x = 12, y = 3\nbo8b2o$2bo7b2o$3o!`]);
  const { page } = user;
  await page.keyboard.down('Shift');
  await page.mouse.move(...(await user.at(-5.5 * 32, -32)));
  await page.mouse.down();
  await page.mouse.move(...(await user.at(-2.5 * 32, 32)));
  await page.mouse.up();
  await page.keyboard.up('Shift');
  assert.equal(await page.inputValue('#selection'), '0, 0, 4, 3');
  await user.press('d');
  await user.sees('identity', /glider.*Period4.*c\/4 diagonal.*xq4_153/);
  await user.press('Control+c');
  await user.sees('message-text', /Copied/);
  assert.ok((await page.evaluate(() => navigator.clipboard.readText())).endsWith(`rule = B3/S23\n${GLIDER}\n`));

  await user.press('e');
  await page.keyboard.type('9, 0, 3, 3');
  await user.press('Enter', 'Escape', 'd');
  await user.sees('identity', /block.*xs4_33/);

  await user.press('k', 'Space', 'Space', 'Space', 'Space');
  await user.sees('generation', '4');
  const download = async (id) => {
    const [saved] = await Promise.all([page.waitForEvent('download'), page.click(`#${id}`)]);
    return { name: saved.suggestedFilename(), bytes: readFileSync(await saved.path()) };
  };
  const expected = command(['info', '#CXRLE Pos=1,0\nx = 11, y = 4\n9b2o$bo7b2o$2bo$3o!']).digest;
  for (const format of ['rle', 'mc']) {
    const { name, bytes } = await download(`save-${format}`);
    const { digest, generation } = command(['info', '-'], bytes);
    assert.deepEqual([name, digest, generation], [`pattern-4.${format}`, expected, '4']);
  }
  await user.press('l');
  const inked = await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
      context.drawImage(picture, 0, 0);
      return context.getImageData(0, 0, picture.width, picture.height).data.filter((red, i) => i % 4 === 0 && red < 200)
        .length;
    },
    [...(await download('save-png')).bytes],
  );
  assert.equal(inked, 9 * 32 * 32);
});

test('many states have the colours of their rule, which stays known for pasting', async (t) => {
  const rule = [
    '@RULE Flags',
    '@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n1,2,0,0,0,0,0,0,0,2',
    '@COLORS\n0 16 16 16\n1 255 0 0\n2 0 0 255\n',
  ];
  const user = await openPage(t, browser, [`x = 4, y = 1, rule = Flags\nA.AB!\n${rule.join('\n')}`]);
  const [space, red, blue] = ['#101010', '#ff0000', '#0000ff'];
  assert.deepEqual(await user.colours(4, 1, 32), [[red, space, red, blue]]);
  await user.press('Space');
  await user.sees('generation', '1');
  assert.deepEqual(await user.colours(4, 1, 32), [[red, space, blue, blue]]);

  await user.paste('x = 2, y = 1, rule = Flags\nBA!');
  await user.sees('population', '2');
  assert.deepEqual(await user.colours(2, 1, 32), [[blue, red]]);
  await user.paste(GLIDER);
  await user.sees('rule', 'B3/S23');
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);
});

test('the view stays live in a long jump, through a reload, until it is cancelled', async (t) => {
  const user = await openPage(t, browser, [ENDLESS, '--memory', '1G']);
  const { page } = user;
  await user.goTo('1e12');
  await user.sees('progress-text', /^Jumping: [1-9].* of 1e12/);
  await user.sees('generation', /^[1-9]/);
  await user.press('1');
  await user.sees('scale', '1:1');
  assert.ok((await user.inked()) > 5000);

  await page.reload();
  await page.click('#cancel');
  await page.waitForSelector('#progress', { state: 'hidden' });
  await user.settled();
  const generation = await user.text('generation');
  assert.equal(
    await user.text('population'),
    commas(BigInt(command(['run', ENDLESS, '--gens', generation]).population)),
  );
  await user.press('r');
  await user.sees('population', '7');
});
