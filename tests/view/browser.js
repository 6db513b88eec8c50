// Headless Chromium, and the page as a user meets it.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';

import { eventually, startViewer } from './support.js';

function skip(why) {
  console.error(`\n*** SKIPPED: the browser tests of the viewer need ${why}; tools/dev test installs it ***\n`);
  process.exit(process.env.HASHLIFE_REQUIRE_BROWSER ? 1 : 77);
}

export async function launchBrowser() {
  const onPath = process.env.PATH.split(':').flatMap((folder) => [`${folder}/chromium`, `${folder}/chromium-browser`]);
  const executablePath = process.env.HASHLIFE_CHROMIUM ?? onPath.find(existsSync) ?? skip('Chromium');
  const { chromium } = await import('playwright-core').catch(() => skip('playwright-core'));
  return chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid() !== 0,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/** The page of a new server. A test fails if the page throws, or asks for anything but that server. */
export async function openPage(t, browser, words, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  const faults = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const { address } = await startViewer(t, [...words, '--no-open']);
  const page = await context.newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));

  const text = (id) => page.textContent(`#${id}`);
  const settled = () => page.waitForSelector('canvas[aria-busy=false]');
  const user = {
    page,
    address,
    text,
    settled,
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    sees: (id, expected) =>
      eventually(async () => (expected instanceof RegExp ? assert.match : assert.equal)(await text(id), expected)),
    goTo: async (generation) => {
      await page.fill('#target', generation);
      await page.keyboard.press('Enter');
    },
    paste: async (pattern) => {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), pattern);
      await page.keyboard.press('Control+v');
    },
    /** Where a point, in pixels from the middle of the canvas, is in the window. */
    at: async (x, y) => {
      const box = await page.locator('canvas').boundingBox();
      return [box.x + box.width / 2 + x, box.y + box.height / 2 + y];
    },
    /** The colours, like `#0d111e`, of the cells round the middle of the canvas, by rows. */
    colours: async (across, down, cell) => {
      await settled();
      return page.evaluate(
        ([columns, rows, side]) => {
          const canvas = document.querySelector('canvas');
          const colourAt = (column, row) => {
            const [x, y] = [
              canvas.width / 2 + (column + 0.5 - columns / 2) * side,
              canvas.height / 2 + (row + 0.5 - rows / 2) * side,
            ];
            const [red, green, blue] = canvas.getContext('2d').getImageData(Math.floor(x), Math.floor(y), 1, 1).data;
            return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;
          };
          return Array.from({ length: rows }, (_, row) =>
            Array.from({ length: columns }, (__, column) => colourAt(column, row)),
          );
        },
        [across, down, cell],
      );
    },
    /** The same in the light theme, with `o` for a cell that is not white. */
    cells: async (across, down, cell) =>
      (await user.colours(across, down, cell)).map((row) =>
        row.map((colour) => (colour === '#ffffff' ? '.' : 'o')).join(''),
      ),
    /** How many pixels are clearly darker than the light theme's grid. */
    inked: async () => {
      await settled();
      return page.evaluate(() => {
        const canvas = document.querySelector('canvas');
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.reduce((count, red, i) => count + Number(i % 4 === 0 && red < 200), 0);
      });
    },
  };
  await page.goto(address);
  await settled();
  return user;
}
