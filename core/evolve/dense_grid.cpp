#include "evolve/dense_grid.hpp"

#include "tree/builder.hpp"
#include "tree/runs.hpp"

namespace hashlife {

BigInt DenseGrid::strips_for(const Grid& grid) {
  const BigInt group = kColumnsPerStrip * Kernel::kWidestVector;
  return (grid.width + group - 1) / group * Kernel::kWidestVector;
}

BigInt DenseGrid::words_for(const Grid& grid) { return strips_for(grid) * (grid.height + 2); }

DenseGrid::DenseGrid(Store& store, const Grid& grid, Node root)
    : origin_{grid.left() - 1, grid.top() - 1},
      rows_(grid.height.low_bits()),
      strips_(strips_for(grid).low_bits()),
      cells_(strips_ * (rows_ + 2), store.budget()),
      stepped_(strips_ * rows_ + 2, store.budget()),
      masks_(strips_ + 2, store.budget()),
      ghosts_(store.budget()) {
  const auto set = [](Words& words, std::size_t bit) { words[bit / 64] |= std::uint64_t{1} << (bit % 64); };
  const Rect area = grid.area({});
  for (BigInt x = area.x; x < area.right(); x += 1) set(masks_, 64 + bit_of({x, origin_.y}));
  for (BigInt x = origin_.x; x <= area.right(); x += 1) {
    add_ghost(grid, {x, origin_.y});
    add_ghost(grid, {x, area.bottom()});
  }
  for (BigInt y = area.y; y < area.bottom(); y += 1) {
    add_ghost(grid, {origin_.x, y});
    add_ghost(grid, {area.right(), y});
  }
  for_each_run(store, root, [&](const BigInt& x, const BigInt& y, std::uint64_t length) {
    for (std::uint64_t i = 0; i < length; ++i) set(stepped_, 64 + bit_of({x + i, y - 1}));
  });
  complete();
}

// Where a cell of one of the grid's columns is kept, not counting its copy in an overlap.
std::size_t DenseGrid::bit_of(const Point& cell) const {
  const std::size_t column = (cell.x - origin_.x).low_bits() - 1;
  return 64 * ((cell.y - origin_.y).low_bits() * strips_ + column / kColumnsPerStrip) +
         column % kColumnsPerStrip + 1;
}

void DenseGrid::add_ghost(const Grid& grid, const Point& place) {
  const std::optional<Point> seen = grid.wrap(place);
  if (!seen) return;
  const std::size_t column = (place.x - origin_.x).low_bits();
  const std::size_t row = (place.y - origin_.y).low_bits();
  const std::size_t last = column / kColumnsPerStrip;
  for (std::size_t strip = last > 0 ? last - 1 : 0; strip <= last && strip < strips_; ++strip) {
    const std::size_t bit = column - strip * kColumnsPerStrip;
    if (bit < 64) ghosts_.push_back({bit_of(*seen), 64 * (row * strips_ + strip) + bit});
  }
}

// Moves the stepped rows into place, with their overlaps and ghosts.
void DenseGrid::complete() {
  const std::uint64_t* __restrict mask = masks_.data();
  const std::size_t strips = strips_;
  for (std::size_t row = 0; row < rows_; ++row) {
    const std::uint64_t* __restrict from = &stepped_[row * strips];
    std::uint64_t* __restrict to = &cells_[(row + 1) * strips];
    for (std::size_t s = 0; s < strips; ++s) {
      to[s] = (from[s] & mask[s]) >> 62 | (from[s + 1] & mask[s + 1]) | (from[s + 2] & mask[s + 2]) << 62;
    }
  }
  std::fill_n(cells_.data(), strips, 0);
  std::fill_n(&cells_[(rows_ + 1) * strips], strips, 0);
  for (const Ghost ghost : ghosts_) {
    cells_[ghost.to / 64] |= ((cells_[ghost.from / 64] >> (ghost.from % 64)) & 1) << (ghost.to % 64);
  }
}

void DenseGrid::step(const Kernel& kernel, const Circuit& circuit) {
  // In bands, so that the kernel's walks down the strips of one band share its cache lines.
  constexpr std::size_t kBand = 64;
  for (std::size_t row = 0; row < rows_; row += kBand) {
    kernel.step_strips(circuit, &cells_[row * strips_], &stepped_[1 + row * strips_],
                       std::min(kBand, rows_ - row), strips_);
  }
  complete();
}

Node DenseGrid::to_tree(Store& store) const {
  TreeBuilder builder(store);
  for (std::size_t row = 1; row <= rows_; ++row) {
    for (std::size_t strip = 0; strip < strips_; ++strip) {
      std::uint64_t bits = cells_[row * strips_ + strip] & masks_[strip + 1];
      for (; bits != 0; bits &= bits + (bits & -bits)) {
        const int first = std::countr_zero(bits);
        builder.add_run(origin_.x + (strip * kColumnsPerStrip + first), origin_.y + row,
                        std::countr_one(bits >> first));
      }
    }
  }
  return builder.finish();
}

}  // namespace hashlife
