// The server of `hashlife view`, with no browser.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import {
  command,
  ENDLESS,
  eventually,
  GLIDER,
  GUN,
  PROGRAM,
  sourcePath,
  startViewer,
  temporaryFolder,
} from './support.js';

async function serve(t, ...words) {
  const { address, ...started } = await startViewer(t, [...words, '--no-open']);
  const { port, pathname } = new URL(address);
  const send = async (method, path, { body, headers, prefix = pathname } = {}) => {
    const sent = request({ host: '127.0.0.1', port, path: prefix + path, method, headers, agent: false }).end(body);
    const [response] = await once(sent, 'response');
    const bytes = await buffer(response);
    const text = String(bytes);
    const json = response.headers['content-type'] === 'application/json' ? JSON.parse(text) : null;
    return { status: response.statusCode, headers: response.headers, bytes, text, json };
  };
  const get = (path, options) => send('GET', path, options);
  return {
    port,
    ...started,
    send,
    get,
    post: (path, body) => send('POST', path, { body }),
    status: async () => (await get('status')).json,
  };
}

function assertRefused(response, status, cause) {
  assert.equal(response.status, status, response.text);
  assert.match(response.text, cause);
}

function pixelsOf({ bytes }) {
  const pixels = [];
  for (let i = 0; i < bytes.length; ++i) pixels.push(...(bytes[i] === 0 ? Array(bytes[++i]).fill(0) : [bytes[i]]));
  return pixels;
}

