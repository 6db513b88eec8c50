// Puts the page together. The keys are Golly's wherever it has one that a browser leaves free.

import { attachAddress } from './address.js';
import { Camera } from './camera.js';
import { element, find, say, setPressed } from './dom.js';
import { Follower } from './follow.js';
import { attachGestures } from './gestures.js';
import { attachCommands } from './keys.js';
import { attachPanel } from './panel.js';
import { Player } from './player.js';
import { attachPlot } from './plot.js';
import { attachSelection, identify } from './selection.js';
import * as server from './server.js';
import { Transfers } from './transfer.js';
import { Viewer } from './viewer.js';

const canvas = find('canvas', HTMLCanvasElement);
const target = find('target', HTMLInputElement);
const viewer = new Viewer(canvas, await server.status(), await server.about());
const player = new Player(viewer);
const follower = new Follower(viewer, player);
const transfers = new Transfers(viewer, player);

/** @param {Event} event */
const keyOf = (event) => (event instanceof KeyboardEvent ? event.key : '');

/** @param {bigint} steps @param {boolean} single */
const stepping = (steps, single) => (/** @type {Event} */ event) => {
  player.pause();
  // A key that is held down must not pile up steps that run on after it is let go.
  if (!(event instanceof KeyboardEvent && event.repeat && player.isBusy)) player.step(steps, single);
};

function stop() {
  say('');
  canvas.focus();
  player.cancel();
}

/** @param {Event} event */
function pan(event) {
  const { width, height } = viewer.stage.size;
  const along = (/** @type {string} */ key) => Number(keyOf(event) === key) / 10;
  const [x, y] = [along('ArrowRight') - along('ArrowLeft'), along('ArrowDown') - along('ArrowUp')];
  viewer.look(viewer.camera.movedBy({ x: x * width, y: y * height }));
}

/** To a whole power of two. @param {number} doublings */
function zoom(doublings) {
  viewer.glideTo((doublings > 0 ? Math.floor(viewer.zoom + 1e-4) : Math.ceil(viewer.zoom - 1e-4)) + doublings);
}

function toggleGrid() {
  viewer.stage.showsGrid = !viewer.stage.showsGrid;
  viewer.redraw();
}

attachCommands({
  Time: [
    { text: 'Play or pause', keys: ['Enter'], button: 'play', run: () => player.togglePlay() },
    { text: 'Next generation', keys: [' '], run: stepping(1n, true) },
    { text: 'Previous generation', keys: ['Backspace'], run: stepping(-1n, true) },
    { text: 'Step forward', keys: ['Tab', '.'], button: 'step', run: stepping(1n, false) },
    { text: 'Step back', keys: [','], button: 'back', run: stepping(-1n, false) },
    { text: 'Faster', keys: ['+', '='], button: 'faster', run: () => player.changeSpeed(1) },
    { text: 'Slower', keys: ['-', '_'], button: 'slower', run: () => player.changeSpeed(-1) },
    { text: 'Go to a generation', keys: ['g'], run: () => target.select() },
    { text: 'Back to the start', keys: ['r'], button: 'reset', run: () => player.goTo(String(viewer.about.start)) },
    { text: 'Stop or cancel', keys: ['Escape'], button: 'cancel', run: stop },
  ],
  View: [
    { text: 'Pan', keys: ['ArrowLeft', 'ArrowUp', 'ArrowDown', 'ArrowRight'], run: pan },
    { text: 'Zoom in', keys: [']', '*'], button: 'zoom-in', run: () => zoom(1) },
    { text: 'Zoom out', keys: ['[', '/'], button: 'zoom-out', run: () => zoom(-1) },
    { text: 'Zoom by 2^16', keys: ['}', '{'], run: (event) => zoom(keyOf(event) === '}' ? 16 : -16) },
    { text: 'Scale 1:1 to 1:16', keys: [...'12486'], run: (event) => viewer.glideTo('12486'.indexOf(keyOf(event))) },
    {
      text: 'Fit the pattern',
      keys: ['f'],
      button: 'fit',
      run: () => viewer.look(viewer.fitted(viewer.status.extent)),
    },
    {
      text: 'Fit the selection',
      keys: ['F'],
      run: () => viewer.selection && viewer.look(viewer.fitted(viewer.selection)),
    },
    { text: 'Keep it fitted', keys: ['t'], button: 'autofit', run: () => follower.toggleAutofit() },
    { text: 'Follow a spaceship', keys: ['w'], button: 'follow', run: () => follower.toggleFollow() },
    { text: 'Go to the origin', keys: ['m'], run: () => viewer.look(new Camera(0n, 0n, viewer.zoom)) },
    { text: 'Grid lines', keys: ['l'], run: toggleGrid },
  ],
  Pattern: [
    { text: 'Open a file', keys: ['o', 'Ctrl+o'], button: 'open', run: () => transfers.pickFile() },
    { text: 'Paste a pattern', keys: ['Ctrl+v'] },
    {
      text: 'Select by dragging',
      keys: ['s'],
      button: 'select',
      run: () => setPressed('select', element('select').ariaPressed !== 'true'),
    },
    { text: 'Type a selection', keys: ['e'], run: () => find('selection', HTMLInputElement).select() },
    { text: 'Select all', keys: ['a', 'Ctrl+a'], run: () => viewer.select(viewer.status.extent) },
    { text: 'Select nothing', keys: ['k'], run: () => viewer.select(null) },
    { text: 'Copy as RLE', keys: ['Ctrl+c'], button: 'copy', run: () => transfers.copy() },
    { text: 'Identify', keys: ['d'], button: 'identify', run: () => identify(viewer, player) },
    { text: 'Download RLE', keys: ['Ctrl+s'], button: 'save-rle', run: () => transfers.download('rle') },
    { text: 'Download Macrocell', keys: [], button: 'save-mc', run: () => transfers.download('mc') },
    { text: 'Download the view as PNG', keys: [], button: 'save-png', run: () => transfers.downloadPicture(canvas) },
    { text: 'Comments', keys: ['i'], run: () => element('comments-section').toggleAttribute('open') },
    { text: 'Help', keys: ['?', 'h'], button: 'show-help', run: () => find('help', HTMLDialogElement).showModal() },
  ],
});
attachGestures(canvas, viewer);
attachPanel(viewer);
attachPlot(viewer);
attachSelection(viewer);
attachAddress(viewer, player);

element('go').addEventListener('submit', (event) => {
  event.preventDefault();
  canvas.focus();
  player.goTo(target.value.trim());
});
element('dismiss').addEventListener('click', () => say(''));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
  viewer.stage.recolour();
  viewer.redraw();
});
canvas.focus();
