// Downloads, and whether the edits are in one.

import { element, find, say, setText } from './dom.js';
import { withCommas } from './numbers.js';
import { chosen, needed } from './selection.js';
import * as server from './server.js';

/** @import {Jobs} from './jobs.js' */
/** @import {Viewer} from './viewer.js' */

/** Gives the file's name. @param {Blob} bytes @param {string} stem @param {bigint} generation @param {string} ending */
function save(bytes, stem, generation, ending) {
  const download = `${stem}${generation < 10n ** 30n ? `-${generation}` : ''}${ending}`;
  // Typed as text, a file would be given .txt by some browsers.
  const href = URL.createObjectURL(bytes.slice(0, bytes.size, 'application/octet-stream'));
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return download;
}

export class Saver {
  #viewer;
  #jobs;

  /** @param {Viewer} viewer @param {Jobs} jobs */
  constructor(viewer, jobs) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    jobs.addEventListener('status', () => this.#showState());
    viewer.addEventListener('line', () => this.#showState());
    this.#showState();
  }

  /** @param {'rle' | 'mc'} format @param {'pattern' | 'selection'} what */
  download(format, what) {
    const selected = what === 'selection' ? chosen(this.#viewer) : null;
    return this.#jobs.runSoon(async (claim) => {
      const written = await server.write(claim, selected && needed(selected), format);
      const { generation, population } = written;
      if (selected && !written.extent) throw new Error('the selection is empty, so nothing was saved');
      const name = save(written.bytes, written.stem, generation, `${selected ? '-selection' : ''}.${format}`);
      const cells = `${withCommas(population)} live cell${population === 1n ? '' : 's'}`;
      const which = `the ${selected ? 'selection alone' : 'whole pattern'} at generation ${withCommas(generation)}`;
      say([`saved ${which}, ${cells}, as ${name}`, ...written.notes].join('; '));
      if (!selected) await this.#jobs.take(await server.saved(written.line, generation));
    });
  }

  /** The view as it is, without the selection. */
  async downloadPicture() {
    await this.#viewer.drawPlainly();
    const { about, shown } = this.#viewer;
    find('canvas', HTMLCanvasElement).toBlob((bytes) =>
      bytes
        ? say(`saved the view as ${save(bytes, about.stem, shown.generation, '.png')}`)
        : say('the picture could not be made', 'error'),
    );
  }

  #showState() {
    const { edited, line, start } = this.#viewer.about;
    const { status } = this.#jobs;
    const saved = status.line === line ? status.saved : null;
    const isLater = saved !== null && saved !== start;
    setText('edited', saved === null ? 'not saved' : isLater ? 'saved later on' : 'saved');
    Object.assign(element('edited'), {
      hidden: !edited,
      className: saved === null ? 'unsaved' : 'quiet',
      title: isLater
        ? `Generation ${withCommas(saved)} is saved. To save the edit as it was made, press R and then Ctrl+S.`
        : 'Ctrl+S saves the edited pattern.',
    });
  }
}
