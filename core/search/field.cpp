#include "search/field.hpp"

#include <bit>

#include "kernel/soup_kernel.hpp"

namespace hashlife {
namespace {

constexpr std::array<Spot, 4> kAround{spot_at(-8, -8), spot_at(8, -8), spot_at(-8, 8), spot_at(8, 8)};
constexpr std::size_t kFewestSlots = 1024;
constexpr std::size_t kUncrowded = 8192;

using LeafWords = std::array<std::uint64_t, 4>;

std::uint16_t cells_in(const Leaf& leaf) {
  std::uint64_t bytes = 0;
  for (std::uint64_t word : std::bit_cast<LeafWords>(leaf)) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    bytes += (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  }
  return static_cast<std::uint16_t>(((bytes + (bytes >> 8)) & 0x00ff00ff00ff00ff) * 0x0001000100010001 >> 48);
}

void list_cells(const LeafWords& words, Spot corner, Spots& cells) {
  for (int w = 0; w < 4; ++w) {
    for (std::uint64_t word = words[w]; word != 0; word &= word - 1) {
      const int bit = std::countr_zero(word);
      cells.push_back(corner + spot_at(bit % 16, 4 * w + bit / 16));
    }
  }
}

unsigned grid_of(Spot corner) { return (corner & 8) != 0 ? 1 : 0; }

}  // namespace

Field::Field(const Rule& rule, const Kernel& kernel)
    : circuits_(compile(rule)), kernel_(tuned_for_soups(kernel, circuits_)) {
  clear();
}

void Field::clear() {
  leaves_.assign(1, {});
  around_.assign(1, {});
  corners_.assign(1, 0);
  counts_.assign(1, 0);
  awake_.assign(1, 0);
  slots_.assign(kFewestSlots, {});
  due_.clear();
  edited_.clear();
  computing_.clear();
  reach_ = 0;
  population_ = {};
}

std::size_t Field::slot_of(Spot corner) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = mix(static_cast<std::uint64_t>(corner), 0) & mask;
  while (slots_[at].id != 0 && slots_[at].corner != corner) at = (at + 1) & mask;
  return at;
}

Id Field::leaf_at(Spot corner) {
  Slot& slot = slots_[slot_of(corner)];
  if (slot.id != 0) return slot.id;
  const Id id = static_cast<Id>(leaves_.size());
  slot = {corner, id};
  reach_ = std::max({reach_, std::abs(x_of(corner)), std::abs(y_of(corner))});
  leaves_.emplace_back();
  around_.emplace_back();
  corners_.push_back(corner);
  counts_.push_back(0);
  awake_.push_back(0);
  if (4 * leaves_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), {});
    for (Id each = 1; each <= id; ++each) slots_[slot_of(corners_[each])] = {corners_[each], each};
  }
  return id;
}

// A leaf is linked to all four before it first holds a cell, so a missing link hides nothing.
void Field::surround(Id id) {
  for (std::size_t quadrant = 0; quadrant < 4; ++quadrant) {
    if (around_[id][quadrant] != 0) continue;
    const Id near = leaf_at(corners_[id] + kAround[quadrant]);
    around_[id][quadrant] = near;
    around_[near][3 - quadrant] = id;
  }
}

void Field::wake_around(Id id) {
  surround(id);
  for (const Id near : around_[id].child) {
    if (std::exchange(awake_[near], 1) == 0) due_.push_back(near);
  }
}

void Field::note_edit(Id id) {
  const std::uint16_t count = cells_in(leaves_[id]);
  population_[grid_] += count - std::exchange(counts_[id], count);
  wake_around(id);
  edited_.push_back(id);
}

void Field::toggle(const Spots& cells, Spot place) {
  const Spot origin = place - spot_at(8, 8) * grid_;
  Id id = 0;
  for (const Spot cell : cells) {
    const Spot within = spot_at(x_of(origin + cell) & 15, y_of(origin + cell) & 15);
    if (const Spot corner = place + cell - within; id == 0 || corners_[id] != corner) {
      if (id != 0) note_edit(id);
      id = leaf_at(corner);
    }
    leaves_[id].rows[y_of(within)] ^= 1U << x_of(within);
  }
  if (id != 0) note_edit(id);
}

void Field::load(const Spots& cells) {
  clear();
  grid_ = 0;
  crowded_at_ = kUncrowded;
  toggle(cells, 0);
}

