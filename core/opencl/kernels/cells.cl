// The cells: a 32x32 square of bits, held in registers a row to a word, is stepped and gives its centre. Both
// engines use this and nothing else. Before this text stand the rule's own: `from_even` and `from_odd`, which
// are its circuits, and CELL, STATES, PLANES and STROBES. A cell is CELL bits wide (see tree/coding.hpp).

#if STATES == 2

#define GENERATION(v, circuit)                \
  do {                                        \
    uint above = v[0];                        \
    UNROLL for (int y = 1; y < 31; y++) {     \
      const uint level = v[y];                \
      v[y] = circuit(above, level, v[y + 1]); \
      above = level;                          \
    }                                         \
  } while (0)

#else

// Generations are stepped as they are coded, with one bit in CELL at work.
#define FIRST_BITS (CELL == 2 ? 0x55555555u : 0x11111111u)

uint plane_of(uint low, uint high, int bit) { return (bit < CELL ? low : high) >> bit % CELL & FIRST_BITS; }

uint dying_cells(uint low, uint high) {
  uint cells = 0;
#pragma unroll
  for (int bit = 1; bit < PLANES; bit++) cells |= plane_of(low, high, bit);
  return cells;
}

uint live_cells(uint low, uint high) { return low & FIRST_BITS & ~dying_cells(low, high); }

// A cell that is not born and does not survive counts up, and the last state wraps to 0.
uint2 decayed(uint low, uint high, uint would_live) {
  const uint dying = dying_cells(low, high);
  const uint live = would_live & FIRST_BITS & ~dying;
  uint is_last = FIRST_BITS;
#pragma unroll
  for (int bit = 0; bit < PLANES; bit++) is_last &= (STATES - 1) >> bit & 1 ? plane_of(low, high, bit) : ~0u;
  uint carry = (dying | (low & FIRST_BITS)) & ~live;
  uint next_low = live;
  uint next_high = 0;
#pragma unroll
  for (int bit = 0; bit < PLANES; bit++) {
    const uint old = plane_of(low, high, bit);
    const uint next = ((old ^ carry) & ~is_last) << bit % CELL;
    next_low |= bit < CELL ? next : 0;
    next_high |= bit < CELL ? 0 : next;
    carry &= old;
  }
  return (uint2)(next_low, next_high);
}

#define GENERATION(v, circuit)                                                  \
  do {                                                                          \
    uint above = live_cells(v[0], v[1]);                                        \
    uint level = live_cells(v[CELL], v[CELL + 1]);                              \
    UNROLL for (int y = CELL; y < 32 - CELL; y += CELL) {                       \
      const uint below = live_cells(v[y + CELL], v[y + CELL + 1]);              \
      const uint2 next = decayed(v[y], v[y + 1], circuit(above, level, below)); \
      v[y] = next.x, v[y + 1] = next.y;                                         \
      above = level, level = below;                                             \
    }                                                                           \
  } while (0)

#endif

// Vectors are taken apart only word by word: Oclgrind cannot follow a shuffle that changes their length.
bool is_empty_leaf(uint8 v) { return (v.s0 | v.s1 | v.s2 | v.s3 | v.s4 | v.s5 | v.s6 | v.s7) == 0; }

// A leaf's word holds two rows of 16 bits.
#define LAY_ROWS(y, west, east) \
  v[y] = (west & 0xffff) | east << 16, v[y + 1] = west >> 16 | (east & 0xffff0000)
#define LAY_LEAVES(y, w, e)                                                                   \
  LAY_ROWS(y, w.s0, e.s0), LAY_ROWS(y + 2, w.s1, e.s1), LAY_ROWS(y + 4, w.s2, e.s2),          \
      LAY_ROWS(y + 6, w.s3, e.s3), LAY_ROWS(y + 8, w.s4, e.s4), LAY_ROWS(y + 10, w.s5, e.s5), \
      LAY_ROWS(y + 12, w.s6, e.s6), LAY_ROWS(y + 14, w.s7, e.s7)
#define MIDDLES(y) ((v[y] >> 8 & 0xffff) | v[y + 1] >> 8 << 16)

// The centre of four leaves, up to 8 / CELL generations on.
uint8 stepped(uint8 nw, uint8 ne, uint8 sw, uint8 se, uint generations, uint odd) {
  if (is_empty_leaf(nw | ne | sw | se)) return (uint8)(0);
  uint v[32];
  LAY_LEAVES(0, nw, ne);
  LAY_LEAVES(16, sw, se);
#pragma unroll 1
  for (uint generation = odd; generation < odd + generations; generation++) {
    if (STROBES && generation % 2 == 1) {
      GENERATION(v, from_odd);
    } else {
      GENERATION(v, from_even);
    }
  }
  return (uint8)(MIDDLES(8), MIDDLES(10), MIDDLES(12), MIDDLES(14), MIDDLES(16), MIDDLES(18), MIDDLES(20),
                 MIDDLES(22));
}
