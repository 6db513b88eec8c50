// The shape of the cells and of their grid.
//
// The camera and the stage think of cells as squares. Hexagons are the same picture slanted, so that each row lies
// half a cell to the left of the one above, and a little flattened. Only the screen's own pixels need converting.

import { FRACTION } from './camera.js';
import { least, most, quotient } from './numbers.js';

/** @import {Camera, Offset, Size} from './camera.js' */
/** @import {Cell, Rect} from './numbers.js' */
/** @import {About} from './server.js' */
/** @typedef {{slant: number, pitch: number}} Lattice How far left and down the next row is, in cells. */

export const SQUARES = { slant: 0, pitch: 1 };
export const HEXAGONS = { slant: 0.5, pitch: Math.sqrt(3) / 2 };

/** A distance on the screen, as the camera measures it. @param {Lattice} lattice @param {Offset} offset */
export const upright = ({ slant, pitch }, { x, y }) => ({ x: x + (slant * y) / pitch, y: y / pitch });

/** What the camera must see to fill a screen. @param {Lattice} lattice @param {Size} size @returns {Size} */
export function covering(lattice, { width, height }) {
  const { x, y } = upright(lattice, { x: width, y: height });
  return { width: x, height: y };
}

/** The cell whose middle is nearest. @param {Lattice} lattice @param {Camera} camera @param {Offset} offset */
export function cellUnder({ slant, pitch }, camera, offset) {
  const square = camera.cellAt(offset);
  if (slant === 0) return square;
  const point = camera.movedBy(offset);
  const fromMiddle = (/** @type {'x' | 'y'} */ axis) =>
    Number(point[axis] - (square[axis] << FRACTION)) / 2 ** Number(FRACTION) - 0.5;
  const distance = (/** @type {Offset} */ step) => {
    const [x, y] = [fromMiddle('x') - step.x, fromMiddle('y') - step.y];
    return Math.hypot(x - slant * y, pitch * y);
  };
  const steps = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y })));
  const { x, y } = steps.reduce((best, step) => (distance(step) < distance(best) ? step : best));
  return { x: square.x + BigInt(x), y: square.y + BigInt(y) };
}

/**
 * The same place, inside the edges of a torus.
 * @param {Cell} given @param {About} about @param {bigint} bits Of a fraction, if the place has one.
 */
export function ontoTorus(given, { grid, torus }, bits = 0n) {
  const place = { x: given.x, y: given.y };
  for (const axis of /** @type {const} */ (['y', 'x', 'y'])) {
    const [side, other] =
      axis === 'x' ? [grid.width, /** @type {const} */ ('y')] : [grid.height, /** @type {const} */ ('x')];
    if (!torus || side === 0n) continue;
    const laps = quotient(place[axis] - (grid[axis] << bits), side << bits);
    place[axis] -= (laps * side) << bits;
    place[other] += (laps * torus[other]) << bits;
  }
  return place;
}

/** The parts of a rectangle, where they lie once it is wrapped round any torus. @param {Rect} rect @param {About} about */
export function piecesOnGrid(rect, { grid, torus }) {
  if (!torus) return [rect];
  /** @param {bigint} start @param {bigint} length @param {bigint} edge @param {bigint} side */
  const cut = (start, length, edge, side) =>
    side === 0n ? [start, length] : [most(start, edge), least(start + length, edge + side) - most(start, edge)];
  const lapsAlong = (/** @type {bigint} */ side) => (side === 0n ? [0n] : [-2n, -1n, 0n, 1n, 2n]);
  return lapsAlong(grid.width).flatMap((across) =>
    lapsAlong(grid.height).flatMap((down) => {
      const [x, width] = cut(rect.x + across * grid.width - down * torus.x, rect.width, grid.x, grid.width);
      const [y, height] = cut(rect.y + down * grid.height - across * torus.y, rect.height, grid.y, grid.height);
      return width > 0n && height > 0n ? [{ x, y, width, height }] : [];
    }),
  );
}