// Spaceships leave trails of them.
void Field::drop_empty_leaves() {
  std::vector<std::pair<Spot, Leaf>> kept;
  for (Id id = 1; id < leaves_.size(); ++id) {
    if (counts_[id] != 0 && grid_of(corners_[id]) == grid_) kept.emplace_back(corners_[id], leaves_[id]);
  }
  clear();
  for (const auto& [corner, leaf] : kept) {
    const Id id = leaf_at(corner);
    leaves_[id] = leaf;
    note_edit(id);
  }
  crowded_at_ = kUncrowded + 8 * leaves_.size();
}

void Field::compute(const std::vector<Id>& ids, unsigned generations) {
  if (squares_.size() < ids.size()) {
    squares_.resize(2 * ids.size());
    results_.resize(2 * ids.size());
  }
  for (std::size_t i = 0; i < ids.size(); ++i) squares_[i] = around_[ids[i]];
  kernel_.advance_32({&circuits_, generations, false}, leaves_.data(), squares_.data(), ids.size(),
                     results_.data());
}

void Field::step() {
  if (leaves_.size() > crowded_at_) drop_empty_leaves();
  computing_.swap(due_);
  compute(computing_, kStride);
  grid_ ^= 1;
  due_.swap(edited_);
  edited_.clear();
  for (const Id id : due_) awake_[id] = 1;
  for (std::size_t i = 0; i < computing_.size(); ++i) {
    const Id id = computing_[i];
    awake_[id] = 0;
    if (results_[i] == leaves_[id]) continue;
    leaves_[id] = results_[i];
    const std::uint16_t count = cells_in(results_[i]);
    population_[grid_] += count - std::exchange(counts_[id], count);
    wake_around(id);
  }
}

unsigned Field::cells_around(Id id) const {
  const Quad& near = around_[id];
  return counts_[near[0]] + counts_[near[1]] + counts_[near[2]] + counts_[near[3]];
}

std::vector<Spots> Field::lone_movers() const {
  std::vector<Spots> movers;
  for (const Id id : computing_) {
    const unsigned count = counts_[id];
    if (cells_around(id) != count || count == 0) continue;
    const auto sees_only_it = [&](Id near) { return awake_[near] != 0 && cells_around(near) == count; };
    if (std::ranges::all_of(around_[id].child, sees_only_it))
      list_cells(std::bit_cast<LeafWords>(leaves_[id]), corners_[id], movers.emplace_back());
  }
  return movers;
}

// It is so if no square that the kernel would be given holds both.
bool Field::is_clear_around(Spot top_left, Spot bottom_right) const {
  const std::int64_t offset = grid_ == 0 ? 8 : 0;
  const auto first_corner = [&](std::int64_t low) { return ((low - 8 - offset) & ~15) + offset; };
  const std::int64_t left = first_corner(x_of(top_left));
  const std::int64_t top = first_corner(y_of(top_left));
  const std::int64_t right = x_of(bottom_right) + 8;
  const std::int64_t bottom = y_of(bottom_right) + 8;
  if (std::max({left, top, -right, -bottom}) > reach_) return true;
  for (std::int64_t y = top; y <= bottom; y += 16) {
    for (std::int64_t x = left; x <= right; x += 16) {
      if (cells_around(slots_[slot_of(spot_at(x, y))].id) != 0) return false;
    }
  }
  return true;
}

Spots Field::cells_during(unsigned first, unsigned last) {
  std::vector<Id> ids;
  for (Id id = 1; id < leaves_.size(); ++id) {
    if (grid_of(corners_[id]) != grid_ && cells_around(id) != 0) ids.push_back(id);
  }
  std::vector<LeafWords> seen(ids.size());
  for (unsigned generations = first; generations <= last; ++generations) {
    compute(ids, generations);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const auto words = std::bit_cast<LeafWords>(results_[i]);
      for (std::size_t w = 0; w < 4; ++w) seen[i][w] |= words[w];
    }
  }
  Spots cells;
  for (std::size_t i = 0; i < ids.size(); ++i) list_cells(seen[i], corners_[ids[i]], cells);
  std::ranges::sort(cells);
  return cells;
}

Spots Field::cells_after(unsigned generations) { return cells_during(generations, generations); }

Spots Field::envelope(unsigned generations) { return cells_during(0, generations); }

}  // namespace hashlife
