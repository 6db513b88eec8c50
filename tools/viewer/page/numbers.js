// Counts and coordinates are BigInts throughout, since they outgrow doubles.

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Rect */

/** @param {bigint} value */
export const withCommas = (value) => value.toLocaleString('en-US');

/** @param {bigint} a @param {bigint} b */
export const least = (a, b) => (a < b ? a : b);

/** @param {bigint} a @param {bigint} b */
export const most = (a, b) => (a > b ? a : b);

/** Rounded down, for a positive divisor. @param {bigint} a @param {bigint} b */
export const quotient = (a, b) => (a < 0n ? a - b + 1n : a) / b;

/** @param {Rect} rect @param {Cell} cell */
export const holds = ({ x, y, width, height }, cell) =>
  cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;

/** Finite for any positive value. @param {bigint} value */
export function log2(value) {
  const dropped = Math.max(0, value.toString(16).length - 13) * 4;
  return Math.log2(Number(value >> BigInt(dropped))) + dropped;
}

/** `part / whole`, for a part no larger than the whole. @param {bigint} part @param {bigint} whole */
export const share = (part, whole) => (whole === 0n ? 0 : Number((part << 20n) / whole) / 2 ** 20);

/** Exact below ten million, and like `1.23e12` beyond: for labels. @param {bigint} value */
export function brief(value) {
  const digits = String(value);
  if (digits.length <= 7) return withCommas(value);
  const [lead, exponent] = Number(digits.slice(0, 7)).toExponential(2).split('e');
  return `${Number(lead)}e${Number(exponent) + digits.length - 7}`;
}

/** @param {number} exponent */
export const powerOfTwo = (exponent) => (exponent <= 13 ? withCommas(1n << BigInt(exponent)) : `2^${exponent}`);

/** @param {Rect} rect */
export const rectText = ({ x, y, width, height }) => `${x}, ${y}, ${width}, ${height}`;

/** Reads what `rectText` writes. @param {string} text @returns {Rect | null} */
export function parseRect(text) {
  const parts = text.split(',').map((part) => part.trim());
  if (parts.length !== 4 || !parts.every((part) => /^-?\d{1,2500}$/.test(part))) return null;
  const [x, y, width, height] = parts.map(BigInt);
  return width > 0n && height > 0n ? { x, y, width, height } : null;
}
