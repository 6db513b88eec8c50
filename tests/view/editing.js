// Drawing, moving, pasting and undoing.

import assert from 'node:assert/strict';

import { chromiumTest, mainTest, openPage } from './browser.js';
import { command, eventually, GLIDER, GLIDER_CELLS, GUN } from './support.js';

/** Points in pixels, from cells counted from the one in the middle. */
const cells = (...places) => places.map(([x, y]) => [32 * x, 32 * y]);

mainTest('a glider is drawn on an empty grid, run, edited and run again, and all of it is undone', async (t) => {
  const user = await openPage(t);
  await user.sees('size', 'empty');
  await user.press('F2');
  await user.drag(cells([0, -1], [1, 0], [1, 1], [-1, 1]));
  await user.sees('population', '5');
  await user.seesCells(GLIDER_CELLS);
  await user.goTo('4');
  await user.sees('generation', '4');
  await user.drag(cells([1, 0], [2, 1])); // it starts on a live cell, so it erases
  await user.sees('population', '3');
  await user.press('Space');
  await user.sees('size', '1 × 3');
  await user.press('r');
  await user.sees('generation', '4');
  assert.equal(await user.text('size'), '3 × 1');

  await user.press('z', 'z', 'Control+z', 'z');
  await user.sees('generation', '0');
  await user.seesCells(GLIDER_CELLS);
  await user.press('z');
  await user.sees('size', 'empty');
  await user.press('Shift+Z', 'Shift+Z', 'Shift+Z', 'Shift+Z');
  await user.sees('generation', '5');
  assert.equal(await user.text('size'), '1 × 3');
});

mainTest('a selection is moved, turned, flipped, cut and pasted at a place', async (t) => {
  const user = await openPage(t, GLIDER);
  await user.press('a', '>');
  await user.seesCells(['o..', 'o.o', 'oo.']);
  await user.press('<', 'x', 'Shift+ArrowRight', 'Shift+ArrowRight');
  await user.sees('selection', '2, 0, 3, 3');
  await user.seesCells(['.....o.', '....o..', '....ooo']);
  await user.press('F4');
  await user.drag(cells([2, 0], [1, 1], [0, 0]));
  await user.sees('corner', 'at (0, 0)');
  await user.press('Control+x');
  await user.sees('size', 'empty');

  await user.press('Control+v');
  await user.sees('placing', /Click/);
  await user.press('x');
  await user.drag(cells([1, -1]));
  await user.sees('selection', '2, 0, 3, 3');
  await user.seesCells(GLIDER_CELLS.map((row) => `....${row}`));
  await user.enter('e', '-7, 5, 9, 9');
  await user.paste('2o$2o!');
  await user.sees('placing', /Click/);
  await user.press('Enter');
  await user.sees('population', '9');
  const expected = command(['info', '#CXRLE Pos=-7,0\nx = 12, y = 7\n10bo$11bo$9b3o3$2o$2o!']).digest;
  assert.equal(command(['info', '-'], (await user.download('save-selection-rle')).bytes).population, '4');
  assert.equal(command(['info', '-'], (await user.download('save-rle')).bytes).digest, expected);
});

mainTest('the rule is changed, and cells are drawn in any state', async (t) => {
  const user = await openPage(t, 'o!');
  await user.enter('Shift+R', 'B9');
  await user.sees('message-text', /B9/);
  await user.press('Escape');
  await user.enter('Shift+R', '345/2/4');
  await user.sees('rule', '345/2/4');
  await user.page.click('#state', { count: 3 });
  await user.press('3', 'Enter', 'F2');
  await user.drag(cells([1, 0], [2, 0]));
  await user.sees('population', '3');
  await user.press('F3');
  await user.drag(cells([0, 2]));
  await user.sees('message-text', /empty, so the pen keeps state 3/);
  await user.press('F3');
  await user.drag(cells([0, 0]));
  await user.drag(cells([2, 0]));
  await eventually(async () => assert.match(String((await user.download('save-rle')).bytes), /^ACA!$/m));
  await user.sees('progress', '');
  await user.enter('Shift+R', 'B3/S23');
  await user.sees('message-text', /state 3 does not exist/);
  await user.press('Escape', 'n');
  await user.sees('name', 'untitled');
  await user.press('z');
  await user.sees('population', '3');
});

chromiumTest('a gun is identified, and a selection is watched', async (t) => {
  const user = await openPage(t, GUN);
  await user.press('d');
  await user.sees('identity', /gun.*Period30/i);
  await user.enter('e', '1000, 0, 1, 2000');
  await user.press('Shift+W');
  const { generation } = command(['when', GUN, '--changes', '1000,0,1,2000']);
  await user.sees('generation', Number(generation).toLocaleString('en-US'));
  await user.press('s');
  await user.sees('selection', /^1000, \d+, 1, 1$/);
  await user.press('z');
  await user.sees('generation', '0');

  // The gun's left block never leaves its box.
  await user.page.select('#condition', 'touches');
  await user.enter('e', '0, 4, 2, 2');
  await user.page.click('#watch');
  await user.sees('message-text', /box is not empty/);
  await user.enter('e', '40, 20, 1, 20');
  const entries = command(['when', GUN, '--touches', '40,20,1,20', '--events', '2']).events;
  for (const entry of entries) {
    await user.page.click('#watch');
    await user.sees('generation', entry);
  }
});
