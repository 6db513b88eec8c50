// A headless browser, and the page as a user meets it. HASHLIFE_BROWSER=firefox runs only the main tests.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { after, test } from 'node:test';

import { eventually, startViewer, temporaryFolder } from './support.js';

const isFirefox = process.env.HASHLIFE_BROWSER === 'firefox';
const downloads = temporaryFolder();

function skip(why) {
  console.error(`\n*** SKIPPED: the browser tests of the viewer need ${why}; tools/dev test installs it ***\n`);
  rmSync(downloads, { recursive: true });
  process.exit(process.env.HASHLIFE_REQUIRE_BROWSER ? 1 : 77);
}

const onPath = (...names) =>
  process.env.PATH.split(':')
    .flatMap((folder) => names.map((name) => `${folder}/${name}`))
    .find(existsSync) ?? skip(names[0]);

// Neither browser may look up a name, or fetch anything of its own accord.
const chromiumOptions = () => ({
  executablePath: process.env.HASHLIFE_CHROMIUM ?? onPath('chromium', 'chromium-browser'),
  pipe: true,
  downloadBehavior: { policy: 'allow', downloadPath: downloads },
  args: [
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ],
});

const firefoxOptions = () => ({
  browser: 'firefox',
  executablePath: process.env.HASHLIFE_FIREFOX ?? onPath('firefox-esr', 'firefox'),
  env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
  extraPrefsFirefox: {
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.proxy.type': 0,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'services.settings.server': 'data:,#remote-settings-dummy/v1',
    'browser.download.folderList': 2,
    'browser.download.dir': downloads,
    'browser.download.alwaysOpenPanel': false,
    'dom.events.testing.asyncClipboard': true,
    'layout.css.prefers-color-scheme.content-override': 1,
  },
});

const { launch } = await import('puppeteer-core').catch(() => skip('puppeteer-core'));
const browser = await launch({
  ...(isFirefox ? firefoxOptions() : chromiumOptions()),
  defaultViewport: { width: 1280, height: 720 },
  timeout: 120000,
});
after(async () => {
  await browser.close();
  rmSync(downloads, { recursive: true });
});

export const mainTest = test;
export const chromiumTest = isFirefox ? () => {} : test;

/** The page of a new server. */
export async function openPage(t, ...words) {
  const viewer = await startViewer(t, [...words, '--no-open']);
  return { ...viewer, ...(await openTab(t, viewer.address)) };
}

/**
 * A test fails if the page throws, or breaks its policy of asking for nothing but its own server. `direct` is the
 * address without any link between, and `byWayOf` a page that leads there.
 */
export async function openTab(t, address, { direct = address, byWayOf = address } = {}) {
  const page = await browser.newPage({ type: 'window' });
  const faults = [];
  t.after(async () => {
    if (!page.isClosed()) await page.close();
    assert.deepEqual(faults, []);
  });
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  /** Chromium refuses whatever is not named. */
  const allow = (...what) => browser.defaultBrowserContext().overridePermissions(new URL(address).origin, what);
  if (!isFirefox) await allow('clipboard-read', 'clipboard-sanitized-write');

  /** Empty if it is hidden. */
  const text = (id) => page.$eval(`#${id}`, (it) => (it.closest('[hidden]') ? '' : (it.value ?? it.textContent)));
  const settled = () => eventually(async () => assert.ok(await page.$('canvas[aria-busy=false]')));
  const holding = async (modifiers, action) => {
    for (const modifier of modifiers) await page.keyboard.down(modifier);
    await action();
    for (const modifier of modifiers) await page.keyboard.up(modifier);
  };
  const user = {
    page,
    address,
    text,
    settled,
    allow,
    /** The whole pattern as the server has it, like `0,0 3o!`. */
    holds: (rle) =>
      eventually(async () => {
        const bytes = await (await fetch(`${direct}write`, { method: 'POST' })).text();
        const [, place = '0,0'] = /Pos=(\S+)/.exec(bytes) ?? [];
        assert.equal(`${place} ${bytes.replace(/^[#x].*\n/gm, '').replace(/(?<=!).*|\n/gs, '')}`, rle);
      }).catch(async (error) => {
        t.diagnostic(`the page has said: ${await page.evaluate(() => globalThis.said.join('; '))}`);
        throw error;
      }),
    hasFocus: (id) => eventually(async () => assert.equal(await page.evaluate(() => document.activeElement.id), id)),
    /** Keys such as `k`, `+` and `Control+v`. */
    press: async (...keys) => {
      for (const parts of keys.map((key) => key.split(/\+(?=.)/)))
        await holding(parts.slice(0, -1), () => page.keyboard.press(parts.at(-1).replace('Space', ' ')));
    },
    sees: (id, expected) =>
      eventually(async () => (expected instanceof RegExp ? assert.match : assert.equal)(await text(id), expected)),
    /** Opens a field by its key, and enters text there. */
    enter: async (key, words) => {
      await user.press(key);
      await page.keyboard.type(words);
      await user.press('Enter');
    },
    goTo: (generation) => user.enter('g', generation),
    paste: async (pattern) => {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), pattern);
      await user.press('Control+v');
    },
    /** Files are lists of a name, the content and perhaps a type. */
    drop: (files, words = '') =>
      page.evaluate(
        (given, plain) => {
          const dataTransfer = new DataTransfer();
          for (const [name, content, type] of given)
            dataTransfer.items.add(
              new File([Array.isArray(content) ? new Uint8Array(content) : content], name, { type }),
            );
          if (plain) dataTransfer.setData('text/plain', plain);
          document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
        },
        files,
        words,
      ),
    /** The name and bytes of what a button saves. */
    download: async (id) => {
      const [name] = await Promise.all([
        eventually(() => {
          const [saved, other] = readdirSync(downloads);
          assert.ok(!other && /\.(rle|mc|png)$/.test(saved) && statSync(`${downloads}/${saved}`).size > 0);
          return saved;
        }),
        page.click(`#${id}`),
      ]);
      const bytes = readFileSync(`${downloads}/${name}`);
      rmSync(`${downloads}/${name}`);
      return { name, bytes };
    },
    /** Where a point, in pixels from the middle of the canvas, is in the window. */
    at: async (x, y) => {
      const box = await (await page.$('canvas')).boundingBox();
      return [box.x + box.width / 2 + x, box.y + box.height / 2 + y];
    },
    /** Through such points. */
    drag: ([first, ...rest], modifiers = []) =>
      holding(modifiers, async () => {
        await page.mouse.move(...(await user.at(...first)));
        await page.mouse.down();
        for (const point of rest) await page.mouse.move(...(await user.at(...point)));
        await page.mouse.up();
      }),
    seesCells: (rows, cell = 32) =>
      eventually(async () => assert.deepEqual(await user.cells(rows[0].length, rows.length, cell), rows)),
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
    /** The same in the light theme, with `o` for a live cell. */
    cells: async (across, down, cell) =>
      (await user.colours(across, down, cell)).map((row) => row.map((colour) => (colour < '#8' ? 'o' : '.')).join('')),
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
  // The next action takes a message away, so a test that fails could not otherwise say why.
  await page.evaluateOnNewDocument(() => {
    globalThis.said = [];
    const note = ({ target }) => target.id === 'message-text' && globalThis.said.push(target.textContent);
    new MutationObserver((changes) => changes.forEach(note)).observe(document, { childList: true, subtree: true });
  });
  await page.goto(byWayOf);
  await settled();
  return user;
}
