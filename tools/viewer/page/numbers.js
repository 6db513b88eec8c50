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
export const rectText = ({ x, y, width, height }, between = ', ') => [x, y, width, height].join(between);

/** Such as `-20`, `1,000,000`, `2.5e9` or `2^40`. @param {string} text */
export function parseInteger(text) {
  const [, sign, size] = /^([-−+]?)(.*)$/s.exec(text) ?? [];
  const power = /^(\d+)\^(\d+)$/.exec(size);
  const decimal = /^(\d+)(?:\.(\d+))?e\+?(\d{1,4})$/i.exec(size);
  let value = null;
  if (/^(0|[1-9]\d*|[1-9]\d{0,2}((,\d{3})+|(_\d{3})+))$/.test(size)) {
    value = BigInt(size.replace(/\D/g, ''));
  } else if (power && power[1].length * Number(power[2]) <= 10000) {
    value = BigInt(power[1]) ** BigInt(power[2]);
  } else if (decimal) {
    const [, whole, fraction = '', exponent] = decimal;
    const [scaled, divisor] = [BigInt(whole + fraction) * 10n ** BigInt(exponent), 10n ** BigInt(fraction.length)];
    if (scaled % divisor === 0n) value = scaled / divisor;
  }
  return value !== null && sign && sign !== '+' ? -value : value;
}

/**
 * Four numbers. If they have commas of their own, there must be spaces between them.
 * @param {string} text @returns {Rect | null}
 */
export function parseRect(text) {
  const bare = text.replace(/[()×]/g, ' ').trim();
  for (const between of [/\s*,?\s+,?/, /\s*,\s*|\s+/]) {
    const parts = bare.split(between).map(parseInteger);
    const [x, y, width, height] = parts;
    if (parts.length === 4 && x !== null && y !== null && width !== null && height !== null)
      return width > 0n && height > 0n ? { x, y, width, height } : null;
  }
  return null;
}
