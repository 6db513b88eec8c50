// No edit is lost: not to a download, a nudge, a slow link, a refused clipboard or Ctrl-C.

import assert from 'node:assert/strict';

import { chromiumTest, mainTest, openPage, openTab } from './browser.js';
import { command, eventually, GLIDER, openSlowLink, startViewer } from './support.js';

const GLIDER_AND_BLOCK = 'bo$2bo$3o2$10b2o$10b2o!';

mainTest('a download takes the whole pattern, the page says what is saved, and Ctrl-C saves the rest', async (t) => {
  const user = await openPage(t);
  await user.drop([['25P3H1V0.1', GLIDER]]);
  await user.sees('population', '5');
  assert.equal(await user.text('edited'), '');
  await user.enter('e', '20, 0, 2, 2');
  await user.paste('2o$2o!');
  await user.press('Enter');
  await user.sees('edited', 'not saved');
  await user.goTo('200');
  await user.sees('generation', '200');
  const { name, bytes } = await user.download('save-rle');
  assert.deepEqual([name, command(['info', '-'], bytes).population], ['25P3H1V0.1-200.rle', '9']);
  await user.sees('message-text', /whole pattern at generation 200, 9 live cells, as 25P3H1V0.1-200.rle/);
  await user.sees('edited', 'saved later on');
  await user.enter('e', '-9, -9, 2, 2');
  await user.page.click('#save-selection-rle');
  await user.sees('message-text', /empty, so nothing was saved/);
  await user.press('r');
  await user.download('save-mc');
  await user.sees('edited', 'saved');

  // Steps in a row are one change, and leave what was undone to be redone.
  await user.press('a', 'Shift+ArrowDown', 'Shift+ArrowDown', 'z', 'z', 'Space', 'Space', 'Space');
  await user.sees('generation', '3');
  await user.press('z');
  await user.sees('generation', '0');
  await user.press('Space', 'Shift+Z', 'Shift+Z');
  await user.holds('0,2 bo18b2o$2bo17b2o$3o!');
  await user.sees('edited', 'not saved');
  const [file] = await user.interrupt();
  assert.equal(
    command(['info', file]).digest,
    command(['info', '#CXRLE Pos=0,2\nx = 22, y = 3\nbo18b2o$2bo17b2o$3o!']).digest,
  );
});

mainTest('lifted cells float until they are put down, and a cut goes back where it was', async (t) => {
  const user = await openPage(t, GLIDER_AND_BLOCK);
  const nudges = (count, way) => Array(count).fill(`Shift+Arrow${way}`);
  await user.enter('e', '-2,-2,7,7');
  await user.press(...nudges(20, 'Right'));
  await user.holds('10,0 11bo$12bo$10b3o2$2o$2o!');
  await user.sees('lifted', /lifted/);
  await user.press(...nudges(11, 'Left'), 'z', 'Shift+Z', '>', 'x', 'x', '<', 'Control+x');
  await user.holds('10,4 2o$2o!');
  await user.press('v', 'Enter');
  await user.holds('9,0 bo$2bo$3o2$b2o$b2o!');
  await user.sees('selection', '7, -2, 7, 7');

  await user.press('Escape');
  await user.sees('lifted', '');
  await user.press('Shift+ArrowUp');
  await user.holds('9,-1 bo$2bo$3o2$b2o2$b2o!');

  await user.enter('e', '30, 0, 7, 7');
  await user.press('Control+x');
  await user.sees('message-text', /empty, so the clipboard was left/);
  await user.press('v', 'Enter');
  await user.sees('population', '14');
});

mainTest('on a slow link, each key acts on the result of those before it', async (t) => {
  const { address } = await startViewer(t, [GLIDER_AND_BLOCK, '--no-open']);
  const link = await openSlowLink(t, address);
  const user = await openTab(t, link.address, { direct: address });
  await user.enter('e', '-1, -1, 6, 5');
  await link.during(() => user.press('Control+x', 'v', 'x', 'Shift+ArrowUp', 'Enter', 'y', 'Shift+ArrowUp'));
  await user.holds('1,-2 3o$o$bo4$9b2o$9b2o!');
  await user.sees('selection', '-1, -3, 6, 5');

  await user.enter('e', '10, 4, 2, 2');
  await link.during(() => user.press('z', 'Shift+ArrowLeft'));
  await user.holds('0,-1 3o$o$bo3$10b2o$10b2o!');

  // A key that was meant for a paste does nothing if the paste fails.
  await user.sees('selection', '-2, -2, 6, 5');
  await link.during(async () => {
    await user.paste('nonsense');
    await user.press('Enter', 'Delete');
  });
  await user.sees('message-text', /no pattern/);
  await link.during(() => user.press('Shift+ArrowUp', 'Escape', 'a', 'Shift+ArrowRight'));
  await user.holds('1,-2 3o$o$bo4$10b2o$10b2o!');
});

chromiumTest('a key is not refused for other work that has just ended', async (t) => {
  const user = await openPage(t, 'o!');
  await user.enter('e', '0, 0, 1, 1');
  await user.page.evaluate(async () => {
    const { jobs } = await import('./main.js');
    jobs.status = { ...jobs.status, job: { title: 'Writing', seconds: 1 } };
    dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', shiftKey: true }));
  });
  await user.holds('0,1 o!');
});

chromiumTest('a clipboard that is asked about, or refused, loses nothing', async (t) => {
  const user = await openPage(t, GLIDER);
  await user.allow();
  await user.press('v');
  await user.sees('message-text', /does not let the page read the clipboard: allow that, or press Ctrl\+V/);
  assert.equal(await user.text('placing'), '');
  await user.press('a', 'Control+x');
  await user.sees('message-text', /can be pasted only here/);
  await user.sees('population', '0');
  await user.press('v', 'Enter');
  await user.holds(`0,0 ${GLIDER}`);

  // A headless browser shows no prompt, so this stands in for one that the user is slow to answer.
  await user.page.reload();
  await user.settled();
  await user.page.evaluate(() => {
    navigator.clipboard.readText = () => new Promise((answer) => (window.answer = answer));
  });
  await user.enter('e', '9, 0, 1, 1');
  await user.press('v', '>', 'l', 'Space');
  await user.sees('generation', '1');
  await user.page.evaluate(() => window.answer('3o!'));
  await user.press('Enter');
  await eventually(async () => assert.equal(await user.text('selection'), '9, 0, 1, 3'));
});
