// Patterns in and out: files, drops and the clipboard.

import * as clipboard from './clipboard.js';
import { attempt, element, find, isTyping, make, say, setText } from './dom.js';
import { withCommas } from './numbers.js';
import { chosen } from './selection.js';
import * as server from './server.js';

/** @import {Editor} from './editor.js' */
/** @import {Jobs} from './jobs.js' */
/** @import {Player} from './player.js' */
/** @import {Selected} from './selection.js' */
/** @import {Claim, Query} from './server.js' */
/** @import {Tools} from './tools.js' */
/** @import {Viewer} from './viewer.js' */

/** Empty if none is chosen. @param {string} archive @param {string[]} members @returns {Promise<string>} */
function askWhich(archive, members) {
  const dialog = find('members', HTMLDialogElement);
  setText('members-title', `Which pattern of ${archive}?`);
  element('members-list').replaceChildren(...members.map((value) => Object.assign(make('button', value), { value })));
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue)));
}

/** A folder looks like a file until it is read. @param {File} file */
async function checkReadable(file) {
  await (file.size < 1 << 20 ? file : file.slice(0, 1)).arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read: if it is a folder, drop the files that are in it`);
  });
}

export class Transfers {
  #viewer;
  #jobs;
  #player;
  #editor;
  #tools;
  #picker = find('file', HTMLInputElement);

  /** @param {Viewer} viewer @param {Jobs} jobs @param {Player} player @param {Editor} editor @param {Tools} tools */
  constructor(viewer, jobs, player, editor, tools) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    this.#player = player;
    this.#editor = editor;
    this.#tools = tools;
    this.#picker.addEventListener('change', () => {
      attempt(() => this.openFiles([...(this.#picker.files ?? [])]));
      this.#picker.value = '';
    });
    addEventListener('paste', (event) => {
      if (!isTyping(event)) attempt(() => this.#receive(event.clipboardData, true));
    });
    addEventListener('dragover', (event) => {
      event.preventDefault();
      document.body.classList.add('dropping');
    });
    addEventListener('dragleave', () => document.body.classList.remove('dropping'));
    addEventListener('drop', (event) => {
      event.preventDefault();
      document.body.classList.remove('dropping');
      attempt(() => this.#receive(event.dataTransfer, false));
    });
  }

  pickFile() {
    this.#picker.click();
  }

  openEmpty() {
    this.#player.pause();
    return this.#jobs.runSoon(async (claim) => {
      await this.#jobs.take(await server.openEmpty(claim));
      if (this.#tools.name !== 'draw') this.#tools.choose('draw');
    });
  }

  async openClipboard() {
    return this.#open((await clipboard.read()).text, { pasted: 1 });
  }

  pasteClipboard() {
    return this.#tools.paste(clipboard.read());
  }

  /** The selection, or else the whole pattern. */
  copy() {
    const selected = chosen(this.#viewer);
    return clipboard.expect(this.#jobs.runSoon((claim) => this.#copy(claim, selected)));
  }

  cut() {
    return clipboard.expect(this.#editor.onSelection('clear', {}, (claim, selected) => this.#copy(claim, selected)));
  }

  /** @param {Claim} claim @param {Selected} selected */
  async #copy(claim, selected) {
    const { rect } = selected;
    const { bytes, generation, extent, format, notes } = await server.write(claim, selected, 'auto');
    const what = `the ${rect ? 'selection' : 'pattern'}`;
    if (!extent) throw new Error(`${what} is empty, so the clipboard was left as it was`);
    const box = rect ? { ...rect, x: rect.x - extent.x, y: rect.y - extent.y } : undefined;
    if (!(await clipboard.write({ text: await bytes.text(), box })))
      notes.push('the browser does not let the page write to the clipboard, so it can be pasted only here');
    const how = `at generation ${withCommas(generation)} as ${format === 'rle' ? 'RLE' : 'Macrocell'}`;
    say([`copied ${what} ${how}`, ...notes].join('; '));
  }

  /** @param {DataTransfer | null} data @param {boolean} isPaste */
  #receive(data, isPaste) {
    const text = data?.getData('text/plain') ?? '';
    // A browser or a spreadsheet copies a picture along with the text.
    const files = [...(data?.files ?? [])].filter((file) => !text || !file.type.startsWith('image/'));
    const folder = [...(data?.items ?? [])].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (folder) throw new Error(`${folder.name} is a folder: drop the files that are in it`);
    if (files.length > 0) return this.openFiles(files);
    const isEditing = this.#tools.name !== 'pan' || this.#viewer.selection !== null || clipboard.isOwn(text);
    if (isPaste && isEditing) return this.#tools.paste(clipboard.read(text));
    return text && this.#open(text, { pasted: 1 });
  }

  /** Rule files come first, so that a pattern may name them. One that comes alone becomes the rule. @param {File[]} files */
  async openFiles(files) {
    const isRule = (/** @type {File} */ file) => /\.rule$/i.test(file.name);
    const [pattern, ...others] = files.filter((file) => !isRule(file));
    let rule = '';
    for (const file of files.filter(isRule)) {
      const learnt = await this.#jobs.runSoon(() => server.learn(file));
      if (!learnt) return;
      rule = learnt.rule;
    }
    if (!pattern) return rule && this.#editor.setRule(rule + this.#viewer.about.rule.replace(/^[^:]*/, ''));
    await checkReadable(pattern);
    const member = await this.#memberOf(pattern);
    if (member !== null && (await this.#open(pattern, { name: pattern.name, member })) && others.length > 0)
      say(`one pattern is shown at a time, so these were not opened: ${others.map((file) => file.name).join(', ')}`);
  }

  /** Which pattern to open, if it is a zip archive with several. Null for none. @param {File} file */
  async #memberOf(file) {
    if ((await file.slice(0, 2).text()) !== 'PK') return '';
    this.#checkSize(file, file.name);
    const listed = await this.#jobs.runSoon(() => server.members(file));
    return listed && (listed.members.length > 1 ? (await askWhich(file.name, listed.members)) || null : '');
  }

  /** @param {Blob | string} bytes @param {unknown} name */
  #checkSize(bytes, name = 'that') {
    const most = this.#viewer.about.most_bytes;
    if (new Blob([bytes]).size > most)
      throw new Error(`${name} is over ${most >> 20}M, the most that the page takes: give it to hashlife view instead`);
  }

  /** @param {Blob | string} bytes @param {Query} how */
  #open(bytes, how) {
    this.#checkSize(bytes, how.name);
    this.#player.pause();
    return this.#jobs.runSoon(async (claim) => this.#jobs.take(await server.open(claim, bytes, how)));
  }
}
