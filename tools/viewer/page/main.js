// Puts the page together. The keys are Golly's wherever it has one that a browser leaves free.

import { attachAddress } from './address.js';
import { Camera } from './camera.js';
import { attempt, clearError, element, find, isTyping, say } from './dom.js';
import { Editor } from './editor.js';
import { Follower } from './follow.js';
import { attachGestures } from './gestures.js';
import { Jobs } from './jobs.js';
import { attachCommands, keyOf } from './keys.js';
import { upright } from './lattice.js';
import { parseInteger } from './numbers.js';
import { attachPanel, reveal } from './panel.js';
import { Player } from './player.js';
import { attachPlot } from './plot.js';
import { Questions } from './questions.js';
import { Saver } from './saving.js';
import { attachSelection } from './selection.js';
import * as server from './server.js';
import { Tools } from './tools.js';
import { Transfers } from './transfer.js';
import { Viewer } from './viewer.js';

const ARROWS = ['ArrowLeft', 'ArrowUp', 'ArrowDown', 'ArrowRight'];

const canvas = find('canvas', HTMLCanvasElement);
const target = find('target', HTMLInputElement);
const newRule = find('new-rule', HTMLInputElement);
const status = await server.status();
const viewer = new Viewer(canvas, status, await server.about());
const jobs = new Jobs(viewer, status);
const player = new Player(viewer, jobs);
const follower = new Follower(viewer, jobs);
const editor = new Editor(viewer, jobs, player);
const tools = new Tools(viewer, jobs, editor);
const questions = new Questions(viewer, jobs, player);
const transfers = new Transfers(viewer, jobs, player, editor, tools);
const saver = new Saver(viewer, jobs);

/** A key that is held down must not pile up work that runs on after it is let go. @param {(event: Event) => unknown} run */
const unpiled = (run) => (/** @type {Event} */ event) =>
  event instanceof KeyboardEvent && event.repeat && jobs.isBusy ? null : run(event);

/** @param {bigint} steps @param {boolean} single */
const stepping = (steps, single) => unpiled(() => player.step(steps, single));

function stop() {
  player.pause();
  return jobs.cancel();
}

/** Leaves a field, a paste or an error. Only with none of those does it put cells down, and stop a job. @param {Event} event */
function escape(event) {
  canvas.focus();
  if (isTyping(event) || tools.abandon() || clearError()) return;
  say('');
  return editor.putDown() || stop();
}

/** @param {Event} event */
function arrow(event) {
  const along = (/** @type {string} */ key) => Number(keyOf(event).endsWith(key));
  return { x: along('Right') - along('Left'), y: along('Down') - along('Up') };
}

/** @param {Event} event */
function pan(event) {
  const [{ width, height }, { x, y }] = [viewer.stage.size, arrow(event)];
  viewer.look(viewer.camera.movedBy(upright(viewer.stage.lattice, { x: (x * width) / 10, y: (y * height) / 10 })));
}

const nudge = unpiled((event) =>
  (tools.waiting ?? editor).move({ x: BigInt(arrow(event).x), y: BigInt(arrow(event).y) }),
);

/** @param {string} turn */
const turning = (turn) => () => (tools.waiting ?? editor).turn(turn);

/** A paste hides the selection, so what would remove cells gives the paste up instead. @param {() => unknown} run */
const unlessPasting = (run) => () => (tools.waiting ? tools.abandon() : run());

/** A mistake leaves the focus in the field, to be mended. @param {Event} event */
async function go(event) {
  event.preventDefault();
  const text = target.value.trim();
  const generation = parseInteger(text);
  const seemsRight = generation !== null && generation >= viewer.about.start;
  if (seemsRight) canvas.focus();
  else target.select();
  if ((await player.goTo(text)) && !seemsRight) canvas.focus();
}

function askForSelection() {
  reveal('selection');
  find('selection', HTMLTextAreaElement).select();
  element('selection').focus();
}

/** To a whole power of two. @param {number} doublings */
function zoom(doublings) {
  viewer.glideTo((doublings > 0 ? Math.floor(viewer.zoom + 1e-4) : Math.ceil(viewer.zoom - 1e-4)) + doublings);
}

