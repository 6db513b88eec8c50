#include "tree/patches.hpp"

#include "tree/root.hpp"
#include "tree/windows.hpp"

namespace hashlife {
namespace {

// Distinct things, each with a tally of its places.
template <class Entry, class Key>
class Tallies {
 public:
  explicit Tallies(Budget& budget) : entries_(budget), positions_(budget) {}

  // At each of the places in `from`, moved by (x,y).
  void add(const Key& key, const PatchTally& from, std::uint64_t x, std::uint64_t y) {
    std::size_t& position = positions_[key];
    if (position == 0) {
      entries_.push_back({key, {}});
      position = entries_.size();
    }
    PatchTally& tally = entries_[position - 1].tally;
    tally = {tally.count + from.count, tally.x + from.x + x * from.count, tally.y + from.y + y * from.count};
  }
  Vector<Entry> take() { return std::move(entries_); }

 private:
  Vector<Entry> entries_;
  FlatMap<Key, std::size_t> positions_;
};

struct TalliedWindow {
  Quad nodes;
  PatchTally tally;
};

Vector<TalliedWindow> leaf_windows(Store& store, Node root) {
  const Node roomy = padded(store, root, root.level + 1);  // patches start left of and above the cells
  const Point corner = root_corner(roomy.level);
  Vector<TalliedWindow> windows(1, {{roomy.id, 0, 0, 0}, {1, corner.x.low_bits(), corner.y.low_bits()}},
                                store.budget());
  for (unsigned level = roomy.level; level > kLeafLevel; --level) {
    const std::uint64_t half = level > 64 ? 0 : std::uint64_t{1} << (level - 1);
    Tallies<TalliedWindow, Quad> below(store.budget());
    for (const auto& [nodes, tally] : windows) {
      store.budget().tick();
      for (std::size_t q = 0; q < 4; ++q) {
        const Quad inner = inner_window(store, level, nodes, q % 2, q / 2);
        if (!inner.empty()) below.add(inner, tally, q % 2 * half, q / 2 * half);
      }
    }
    windows = below.take();
  }
  return windows;
}

}  // namespace

Vector<Patch> patches_of(Store& store, Node root, std::uint64_t& work) {
  constexpr unsigned kMiddle = 3;
  Tallies<Patch, std::uint64_t> patches(store.budget());
  for (const auto& [nodes, tally] : leaf_windows(store, root)) {
    store.budget().tick();
    std::array<std::uint32_t, kLeafSide + 7> rows{};
    for (unsigned y = 0; y < rows.size(); ++y) rows[y] = window_row(store, nodes, y);
    work += 2;
    for (unsigned y = 0; y < kLeafSide; ++y) {
      const std::uint32_t row = rows[y + kMiddle];
      for (unsigned starts = ((row & ~(row << 1)) >> kMiddle) & 0xffffU; starts != 0; starts &= starts - 1) {
        const auto x = static_cast<unsigned>(std::countr_zero(starts));
        std::uint64_t bits = 0;
        for (unsigned i = 0; i < 8; ++i) bits = bits << 8 | ((rows[y + i] >> x) & 0xffU);
        patches.add(bits, tally, x, y);
        ++work;
      }
    }
  }
  return patches.take();
}

}  // namespace hashlife
