// Questions about the selection: what it is, and when something next happens to it.

import { element, find, make, say } from './dom.js';
import { brief, withCommas } from './numbers.js';
import { reveal } from './panel.js';
import { chosen, needed } from './selection.js';
import * as server from './server.js';

/** @import {Jobs} from './jobs.js' */
/** @import {Player} from './player.js' */
/** @import {Identity} from './server.js' */
/** @import {Viewer} from './viewer.js' */

/** @param {Identity} found */
const facts = ({ period, speed, dx, dy, apgcode, course, lane, timing, min_rule: least, max_rule: most }) => ({
  Period: period !== null && withCommas(period),
  Speed: speed && `${speed}, by (${dx}, ${dy})`,
  Course: course && `${course}: lane ${lane}, timing ${timing}`,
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
    const selected = chosen(viewer);
    this.#player.pause();
    element('identity').replaceChildren();
    return this.#jobs.run(async (claim) => {
      const { line } = viewer.shown;
      const { generation, identity, off_grid: free, circuit } = await server.identify(claim, selected);
      if (selected !== viewer.selected || line !== viewer.shown.line) return;
      const all = {
        'Off the grid': free?.sentence,
        Outputs: circuit?.outputs.map(({ name }) => name).join(', '),
        'Repeat time': circuit?.repeat_time,
        Cells: selected.rect ? 'the selection alone' : 'the whole pattern',
        Generation: withCommas(generation),
        ...facts(identity),
      };
      const rows = Object.entries(all).flatMap(([term, text]) => (text ? [make('dt', term), make('dd', text)] : []));
      element('identity').replaceChildren(make('dt', 'Answer'), make('dd', identity.sentence), ...rows);
      reveal('selection');
      element('identity').scrollIntoView({ block: 'nearest' });
    });
  }

  /** Goes to the next generation at which the chosen thing happens to the selection. */
  watch() {
    const selected = chosen(this.#viewer);
    const { value } = find('condition', HTMLSelectElement);
    this.#player.pause();
    return this.#jobs.run(async (claim) => {
      const { found, holds, generation, max } = await this.#jobs.take(
        await server.when(claim, needed(selected), value),
      );
      const already = value === 'touches' ? 'the box is not empty' : 'there are cells outside the box already';
      if (found) say(`that happens at generation ${withCommas(generation)}`);
      else if (holds)
        say(`${already}, and that stays so for the next ${brief(max)} generations: try “Until it changes”`);
      else say(`that does not happen within ${brief(max)} generations`);
    });
  }

  /** With edits on their way, it takes in their cells too. */
  selectAll() {
    const viewer = this.#viewer;
    viewer.select(viewer.shown.extent);
    const { selected } = viewer;
    return this.#jobs.isBusy && this.#jobs.runSoon(async () => viewer.amend(selected, viewer.shown.extent));
  }

  /** Shrinks the selection to its cells, and fits it. */
  shrink() {
    const viewer = this.#viewer;
    const selected = chosen(viewer);
    return this.#jobs.runSoon(async (claim) => {
      const { extent } = await server.extent(claim, needed(selected));
      if (!extent) throw new Error('the selection is empty');
      viewer.amend(selected, extent);
      if (selected === viewer.selected) viewer.look(viewer.fitted(extent));
    });
  }
}
