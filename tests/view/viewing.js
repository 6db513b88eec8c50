// Looking at a pattern, and taking it in and out.

import assert from 'node:assert/strict';

import { chromiumTest, mainTest, openPage } from './browser.js';
import { command, commas, eventually, GLIDER, GLIDER_CELLS, GUN, sourcePath } from './support.js';

mainTest('it loads, steps, plays, and jumps forward and back', async (t) => {
  const user = await openPage(t, GUN);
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
  await user.hasFocus('target');
  await user.press('Escape', 'r');
  await user.sees('generation', '0');
  assert.equal(await user.text('message-text'), '');
  await user.sees('plot-scale', 'generation');
  await user.press('f');
  assert.deepEqual(await user.cells(36, 9, cell), start);
});

chromiumTest('it pans and zooms exactly, 2^1000 cells out, and the address keeps the view', async (t) => {
  const user = await openPage(t, GLIDER);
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
  await page.mouse.wheel({ deltaY: 240 * 1005 });
  await user.sees('scale', '2^1000:1');
  assert.equal(await user.inked(), 2, 'the glider lies across the edge between two pixels');
  await page.mouse.wheel({ deltaY: -240 * 1005 });
  await user.sees('scale', '1:32');
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);

  await page.mouse.down();
  await page.mouse.move(...(await user.at(64, -32)), { steps: 4 });
  await page.mouse.up();
  const moved = GLIDER_CELLS.map((row) => `..${row}`);
  assert.deepEqual(await user.cells(5, 3, 32), moved);

  const kept = `${user.address}#x=${2n ** 1000n}.5&y=${2n ** 1000n + 1n}.5&zoom=5&gen=${2n ** 1002n}`;
  await eventually(() => assert.equal(page.url().replace(/&of=\d+$/, ''), kept));
  await user.press('r');
  await user.sees('generation', '0');
  await page.goto('about:blank');
  await page.goto(kept);
  await user.sees('generation', commas(2n ** 1002n));
  assert.deepEqual(await user.cells(5, 3, 32), moved);

  const touch = await page.createCDPSession();
  const [x, y] = await user.at(0, 0);
  const fingers = (apart) => [-apart, apart].map((offset, id) => ({ x: x + offset, y, id }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(200) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(50) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await user.sees('scale', '1:8');
  assert.deepEqual(await user.cells(5, 3, 8), moved);
});

chromiumTest('patterns are pasted, dropped and opened, and their words stay text', async (t) => {
  const user = await openPage(t, GUN);
  const { page } = user;
  const markup = '<img src=x onerror="throw 1"><b>bold</b>';
  await user.paste(`#N Ship\n#C ${markup}\nx = 3, y = 3\n${GLIDER}`);
  await user.sees('comments', `Ship\n${markup}`);
  assert.equal(await user.text('name'), 'Ship');
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);

  await user.paste(markup);
  await user.sees('message-text', /no pattern in a known format.*<img/);
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);

  await user.paste('...');
  await user.sees('message-text', /no live cells/);

  await user.drop([['picture.png', '', 'image/png']], '2o$2o!');
  await user.sees('population', '4');
  await user.drop([
    [markup, '3o!'],
    ['second.rle', 'o!'],
  ]);
  await user.sees('message-text', /not opened: second.rle/);
  await user.sees('name', markup);
  assert.equal(await user.text('population'), '3');
  assert.equal(await page.$('b, img[src=x]'), null);

  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click('#open')]);
  await chooser.accept([sourcePath('patterns/oscillators/pulsar.rle')]);
  await user.sees('population', '48');

  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  await eventually(async () => assert.deepEqual((await user.colours(3, 3, 32))[0], ['#0d111e', '#0d111e', '#0d111e']));
  assert.equal((await user.colours(13, 13, 32)).flat().filter((colour) => colour === '#fff6c8').length, 48);
  await user.press('?');
  assert.match(await page.$eval('dialog[open]', (dialog) => dialog.innerText), /Next generation\s+Space/);
});

