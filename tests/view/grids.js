// Bounded grids, and hexagons.

import assert from 'node:assert/strict';

import { chromiumTest, mainTest, openPage } from './browser.js';
import { command, GLIDER } from './support.js';

mainTest('strokes, pastes and nudges go round a shifted torus, and stop at a twisted edge', async (t) => {
  const user = await openPage(t, 'o!', '--grid', 'T8+2,6');
  await user.sees('scale', '1:32');
  const at = (x, y) => [32 * x + 16, 32 * y + 16];
  await user.press('F2');
  await user.drag([at(2, -3), at(5, -3)]);
  await user.holds('-4,-3 2o4b2o3$4bo!');
  await user.sees('population', '5');
  await user.drag([at(4, -3), at(5, -3)]); // over the edge it starts on a live cell, so it erases
  await user.holds('0,-3 2b2o3$o!');
  await user.enter('e', '0, 0, 1, 1');
  await user.press('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown');
  await user.holds('2,-3 2o$o!');
  await user.sees('selection', '2, -2, 1, 1');
  await user.enter('e', '3, 1, 1, 1');
  await user.paste('3o!');
  await user.press('Enter');
  await user.holds('-4,-3 6b2o$6bo3$2o5bo!');

  await user.drop([['klein.rle', `#CXRLE Pos=1,0\nx = 3, y = 3, rule = B3/S23:K8*,6\n${GLIDER}`]]);
  await user.sees('rule', 'B3/S23:K8*,6');
  await user.press('a', 'Shift+ArrowRight');
  await user.sees('message-text', /outside the grid K8\*,6/);
  await user.drag([at(0, -3), at(-6, -3)]);
  await user.holds('-4,-3 5o3$6bo$7bo$5b3o!');
  const { bytes } = await user.download('save-rle');
  await user.goTo('30');
  await user.sees('generation', '30');
  const { digest } = command(['run', '-', '--gens', '30', '--engine', 'plain'], bytes);
  assert.equal(command(['info', '-'], (await user.download('save-rle')).bytes).digest, digest);
});

chromiumTest('a glider on a torus is an oscillator and a glider, even across the edges', async (t) => {
  const user = await openPage(t, GLIDER, '--grid', 'T16,20');
  await user.goTo('28');
  await user.sees('size', '16 × 3');
  await user.press('d');
  await user.sees('identity', /oscillator.*320.*Off the grid.*glider/);
});

chromiumTest('Identify gives the lane of a ship, and the outputs of a circuit', async (t) => {
  const snark =
    '6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$' +
    '12b2o$3b2o7bo$2bobo8b3o$4bo10bo!';
  const user = await openPage(t, snark);
  await user.enter('e', '0, 18, 7, 7');
  await user.press('d');
  await user.sees('identity', /NE25T-14: lane 25, timing -14/);
  await user.enter('e', '-1, -1, 30, 30');
  await user.press('d');
  await user.sees('identity', /Outputs\s*SE2T-10\s*Repeat time\s*43/);
});

mainTest('a hexagonal rule is drawn, and drawn on, as hexagons', async (t) => {
  const user = await openPage(t, 'x = 1, y = 1, rule = B2/S34H\no!');
  const pixel = ([x, y]) =>
    user.page.$eval(
      'canvas',
      (canvas, across, down) =>
        canvas.getContext('2d').getImageData(canvas.width / 2 + across, canvas.height / 2 + down, 1, 1).data[0] < 99,
      x,
      y,
    );
  // A hexagon's tip is beyond its square, and the square's corner beyond the hexagon.
  const [tip, corner] = [
    [0, -16.5],
    [13, -14],
  ];
  assert.deepEqual([await pixel(tip), await pixel(corner)], [true, false]);
  await user.press('F2');
  for (const place of [corner, [-16, 28], [-32, 0]]) await user.drag([place]);
  await user.holds('-1,-1 bo$2o$bo!');
  await user.sees('population', '4');
  await user.press('Shift+L');
  await user.seesCells(['.o.', 'oo.', '.o.']);
});
