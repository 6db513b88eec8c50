// The tile engine. Here a tile is a leaf, and one item computes it from four, as Hashlife's base case does.
// So there are two grids of tiles, the second 8 bits south-east of the first, and they hold the pattern by
// turns (compare tiles/tiles.hpp). A tile sleeps if none of its four changed when it was last computed.
//
// Tiles come in blocks, which the host places. Block 0 stands for any that is missing, and stays empty.

// The bits of a row of 16 that starts at `first` which lie from `low` to `high`.
uint bits_between(int first, int low, int high) {
  return (0xffffu << clamp(low - first, 0, 16) & 0xffffu >> clamp(first + 15 - high, 0, 16));
}

// `area` is the left, top, right and bottom of the grid, in bits.
uint8 cropped(uint8 leaf, int left, int top, int4 area) {
  const uint columns = bits_between(left, area.x, area.z);
  const uint8 rows = (uint8)(bits_between(top, area.y, area.w)) >> (uint8)(0, 2, 4, 6, 8, 10, 12, 14);
  return leaf & ((rows & 1) * columns | (rows >> 1 & 1) * (columns << 16));
}

uint8 seen_tile(global const uint8* cells, global const uint8* ghosts, uint ghost_tiles, uint tile) {
  return tile < ghost_tiles ? cells[tile] | ghosts[tile] : cells[tile];
}

// Computes the second grid if `forward`, and otherwise the first. Only the first `ghost_tiles` have ghosts.
kernel void step_tiles(global const struct TileBlock* blocks, uint tiles, global const uint8* from,
                       global const uchar* from_changed, global const uint8* ghosts, uint ghost_tiles,
                       global uint8* to, global uchar* to_changed, global uint* reports, uint forward,
                       uint generations, uint odd, uint wakes_all, uint is_bounded, int4 area) {
  const uint tile = get_global_id(0);
  if (tile < kBlockTiles || tile >= tiles) return;
  const uint block = tile / kBlockTiles;
  const uint x = tile % kBlockSide;
  const uint y = tile / kBlockSide % kBlockSide;
  const uint edge = forward ? kBlockSide - 1 : 0;
  const uint next_x = (forward ? x + 1 : x - 1) % kBlockSide;
  const uint next_y = (forward ? y + 1 : y - 1) % kBlockSide;
  global const uint* const beside = blocks[block].beside[forward];
  const uint row_block = x == edge ? beside[0] : block;
  const uint column_block = y == edge ? beside[1] : block;
  const uint corner_block = x != edge ? column_block : y != edge ? row_block : beside[2];
  uint4 four = (uint4)(tile, row_block * kBlockTiles + y * kBlockSide + next_x,
                       column_block * kBlockTiles + next_y * kBlockSide + x,
                       corner_block * kBlockTiles + next_y * kBlockSide + next_x);
  if (!forward) four = four.wzyx;
  if (!(wakes_all | from_changed[four.x] | from_changed[four.y] | from_changed[four.z] |
        from_changed[four.w])) {
    to_changed[tile] = 0;
    return;
  }
  uint8 leaf =
      stepped(seen_tile(from, ghosts, ghost_tiles, four.x), seen_tile(from, ghosts, ghost_tiles, four.y),
              seen_tile(from, ghosts, ghost_tiles, four.z), seen_tile(from, ghosts, ghost_tiles, four.w),
              generations, odd);
  if (is_bounded) {
    leaf = cropped(leaf, 16 * (blocks[block].x * kBlockSide + (int)x) + 8 * (int)forward,
                   16 * (blocks[block].y * kBlockSide + (int)y) + 8 * (int)forward, area);
  }
  const bool has_changed = !is_empty_leaf(leaf ^ to[tile]);
  if (has_changed) to[tile] = leaf;
  to_changed[tile] = has_changed;
  atomic_add(reports + block, kComputedTile);
}

// Sets the cells that a grid's shape puts beyond its edges. A tile's runs of them start at `firsts[tile]`.
kernel void lay_ghosts(global const uint8* cells, global uchar* changed, global uint8* ghosts,
                       uint ghost_tiles, global const uint* firsts, global const struct GhostBits* runs) {
  const uint tile = get_global_id(0);
  if (tile >= ghost_tiles || firsts[tile] == firsts[tile + 1]) return;
  uint8 leaf = (uint8)(0);
  for (uint i = firsts[tile]; i < firsts[tile + 1]; i++) {
    global const struct GhostBits* const run = runs + i;
    const uint word = ((global const uint*)(cells + run->from_tile))[run->from_row / 2];
    const uint bits = word >> (run->from_row % 2 * 16 + run->from_column) & ((1u << run->length) - 1);
    leaf |= (uint8)(bits << (run->to_row % 2 * 16 + run->to_column)) &
            as_uint8((int8)(0, 1, 2, 3, 4, 5, 6, 7) == (int8)(run->to_row / 2));
  }
  if (is_empty_leaf(leaf ^ ghosts[tile])) return;
  ghosts[tile] = leaf;
  changed[tile] = 1;
}

// Reports on each block, and compares the first grid with `saved` if `compares`.
kernel void survey(uint blocks, global const uint8* first, global const uchar* first_changed,
                   global const uint8* second, global const uchar* second_changed, global const uint8* saved,
                   uint compares, global uint* reports) {
  const uint block = get_global_id(0);
  if (block >= blocks) return;
  const uint begin = block * kBlockTiles;
  const uint end = begin + kBlockTiles;
  uint report = 0;
  for (uint tile = begin; tile < end && report == 0; tile++) {
    if (first_changed[tile] | second_changed[tile]) report = kAwake | kOccupied;
  }
  for (uint tile = begin; tile < end && report == 0; tile++) {
    if (!is_empty_leaf(first[tile] | second[tile])) report = kOccupied;
  }
  for (uint tile = begin; compares && tile < end && report < kDiffers; tile++) {
    if (!is_empty_leaf(first[tile] ^ saved[tile])) report |= kDiffers;
  }
  reports[block] |= report;
}
