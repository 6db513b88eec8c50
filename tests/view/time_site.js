// usage: node tests/view/time_site.js FILE GENERATIONS...
// The seconds that the static viewer takes to open each file and jump. HASHLIFE_BROWSER chooses the browser.

import { basename } from 'node:path';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

import { mainTest, openTab } from './browser.js';
import { hostSite, post } from './site.js';

for (const words = process.argv.slice(2); words.length > 0;) {
  const [file, generation] = words.splice(0, 2);
  mainTest(basename(file), async (t) => {
    const { page } = await openTab(t, await hostSite(t));
    const text = String(file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file));
    const seconds = await page.evaluate(
      async (pattern, to) => {
        const server = await import(new URL('server.js', location.href).href);
        const began = performance.now();
        const { revision } = await server.open(
          await server.status().then((it) => ({ revision: it.revision })),
          pattern,
          { name: 'timed' },
        );
        await server.go({ revision }, { by: to });
        return (performance.now() - began) / 1000;
      },
      text,
      generation,
    );
    t.diagnostic(
      `${basename(file)}: ${seconds.toFixed(2)} s, population ${JSON.parse(await post(page, 'cancel')).population}`,
    );
  });
}
