// Patterns in and out: files, drops, the clipboard and downloads.

import { attempt, find, isTyping, say } from './dom.js';
import { withCommas } from './numbers.js';
import { chosen } from './selection.js';
import * as server from './server.js';

/** @import {Editor} from './editor.js' */
/** @import {Jobs} from './jobs.js' */
/** @import {Rect} from './numbers.js' */
/** @import {Player} from './player.js' */
/** @import {Claim} from './server.js' */
/** @import {Tools} from './tools.js' */
/** @import {Viewer} from './viewer.js' */

/** @param {Blob} bytes @param {string} name @param {bigint} generation @param {string} ending */
function save(bytes, name, generation, ending) {
  const stem = name.replace(/(\.\w+)?(\.gz)?$/, '');
  const download = `${stem}${generation < 10n ** 30n ? `-${generation}` : ''}${ending}`;
  // Typed as text, a file would be given .txt by some browsers.
  const href = URL.createObjectURL(bytes.slice(0, bytes.size, 'application/octet-stream'));
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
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
  #copied = '';

  /** @param {Viewer} viewer @param {Jobs} jobs @param {Player} player @param {Editor} editor @param {Tools} tools */
  constructor(viewer, jobs, player, editor, tools) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    this.#player = player;
    this.#editor = editor;
    this.#tools = tools;
    this.#picker.addEventListener('change', () => {
      attempt(() => this.#openFiles([...(this.#picker.files ?? [])]));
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
    return this.#open(await navigator.clipboard.readText());
  }

  async pasteClipboard() {
    return this.#tools.paste(await navigator.clipboard.readText());
  }

  /** The selection, or else the whole pattern. */
  copy() {
    const selection = chosen(this.#viewer);
    return this.#jobs.runSoon((claim) => this.#copy(claim, selection));
  }

  cut() {
    return this.#editor.onSelection('clear', {}, (claim, rect) => this.#copy(claim, rect));
  }

  /** The selection, or else the whole pattern. @param {'rle' | 'mc'} format */
  download(format) {
    const selection = chosen(this.#viewer);
    return this.#jobs.runSoon(async (claim) => {
      const { bytes, name, generation, notes } = await server.write(claim, selection, format);
      save(bytes, name, generation, `${selection ? '-selection' : ''}.${format}`);
      if (notes.length > 0) say(notes.join('; '));
    });
  }

  /** The view as it is, without the selection. @param {HTMLCanvasElement} canvas */
  async downloadPicture(canvas) {
    await this.#viewer.drawPlainly();
    const { about, shown } = this.#viewer;
    canvas.toBlob((bytes) =>
      bytes ? save(bytes, about.name, shown.generation, '.png') : say('the picture could not be made', 'error'),
    );
  }

  /** @param {Claim} claim @param {Rect | null} rect */
  async #copy(claim, rect) {
    const { bytes, generation, format, notes } = await server.write(claim, rect, 'auto');
    const text = await bytes.text();
    await navigator.clipboard.writeText(text);
    this.#copied = text;
    const what = `the ${rect ? 'selection' : 'pattern'} at generation ${withCommas(generation)}`;
    say([`copied ${what} as ${format === 'rle' ? 'RLE' : 'Macrocell'}`, ...notes].join('; '));
  }

  /** @param {DataTransfer | null} data @param {boolean} isPaste */
  #receive(data, isPaste) {
    const text = data?.getData('text/plain') ?? '';
    // A browser or a spreadsheet copies a picture along with the text.
    const files = [...(data?.files ?? [])].filter((file) => !text || !file.type.startsWith('image/'));
    const folder = [...(data?.items ?? [])].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (folder) throw new Error(`${folder.name} is a folder: drop the files that are in it`);
    if (files.length > 0) return this.#openFiles(files);
    if (!text) return;
    const isEditing =
      this.#tools.name !== 'pan' || this.#viewer.selection !== null || text.replaceAll('\r', '') === this.#copied;
    return isPaste && isEditing ? this.#tools.paste(text) : this.#open(text);
  }

  /** Rule files come first, so that a pattern may name them. One that comes alone becomes the rule. @param {File[]} files */
  async #openFiles(files) {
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
    if ((await this.#open(pattern, pattern.name)) && others.length > 0)
      say(`one pattern is shown at a time, so these were not opened: ${others.map((file) => file.name).join(', ')}`);
  }

  /** @param {Blob | string} bytes @param {string} [name] Text has none. */
  #open(bytes, name) {
    const most = this.#viewer.about.most_bytes;
    if (new Blob([bytes]).size > most)
      throw new Error(
        `${name ?? 'that'} is over ${most >> 20}M, the most that the page takes: give it to hashlife view instead`,
      );
    this.#player.pause();
    return this.#jobs.runSoon(async (claim) => this.#jobs.take(await server.open(claim, bytes, name)));
  }
}
