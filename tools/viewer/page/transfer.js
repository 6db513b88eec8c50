// Patterns in and out: files, drops, the clipboard and downloads.

import { find, isTyping, say } from './dom.js';
import * as server from './server.js';

/** @import {Player} from './player.js' */
/** @import {Viewer} from './viewer.js' */

export class Transfers {
  #viewer;
  #player;
  #picker = find('file', HTMLInputElement);

  /** @param {Viewer} viewer @param {Player} player */
  constructor(viewer, player) {
    this.#viewer = viewer;
    this.#player = player;
    this.#picker.addEventListener('change', () => {
      const file = this.#picker.files?.[0];
      if (file) this.#open(file.name, file);
      this.#picker.value = '';
    });
    addEventListener('paste', (event) => {
      if (!isTyping(event)) this.#receive(event.clipboardData, 'pasted pattern');
    });
    addEventListener('dragover', (event) => {
      event.preventDefault();
      document.body.classList.add('dropping');
    });
    addEventListener('dragleave', () => document.body.classList.remove('dropping'));
    addEventListener('drop', (event) => {
      event.preventDefault();
      document.body.classList.remove('dropping');
      this.#receive(event.dataTransfer, 'dropped pattern');
    });
  }

  pickFile() {
    this.#picker.click();
  }

  /** The selection, or else the whole pattern, as RLE. */
  copy() {
    const { selection } = this.#viewer;
    return this.#player.run(async () => {
      const { bytes, notes } = await server.write('rle', selection);
      await navigator.clipboard.writeText(await bytes.text());
      say([`copied the ${selection ? 'selection' : 'pattern'} as RLE`, ...notes].join('; '));
    });
  }

  /** The selection, or else the whole pattern. @param {'rle' | 'mc'} format */
  download(format) {
    const { selection } = this.#viewer;
    return this.#player.run(async () => {
      const { bytes, notes } = await server.write(format, selection);
      this.#save(bytes, `${selection ? '-selection' : ''}.${format}`);
      if (notes.length > 0) say(notes.join('; '));
    });
  }

  /** The view as it is, without the selection. @param {HTMLCanvasElement} canvas */
  downloadPicture(canvas) {
    this.#viewer.stage.draw(this.#viewer.camera, null);
    canvas.toBlob((bytes) => (bytes ? this.#save(bytes, '.png') : say('the picture could not be made', 'error')));
    this.#viewer.redraw();
  }

  /** @param {Blob} bytes @param {string} ending */
  #save(bytes, ending) {
    const { about, status } = this.#viewer;
    const stem = about.name.replace(/(\.\w+)?(\.gz)?$/, '');
    const download = `${stem}${status.generation < 10n ** 30n ? `-${status.generation}` : ''}${ending}`;
    // Typed as text, a file would be given .txt by some browsers.
    const href = URL.createObjectURL(bytes.slice(0, bytes.size, 'application/octet-stream'));
    Object.assign(document.createElement('a'), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  /** @param {DataTransfer | null} data @param {string} name For text, which has none of its own. */
  #receive(data, name) {
    const file = data?.files[0];
    const text = data?.getData('text/plain');
    if (file) this.#open(file.name, file);
    else if (text) this.#open(name, new Blob([text]));
  }

  /** @param {string} name @param {Blob} bytes */
  #open(name, bytes) {
    const most = this.#viewer.about.most_bytes;
    if (bytes.size <= most) this.#player.replace(() => server.open(name, bytes));
    else say(`${name} is over ${most >> 20}M, the most that the page takes: give it to hashlife view instead`, 'error');
  }
}