test('only its own page, with the token, is answered', async (t) => {
  const [viewer, other] = [await serve(t, GLIDER), await serve(t, GLIDER)];
  for (const prefix of ['/', `/${'0'.repeat(32)}/`])
    assertRefused(await viewer.get('status', { prefix }), 403, /token/);
  for (const host of ['example.test', `127.0.0.1.example.test:${viewer.port}`, 'localhost:x'])
    assertRefused(await viewer.get('status', { headers: { host } }), 403, /Host/);
  for (const origin of ['http://example.test', 'null', `http://127.0.0.1:${other.port}`])
    assertRefused(await viewer.send('POST', 'go?generation=4', { headers: { origin } }), 403, /other sites/);
  assert.equal((await viewer.status()).generation, '0');
  const tunnelled = { host: 'localhost:9000', origin: 'http://localhost:9000' };
  assert.equal((await viewer.send('POST', 'go?generation=4', { headers: tunnelled })).json.generation, '4');

  const listening = readFileSync('/proc/net/tcp', 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const ours = listening.filter((row) => row[3] === '0A' && parseInt(row[1].split(':')[1], 16) === Number(viewer.port));
  assert.deepEqual(
    ours.map((row) => row[1].split(':')[0]),
    ['0100007F'],
  );
});

test('the whole page is built in, and nothing else is served', async (t) => {
  const viewer = await serve(t, GUN);
  const folder = sourcePath('tools/viewer/page');
  for (const name of readdirSync(folder))
    assert.equal((await viewer.get(name)).text, readFileSync(`${folder}/${name}`, 'utf8'));
  assert.match((await viewer.get('')).headers['content-security-policy'], /default-src 'self'/);
  for (const path of ['../meson.build', 'page/main.js', GUN, '%2e%2e/view.cpp'])
    assert.equal((await viewer.get(path)).status, 404);
});

test('a bad request or pattern gets its cause, and nothing is lost', async (t) => {
  const viewer = await serve(t, GUN, '--memory', '64M');
  await viewer.post('go?generation=30');
  assertRefused(await viewer.post('go?generation=1.5'), 400, /generation.*1\.5/);
  assertRefused(await viewer.post('go'), 400, /needs generation/);
  assertRefused(await viewer.post('go?generation=2^9000'), 400, /limit/);
  assertRefused(await viewer.post('go?generation=%4'), 400, /generation.*%4/);
  assertRefused(await viewer.get('go?generation=1'), 404, /no such/);
  assertRefused(await viewer.send('PUT', 'status'), 405, /GET or POST/);
  assertRefused(await viewer.get('frame?corner=0,0&width=16384&height=16384'), 400, /at most/);
  assertRefused(await viewer.get('frame?corner=0&width=9&height=9'), 400, /corner/);
  assertRefused(await viewer.get('frame?corner=0,0&width=9&height=9&shrink=9000'), 400, /shrink/);
  assertRefused(await viewer.post('open?name=a.rle', 'x = 1, y = 1, rule = B9/S\no!'), 400, /a\.rle, line 1/);
  assertRefused(await viewer.post('open', GUN), 400, /no pattern/); // a path is text, never a file
  assertRefused(await viewer.post('open', Buffer.alloc(7 << 20)), 413, /at most 6M/);
  assertRefused(await viewer.get(`status?${'a'.repeat(40000)}`), 400, /limit/);
  assert.match(String(await buffer(connect(viewer.port, '127.0.0.1').end('not HTTP\r\n\r\n'))), /^HTTP\/1.1 400/);
  const { generation, population, job } = await viewer.status();
  assert.deepEqual([generation, population, job], ['30', '41', null]);
});

test('jumps forward and back give what the plain stepper gives', async (t) => {
  const viewer = await serve(t, GUN);
  for (const generation of ['200', '1e12', '199', '0', '77']) {
    const { json } = await viewer.post(`go?generation=${generation}`);
    const expected = command(['run', GUN, '--gens', generation, '--engine', generation === '1e12' ? 'auto' : 'plain']);
    assert.deepEqual(
      [json.generation, json.population, json.bounds],
      [expected.generation, expected.population, expected.bounds],
    );
    assert.equal(command(['info', '-'], (await viewer.post('write?format=mc')).bytes).digest, expected.digest);
  }
  // A gun gains a glider of five cells every 30 generations.
  await viewer.post('go?generation=3000');
  assert.equal((await viewer.get('history')).json.find((sample) => sample.generation === '3000').population, '536');

  await viewer.post('open', gzipSync(`#CXRLE Pos=0,0 Gen=100\nx = 3, y = 3\n${GLIDER}`));
  assert.deepEqual((await viewer.get('history')).json, [{ generation: '100', population: '5' }]);
  assertRefused(await viewer.post('go?generation=99'), 400, /starts at generation 100/);
  await viewer.post('go?generation=2^1000');
  const { json: history } = await viewer.get('history');
  assert.ok(
    history.length <= 600 && history[0].generation === '100' && history.at(-1).generation === String(2n ** 1000n),
  );
  const far = 2n ** 998n - 25n;
  assert.deepEqual(
    pixelsOf(await viewer.get(`frame?corner=${far},${far}&width=3&height=3`)),
    [0, 255, 0, 0, 0, 255, 255, 255, 255],
  );
});

test('frames are drawn during a jump, which can be cancelled where it is', async (t) => {
  const viewer = await serve(t, ENDLESS, '--memory', '200M');
  const jump = viewer.post('go?generation=1e12');
  await eventually(async () => assert.notEqual((await viewer.status()).generation, '0'));
  assert.ok(
    pixelsOf(await viewer.get('frame?corner=-200,-200&width=100&height=100&shrink=2')).filter(Boolean).length > 100,
  );
  assert.equal((await viewer.status()).job.to, '1000000000000');
  assertRefused(await viewer.post('go?generation=1'), 409, /cancel/);
  assertRefused(await viewer.post('go?generation=soon&revision=1'), 400, /soon/);
  assertRefused(await viewer.post('open?revision=1', '...'), 400, /no live cells/);
  const written = await viewer.post('write?format=mc');
  const { generation: named } = JSON.parse(written.headers['hashlife-state']);
  assert.equal(command(['info', '-'], written.bytes).digest, command(['run', ENDLESS, '--gens', named]).digest);
  await viewer.post('cancel?gesture=another');
  assert.equal((await viewer.status()).job.title, 'Jumping');
  await viewer.post('cancel');
  assert.equal((await jump).status, 410);
  const { generation, population, job } = await viewer.status();
  assert.deepEqual([population, job], [command(['run', ENDLESS, '--gens', generation]).population, null]);
});

test('a watch goes to the next event, and makes way for a download or another pattern', async (t) => {
  const viewer = await serve(t, ENDLESS, '--memory', '200M');
  const watch = viewer.post('when?window=1e9,0,5,5&condition=touches');
  await eventually(async () => assert.ok((await viewer.status()).job.reached > 0));
  assert.equal(command(['info', '-'], (await viewer.post('write')).bytes).population, '7');
  await viewer.post('open?revision=1', '3o!');
  assert.equal((await watch).status, 410);
  // A blinker's end is alive at every even generation.
  for (const expected of ['2', '4'])
    assert.equal((await viewer.post('when?window=0,0,1,1&condition=touches')).json.generation, expected);
  const { found, generation } = (await viewer.post('when?window=9,9,1,1&condition=changes')).json;
  assert.deepEqual([found, generation], [false, '4']);
});

test('a request for a state that is gone is refused, and changes nothing', async (t) => {
  const viewer = await serve(t, GUN);
  const after = async (path, body) => (await viewer.post(path, body)).json;
  const { revision } = await after('go?by=7&gesture=play&revision=1');
  assert.equal((await after(`go?by=1&gesture=play&continues=1&revision=${revision}`)).generation, '8');
  const written = await viewer.post(`write?revision=${revision}`);
  assert.equal(command(['info', '-'], written.bytes).generation, '7');
  assert.equal((await after('go?generation=1e6&revision=1')).generation, '1000000');
  for (const path of ['go?by=1&gesture=play&continues=1', 'clear?window=0,0,9,9', 'undo?', 'when?window=0,0,9,9'])
    assertRefused(await viewer.post(`${path}&revision=${revision}`), 412, /changed/);
  const stepped = await after('go?by=1&revision=1');
  assert.equal(stepped.generation, '1000001');

  const opened = await after('open?revision=1', GLIDER);
  for (const path of ['go?by=1', 'go?generation=5', 'write?', 'identify?'])
    assertRefused(await viewer.post(`${path}&revision=${stepped.revision}`), 412, /changed/);
  assert.equal((await viewer.status()).revision, opened.revision);
  const frame = await viewer.get('frame?corner=0,0&width=3&height=3&revision=1');
  assert.equal(JSON.parse(frame.headers['hashlife-state']).population, '5');
});

test('every change is undone and redone, however far back', async (t) => {
  const viewer = await serve(t, GUN);
  const changes = [
    ['go?generation=1e30'],
    ['draw?state=1', '-9,-9 -5,-9'],
    ['go?by=33'],
    ['move?window=0,0,20,9&turn=rotate+90&by=-1e20,5'],
    ['paste?at=-50,-50&turn=flip+x', GLIDER],
    ['clear?window=-99,-99,200,200&outside=1'],
    ['rule?rule=B36/S23:T300,300'],
    ['new'],
    ['open', GLIDER],
    ...Array(20).fill(['go?by=3']),
  ];
  const state = async () => (await viewer.post('write?format=mc')).text;
  const states = [await state()];
  for (const [path, body] of changes) {
    const { population } = (await viewer.post(path, body)).json;
    states.push(await state());
    assert.equal(population, command(['info', '-'], states.at(-1)).population, path);
  }
  assert.equal(new Set(states).size, states.length);
  for (const [action, order] of [
    ['undo', [...states].reverse()],
    ['redo', states],
  ]) {
    for (const expected of order.slice(1)) {
      await viewer.post(action);
      assert.equal(await state(), expected);
    }
    assertRefused(await viewer.post(action), 400, /nothing to/);
  }

  await viewer.post('draw?gesture=stroke', '0,0');
  await viewer.post('draw?gesture=stroke', '0,0 -4,0');
  assertRefused(await viewer.post('go?generation=0'), 400, /edited at generation 60/);
  assert.equal((await viewer.get('history')).json.at(-1).population, '10');
  await viewer.post('undo');
  assert.equal(await state(), states.at(-1));
  assertRefused(await viewer.post('draw', '0,0 1e30,0'), 400, /at most 100,000 cells/);
  assertRefused(await viewer.post('draw?state=2', '0,0'), 400, /from 0 to 1/);
  assertRefused(await viewer.post('rule?rule=B3/S23:P4,4'), 400, /outside the grid/);
});

test('the time limit ends a jump and not the server', async (t) => {
  const viewer = await serve(t, ENDLESS, '--time-limit', '0.3');
  assertRefused(await viewer.post('go?generation=1e12'), 500, /time limit/);
  assert.equal((await viewer.post('go?generation=0')).json.population, '7');
});

test('the memory cap holds, and running out is only an error', async (t) => {
  const viewer = await serve(t, GUN, '--memory', '40M');
  await viewer.post('go?generation=1e8');
  assertRefused(await viewer.post('write?format=rle'), 400, /over 6M.*Macrocell/);

  await viewer.post('open', ENDLESS);
  let ended = null;
  viewer.post('go?generation=1e12').then((response) => (ended = response));
  while (!ended) assert.equal((await viewer.get('frame?corner=-1000,-750&width=2000&height=1500')).status, 200);
  assertRefused(ended, 500, /out of memory.*larger --memory/);
  assert.equal((await viewer.post('open', GLIDER)).json.population, '5');
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${viewer.child.pid}/status`, 'utf8'))[1]);
  if ((process.env.HASHLIFE_SANITIZERS ?? 'none') === 'none') assert.ok(peak <= 40 << 10, `${peak}K at the peak`);
});

test('steps cost no edit, to undo or to redo', async (t) => {
  const viewer = await serve(t, '2o$2o!');
  const after = async (path, body) => (await viewer.post(path, body)).json;
  for (const cell of ['9,0', '19,0']) await after('draw', cell);
  for (const path of ['undo', 'undo', 'go?by=1', 'redo']) await after(path);
  assert.equal((await after('redo')).population, '6');
  for (let step = 0; step <= 1000; ++step) await after('go?by=1');
  while ((await after('undo')).undo === 'jump');
  assert.equal((await after('undo')).population, '5');
});

test('the plot has every generation where that is cheap, and says where it has not', async (t) => {
  const viewer = await serve(t, '6bo$2o$bo3b3o!'); // Diehard
  await viewer.post('go?generation=1000');
  const { json: history } = await viewer.get('history');
  assert.equal(Math.max(...history.map((mark) => mark.population)), 40);
  assert.ok(history.slice(1).every((mark) => mark.joined));
  await viewer.post('go?generation=1e6');
  assert.equal((await viewer.get('history')).json.at(-1).joined, undefined);
});

test('Ctrl-C saves the last edit of each pattern, even during a jump, and replaces no file', async (t) => {
  const viewer = await serve(t, GLIDER);
  const edit = async (name, text) => {
    await viewer.post(`open?name=${encodeURIComponent(name)}`, text);
    return (await viewer.post('draw', '9,9')).json;
  };
  await edit('../25P3H1V0.1', '2o!');
  await viewer.post(`saved?line=${(await edit('downloaded.rle', '3o!')).line}&generation=0`);
  await edit('undone.rle', '4o!');
  await viewer.post('undo');
  const { line } = await edit('far.mc.gz', ENDLESS);
  assert.equal((await viewer.post(`saved?line=${line}&generation=5`)).json.unsaved, 2);
  writeFileSync(`${viewer.folder}/far-edited.rle`, 'mine');
  viewer.post('go?generation=1e12').catch(() => {});
  await eventually(async () => assert.notEqual((await viewer.status()).generation, '0'));
  const files = await viewer.interrupt();
  assert.deepEqual(
    files.map((file) => [basename(file), command(['info', file]).population]),
    [
      ['25P3H1V0.1-edited.rle', '3'],
      ['far-edited-2.rle', '8'],
    ],
  );
  assert.equal(readdirSync(viewer.folder).length, 3);
  assert.equal(readFileSync(`${viewer.folder}/far-edited.rle`, 'utf8'), 'mine');
});

test('edits go to the temporary folder if the current one is gone', async (t) => {
  const folder = temporaryFolder();
  t.after(() => rmSync(folder, { recursive: true }));
  const viewer = await startViewer(t, ['--no-open'], { TMPDIR: folder });
  await fetch(`${viewer.address}draw`, { method: 'POST', body: '0,0 4,0' });
  rmSync(viewer.folder, { recursive: true });
  assert.deepEqual(await viewer.interrupt(), [`${folder}/untitled-edited.rle`]);
});

test('a port in use is refused', async (t) => {
  const { address } = await startViewer(t, [GLIDER, '--no-open']);
  const second = spawnSync(PROGRAM, ['view', GLIDER, '--no-open', '--port', new URL(address).port], { timeout: 20000 });
  assert.equal(second.status, 2);
  assert.match(String(second.stderr), /cannot listen on port/);
});