mainTest('a selection is identified and copied, and downloads hold the pattern', async (t) => {
  const user = await openPage(t, `x = 12, y = 3\nbo8b2o$2bo7b2o$3o!`);
  const { page } = user;
  await user.drag(
    [
      [-5.5 * 32, -32],
      [-2.5 * 32, 32],
    ],
    ['Shift'],
  );
  assert.equal(await user.text('selection'), '0, 0, 4, 3');
  await user.press('d');
  await user.sees('identity', /glider.*Generation0.*Period4.*c\/4 diagonal.*xq4_153/);
  await user.press('Control+c');
  await user.sees('message-text', /Copied/);
  assert.ok((await page.evaluate(() => navigator.clipboard.readText())).endsWith(`rule = B3/S23\n${GLIDER}\n`));

  await user.enter('e', '9, 0, 3');
  await user.hasFocus('selection');
  await user.press('Escape', 'Control+c');
  await user.sees('message-text', /four whole numbers/);
  await user.enter('e', '9, 0, 3, 3');
  await user.press('d');
  await user.sees('identity', /block.*xs4_33/);

  await user.press('k', 'Space', 'Space', 'Space', 'Space');
  await user.sees('generation', '4');
  const expected = command(['info', '#CXRLE Pos=1,0\nx = 11, y = 4\n9b2o$bo7b2o$2bo$3o!']).digest;
  for (const format of ['rle', 'mc']) {
    const { name, bytes } = await user.download(`save-${format}`);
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
    [...(await user.download('save-png')).bytes],
  );
  assert.equal(inked, 9 * 32 * 32);
});

chromiumTest('many states have the colours of their rule, which stays known for pasting', async (t) => {
  const rule = [
    '@RULE Flags',
    '@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n1,2,0,0,0,0,0,0,0,2',
    '@COLORS\n0 16 16 16\n1 255 0 0\n2 0 0 255\n',
  ];
  const user = await openPage(t, GLIDER);
  await user.drop([
    ['flags.rle', 'x = 4, y = 1, rule = Flags\nA.AB!'],
    ['Flags.rule', rule.join('\n')],
  ]);
  await user.sees('rule', 'Flags');
  const [space, red, blue] = ['#101010', '#ff0000', '#0000ff'];
  assert.deepEqual(await user.colours(4, 1, 32), [[red, space, red, blue]]);
  await user.press('Space');
  await user.sees('generation', '1');
  assert.deepEqual(await user.colours(4, 1, 32), [[red, space, blue, blue]]);

  await user.paste('x = 2, y = 1, rule = Flags\nBA!');
  await user.sees('population', '2');
  assert.deepEqual(await user.colours(2, 1, 32), [[blue, red]]);
  await user.paste('ABA!');
  await user.sees('notes', /names no rule, and is read as Flags/);
  await user.enter('e', '5, 0, 1, 1');
  await user.paste('B!');
  await user.press('Enter', 'k');
  await user.holds('0,0 ABA2.B!');
  await user.paste(`x = 3, y = 3, rule = Life\n${GLIDER}`);
  await user.sees('rule', 'B3/S23');
  assert.deepEqual(await user.cells(3, 3, 32), GLIDER_CELLS);
});

chromiumTest('a ship is followed across the seam of a torus and through a reload', async (t) => {
  const user = await openPage(t, GLIDER, '--grid', 'T16,16');
  const { page } = user;
  await user.sees('pointer-x', '0');
  await user.press('w');
  await user.sees('message-text', /c\/4 diagonal/);
  await user.goTo('1e6');
  await user.sees('generation', '1,000,000');
  await user.goTo('1000040');
  await user.sees('generation', '1,000,040');
  await page.reload();
  await user.settled();
  await user.press('Space', 'Space', 'Space', 'Space');
  await user.sees('generation', '1,000,044');
  await user.seesCells(GLIDER_CELLS);

  await page.goto(`${user.address}#x=2.5&y=1.5&zoom=5&gen=0`);
  await user.sees('generation', '0');
  await user.seesCells(GLIDER_CELLS.map((row) => `${row}..`));

  // Caps Lock, and then AltGr.
  const strike = (init) => page.evaluate((given) => dispatchEvent(new KeyboardEvent('keydown', given)), init);
  await strike({ key: 'M', modifierCapsLock: true });
  await user.sees('pointer-x', '0');
  await strike({ key: '[', ctrlKey: true, altKey: true });
  await user.sees('scale', '1:16');
});