/** A bounded grid first, and the next time its cells. */
function fit() {
  const [now, whole] = [viewer.camera, viewer.fitted(viewer.whole())];
  const isThere = now.x === whole.x && now.y === whole.y && now.zoom === whole.zoom;
  viewer.look(isThere ? viewer.fitted(viewer.shown.extent) : whole);
}

function toggleGrid() {
  viewer.stage.showsGrid = !viewer.stage.showsGrid;
  viewer.redraw();
}

function askForRule() {
  reveal('pattern');
  Object.assign(newRule, { hidden: false, value: viewer.about.rule }).focus();
  newRule.select();
}

attachCommands({
  Time: [
    {
      text: 'Play or pause',
      keys: ['Enter'],
      button: 'play',
      run: (event) => (tools.waiting && keyOf(event) ? tools.waiting.place(editor) : player.togglePlay()),
    },
    { text: 'Next generation', keys: [' '], run: stepping(1n, true) },
    { text: 'Previous generation', keys: ['Backspace'], run: stepping(-1n, true) },
    { text: 'Step forward', keys: ['Tab', '.'], button: 'step', run: stepping(1n, false) },
    { text: 'Step back', keys: [','], button: 'back', run: stepping(-1n, false) },
    { text: 'Faster', keys: ['+', '='], button: 'faster', run: () => player.changeSpeed(1) },
    { text: 'Slower', keys: ['-', '_'], button: 'slower', run: () => player.changeSpeed(-1) },
    { text: 'Go to a generation', keys: ['g'], run: () => target.select() },
    { text: 'Back to the start or edit', keys: ['r'], button: 'reset', run: () => player.goTo() },
    { text: 'Watch the selection', keys: ['W'], button: 'watch', run: () => questions.watch() },
    { text: 'Stop or cancel', keys: ['Escape'], run: escape },
    { text: 'Cancel', keys: [], button: 'cancel', run: stop },
  ],
  View: [
    { text: 'Pan', keys: ARROWS, run: pan },
    { text: 'Zoom in', keys: [']', '*'], button: 'zoom-in', run: () => zoom(1) },
    { text: 'Zoom out', keys: ['[', '/'], button: 'zoom-out', run: () => zoom(-1) },
    { text: 'Zoom by 2^16', keys: ['}', '{'], run: (event) => zoom(keyOf(event) === '}' ? 16 : -16) },
    { text: 'Scale 1:1 to 1:16', keys: [...'12486'], run: (event) => viewer.glideTo('12486'.indexOf(keyOf(event))) },
    { text: 'Fit the grid or pattern', keys: ['f'], button: 'fit', run: fit },
    {
      text: 'Fit the selection',
      keys: ['F'],
      run: () => viewer.selection && viewer.look(viewer.fitted(viewer.selection)),
    },
    { text: 'Keep it fitted', keys: ['t'], button: 'autofit', run: () => follower.toggleAutofit() },
    { text: 'Follow a spaceship', keys: ['w'], button: 'follow', run: () => follower.toggleFollow() },
    { text: 'Go to the origin', keys: ['m'], run: () => viewer.look(new Camera(0n, 0n, viewer.zoom)) },
    { text: 'Grid lines', keys: ['l'], run: toggleGrid },
    { text: 'Hexagons or squares', keys: ['L'], run: () => viewer.toggleHexagons() },
  ],
  Pattern: [
    { text: 'Start an empty grid', keys: ['n'], button: 'new', run: () => transfers.openEmpty() },
    { text: 'Open a file', keys: ['o', 'Ctrl+o'], button: 'open', run: () => transfers.pickFile() },
    { text: 'Open the clipboard', keys: ['O'], run: () => transfers.openClipboard() },
    { text: 'Change the rule', keys: ['R'], button: 'change-rule', run: askForRule },
    { text: 'Identify', keys: ['d'], button: 'identify', run: () => questions.identify() },
    { text: 'Download RLE', keys: ['Ctrl+s'], button: 'save-rle', run: () => saver.download('rle', 'pattern') },
    { text: 'Download Macrocell', keys: [], button: 'save-mc', run: () => saver.download('mc', 'pattern') },
    {
      text: 'Download the selection as RLE',
      keys: [],
      button: 'save-selection-rle',
      run: () => saver.download('rle', 'selection'),
    },
    {
      text: 'Download the selection as Macrocell',
      keys: [],
      button: 'save-selection-mc',
      run: () => saver.download('mc', 'selection'),
    },
    { text: 'Download the view as PNG', keys: [], button: 'save-png', run: () => saver.downloadPicture() },
    { text: 'Comments', keys: ['i'], run: () => element('comments-section').toggleAttribute('open') },
    { text: 'Help', keys: ['?', 'h'], button: 'show-help', run: () => find('help', HTMLDialogElement).showModal() },
  ],
  Tools: [
    { text: 'Drag to pan', keys: [], button: 'pan', run: () => tools.choose('pan') },
    { text: 'Draw or erase', keys: ['F2'], button: 'draw', run: () => tools.choose('draw') },
    { text: "Pick a cell's state", keys: ['F3'], button: 'pick', run: () => tools.choose('pick') },
    { text: 'Select, or move cells', keys: ['F4'], button: 'select', run: () => tools.choose('select') },
    { text: 'Next tool', keys: ['c'], run: () => tools.cycle() },
    { text: 'Undo', keys: ['z', 'Ctrl+z'], button: 'undo', run: unpiled(unlessPasting(() => editor.retrace('undo'))) },
    { text: 'Redo', keys: ['Z', 'Ctrl+Z'], button: 'redo', run: unpiled(() => editor.retrace('redo')) },
  ],
  Selection: [
    { text: 'Select all', keys: ['a', 'Ctrl+a'], run: () => questions.selectAll() },
    { text: 'Select nothing', keys: ['k'], run: () => viewer.select(null) },
    { text: 'Type a selection', keys: ['e'], run: askForSelection },
    {
      text: 'Shrink and fit',
      keys: ['s'],
      run: () => (viewer.selection || jobs.isBusy ? questions.shrink() : tools.choose('select')),
    },
    { text: 'Cut', keys: ['Ctrl+x'], button: 'cut', run: unlessPasting(() => transfers.cut()) },
    { text: 'Copy', keys: ['Ctrl+c'], button: 'copy', run: () => transfers.copy() },
    { text: 'Paste at a place', keys: ['v'], button: 'paste', run: () => transfers.pasteClipboard() },
    { text: 'Paste, or open', keys: ['Ctrl+v'] },
  ],
  Changes: [
    { text: 'Clear', keys: ['Delete'], button: 'clear', run: unlessPasting(() => editor.clear(false)) },
    { text: 'Clear outside', keys: ['Shift+Delete'], run: unlessPasting(() => editor.clear(true)) },
    { text: 'Move a cell', keys: ARROWS.map((key) => `Shift+${key}`), run: nudge },
    { text: 'Turn clockwise', keys: ['>'], button: 'turn-right', run: turning('rotate 90') },
    { text: 'Turn anticlockwise', keys: ['<'], button: 'turn-left', run: turning('rotate 270') },
    { text: 'Flip left to right', keys: ['x'], button: 'flip-x', run: turning('flip x') },
    { text: 'Flip top to bottom', keys: ['y'], button: 'flip-y', run: turning('flip y') },
  ],
});
attachGestures(canvas, viewer, tools);
attachPanel(viewer);
attachPlot(viewer);
attachSelection(viewer);
attachAddress(viewer, jobs, player, follower);

element('go').addEventListener('submit', go);
newRule.addEventListener('keydown', (event) => {
  if (event.key === 'Enter') attempt(async () => (await editor.setRule(newRule.value.trim())) && canvas.focus());
});
newRule.addEventListener('blur', () => (newRule.hidden = true));
element('dismiss').addEventListener('click', () => say(''));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
  viewer.stage.recolour();
  viewer.redraw();
});
canvas.focus();

export { jobs, player, transfers, viewer };
