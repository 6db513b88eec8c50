// The population at the generations passed on the way to the one that is shown. The line is solid where every
// generation was counted. Elsewhere there are dots, since anything may have happened between them.

import { element, find, setText } from './dom.js';
import { brief, least, log2, most, share } from './numbers.js';
import * as server from './server.js';

/** @import {Sample} from './server.js' */
/** @import {Viewer} from './viewer.js' */

const [WIDTH, HEIGHT] = [240, 80]; // the viewBox in index.html
const MOST_LINEAR_SPAN = 100000n;
const LEAST_MILLISECONDS = 200; // between requests

/** Places the values from `low` to `high` between 0 and 1. @param {bigint} low @param {bigint} high @param {boolean} isLog */
function axis(low, high, isLog) {
  const span = log2(high + 1n) - log2(low + 1n);
  return (/** @type {bigint} */ value) =>
    isLog && span > 0 ? (log2(value + 1n) - log2(low + 1n)) / span : share(value - low, high - low);
}

/** @param {Sample[]} samples @param {Sample} now */
function draw(samples, now) {
  const all = samples.filter((sample) => sample.generation <= now.generation);
  if (all.at(-1)?.generation !== now.generation) all.push(now);
  const [first, last] = [all[0].generation, all[all.length - 1].generation];
  const populations = all.map((sample) => sample.population);
  const isLog = last - first > MOST_LINEAR_SPAN;
  const [low, high] = [isLog ? populations.reduce(least) : 0n, populations.reduce(most)];
  const [across, up] = [axis(0n, last - first, isLog), axis(low, high, isLog)];
  const point = (/** @type {Sample} */ { generation, population }) =>
    `${(WIDTH * across(generation - first)).toFixed(1)},${(HEIGHT * (1 - 0.92 * up(population))).toFixed(1)}`;
  const sampled = all.filter((sample, i) => i > 0 && !sample.joined);
  const paths = {
    line: all.map((sample, i) => `${i > 0 && sample.joined ? 'L' : 'M'}${point(sample)}`),
    gaps: all.map((sample, i) => `${i > 0 && !sample.joined ? 'L' : 'M'}${point(sample)}`),
    dots: sampled.map((sample) => `M${point(sample)}h0`),
  };
  for (const [name, steps] of Object.entries(paths)) find(`plot-${name}`, SVGElement).setAttribute('d', steps.join(''));
  find('plot-now', SVGElement).setAttribute('transform', `translate(${point(now)})`);
  setText('plot-range', `${sampled.length > 0 ? 'samples, ' : ''}${brief(low)} to ${brief(high)}`);
  setText('plot-first', brief(first));
  setText('plot-last', last > first ? brief(last) : '');
  setText('plot-scale', isLog ? 'generation, log-log' : 'generation');
  element('plot').ariaLabel = `Population at ${all.length} generations, from ${brief(first)} to ${brief(last)}`;
}

/** @param {Viewer} viewer */
export function attachPlot(viewer) {
  let timer = 0;
  const update = async () => {
    const { shown } = viewer;
    const samples = await server.history().catch(() => null); // a server that has gone is reported elsewhere
    if (samples) draw(samples, shown);
    const isDone = () => samples && viewer.shown.revision === shown.revision;
    timer = setTimeout(() => (isDone() ? (timer = 0) : update()), LEAST_MILLISECONDS * (samples ? 1 : 10));
  };
  const wake = () => (timer ||= setTimeout(update));
  viewer.addEventListener('revision', wake);
  wake();
}
