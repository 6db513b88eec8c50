// Not a test: `node tests/view/time_strokes.js FILE` prints the time from a click with the pencil until the
// server's frame of the edited pattern is on the canvas.

import { chromiumTest, openPage } from './browser.js';

chromiumTest('strokes', async (t) => {
  const user = await openPage(t, process.argv[2]);
  await user.press('8', 'F2');
  await user.sees('scale', '1:8');
  await user.page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const times = (window.strokeTimes = []);
    let start = null;
    addEventListener('pointerdown', () => (start = { time: performance.now(), population: population() }), true);
    const population = () => document.getElementById('population').textContent;
    new MutationObserver(() => {
      if (!start || canvas.ariaBusy === 'true' || population() === start.population) return;
      times.push(performance.now() - start.time);
      start = null;
    }).observe(canvas, { attributes: true });
  });
  for (let stroke = 0; stroke < 21; ++stroke) {
    await user.drag([[16 * stroke, 0]]);
    await user.page.waitForFunction((count) => window.strokeTimes.length > count, { polling: 200 }, stroke);
  }
  const times = (await user.page.evaluate(() => window.strokeTimes)).sort((a, b) => a - b).map(Math.round);
  console.log(`milliseconds: least ${times[0]}, median ${times[10]}, most ${times[20]}`);
});
