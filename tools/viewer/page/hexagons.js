// Outlines of hexagons, for a canvas that is slanted as lattice.js describes.

/** @import {Offset, Size} from './camera.js' */
/** @import {Frame} from './frames.js' */

/** From the middle, in thirds of a cell: the lower left corner first, and then anticlockwise. */
const CORNERS = [
  [-1, 1],
  [1, 2],
  [2, 1],
  [1, -1],
  [-1, -2],
  [-2, -1],
];

/**
 * @param {Path2D} path @param {Offset} corner That of the cell's square. @param {number} cell Its width.
 * @param {number} gap Between neighbours. @param {number} corners How many to pass through.
 */
export function addHexagon(path, corner, cell, gap = 1, corners = 6) {
  const third = (cell - gap) / 3;
  CORNERS.slice(0, corners).forEach(([x, y], i) =>
    path[i === 0 ? 'moveTo' : 'lineTo'](corner.x + cell / 2 + x * third, corner.y + cell / 2 + y * third),
  );
}

/**
 * The cells of each byte, row by row: one path for a whole view would be slow to fill.
 * @param {Frame} frame @param {Offset} corner @param {number} cell @param {Size} room
 * @param {(path: Path2D, byte: number) => void} fill
 */
export function eachRowOfHexagons({ packed, width }, corner, cell, room, fill) {
  /** @type {Map<number, Path2D>} */
  const paths = new Map();
  const flush = () => {
    paths.forEach(fill);
    paths.clear();
  };
  for (let from = 0, to = 0, lastRow = 0; from < packed.length; ++from) {
    const byte = packed[from];
    const [column, row] = [to % width, Math.floor(to / width)];
    to += byte === 0 ? packed[++from] : 1;
    const [x, y] = [corner.x + column * cell, corner.y + row * cell];
    if (byte === 0 || Math.min(x, y) < -2 * cell || x > room.width + cell || y > room.height + cell) continue;
    if (row !== lastRow) flush();
    lastRow = row;
    const path = paths.get(byte) ?? new Path2D();
    paths.set(byte, path);
    addHexagon(path, { x, y }, cell);
  }
  flush();
}

/** @param {CanvasRenderingContext2D} context @param {Offset} corner Of the first cell. @param {number} cell @param {Size} room */
export function strokeHoneycomb(context, corner, cell, room) {
  const row = new Path2D();
  for (let x = corner.x - cell; x < room.width + cell; x += cell)
    addHexagon(row, { x, y: corner.y - cell }, cell, 0, 4);
  context.save();
  for (let y = corner.y - cell; y < room.height + cell; y += cell) {
    context.stroke(row);
    context.translate(0, cell);
  }
  context.restore();
}
