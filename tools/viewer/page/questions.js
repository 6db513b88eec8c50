// Questions about the selection: what it is, and when something next happens to it.

import { element, find, make, say } from './dom.js';
import { brief, withCommas } from './numbers.js';
import { chosen, selected } from './selection.js';
import * as server from './server.js';

/** @import {Jobs} from './jobs.js' */
/** @import {Player} from './player.js' */
/** @import {Identity} from './server.js' */
/** @import {Viewer} from './viewer.js' */

/** @param {Identity} found */
const facts = ({ period, speed, dx, dy, apgcode, min_rule: least, max_rule: most }) => ({
  Period: period !== null && withCommas(period),
  Speed: speed && `${speed}, by (${dx}, ${dy})`,
  Apgcode: apgcode,
  'Min rule': least,
  'Max rule': most,
});

export class Questions {
  #viewer;
  #jobs;
  #player;

  /** @param {Viewer} viewer @param {Jobs} jobs @param {Player} player */
  constructor(viewer, jobs, player) {
    this.#viewer = viewer;
    this.#jobs = jobs;
    this.#player = player;
    for (const change of ['selection', 'line'])
      viewer.addEventListener(change, () => element('identity').replaceChildren());
  }

  /** Identifies the selection, or else the whole pattern. */
  identify() {
    const viewer = this.#viewer;
    const selection = chosen(viewer);
    this.#player.pause();
    element('identity').replaceChildren();
    return this.#jobs.run(async (claim) => {
      const { line } = viewer.shown;
      const { generation, identity } = await server.identify(claim, selection);
      if (selection !== viewer.selection || line !== viewer.shown.line) return;
      const rows = Object.entries({ Generation: withCommas(generation), ...facts(identity) }).flatMap(([term, text]) =>
        text ? [make('dt', term), make('dd', text)] : [],
      );
      element('identity').replaceChildren(make('dt', 'Answer'), make('dd', identity.sentence), ...rows);
      element('identity').scrollIntoView({ block: 'nearest' });
    });
  }

  /** Goes to the next generation at which the chosen thing happens to the selection. */
  watch() {
    const selection = selected(this.#viewer);
    const { value } = find('condition', HTMLSelectElement);
    this.#player.pause();
    return this.#jobs.run(async (claim) => {
      const { found, generation, max } = await this.#jobs.take(await server.when(claim, selection, value));
      say(
        `that ${found ? `happens at generation ${withCommas(generation)}` : `does not happen within ${brief(max)} generations`}`,
      );
    });
  }

  /** Shrinks the selection to its cells, and fits it. */
  shrink() {
    const viewer = this.#viewer;
    const selection = selected(viewer);
    return this.#jobs.runSoon(async (claim) => {
      const { extent } = await server.extent(claim, selection);
      if (!extent) throw new Error('the selection is empty');
      if (selection !== viewer.selection) return;
      viewer.select(extent);
      viewer.look(viewer.fitted(extent));
    });
  }
}
