#include "objects/object.hpp"

#include <numeric>

#include "formats/wechsler.hpp"

namespace hashlife {
namespace {

// Beyond these a phase has no code in lifelib, and so none in Catagolue.
constexpr int kMostCodedArea = 40'000;
constexpr std::size_t kLongestCode = 1280;
constexpr std::size_t kCellsBetweenChecks = 8192;

}  // namespace

std::optional<Spot> shift_between(const Spots& cells, const Spots& later) {
  if (cells.size() != later.size() || cells.empty()) return std::nullopt;
  const Spot by = place_of(later[0]) - place_of(cells[0]);
  return std::ranges::equal(cells, later, [&](Spot a, Spot b) { return a + by == b; }) ? std::optional(by)
                                                                                       : std::nullopt;
}

Spots shape_of(Spots cells, Symmetry symmetry) {
  if (symmetry != Symmetry{}) {
    for (Spot& cell : cells) cell = turned(cell, symmetry);
    std::ranges::sort(cells);
  }
  const Box box = Box::round(cells);
  return moved(std::move(cells), -spot_at(box.left, box.top));
}

Box Object::bounds() const {
  Box box = Box::round(phases[0]);
  for (const Spots& phase : phases) box = box.joined(Box::round(phase));
  return box;
}

Object Object::reduced() const {
  for (std::int64_t shorter = 1; shorter < period(); ++shorter) {
    if (period() % shorter != 0) continue;
    if (const auto by = shift_between(phases[0], phases[shorter]))
      return {{phases.begin(), phases.begin() + shorter}, *by};
  }
  return *this;
}

std::string Object::apgcode(const Lattice& lattice) const {
  std::string best;
  Spots shape;
  for (std::size_t time = 0; time < phases.size(); time += lattice.stride) {
    // A character holds five cells at most.
    if (phases[time].size() > 5 * (best.empty() ? kLongestCode : best.size())) continue;
    for (const Symmetry symmetry : lattice.symmetries) {
      shape = phases[time];
      Box box{kSpotReach, kSpotReach, -kSpotReach, -kSpotReach};
      for (Spot& cell : shape) {
        cell = turned(cell, symmetry);
        box = box.joined({x_of(cell), y_of(cell), x_of(cell), y_of(cell)});
      }
      if ((box.width() + 2) * (box.height() + 2) > kMostCodedArea && !shape.empty()) continue;
      shape = moved(std::move(shape), -spot_at(box.left, box.top));
      const std::string code = layered_code(shape, lattice.states);
      const bool better =
          best.empty() || code.size() < best.size() || (code.size() == best.size() && code < best);
      if (better && code.size() <= kLongestCode) best = code;
    }
  }
  const char kind = travel != 0 ? 'q' : phases.size() > 1 ? 'p' : 's';
  const std::string label = kind + std::to_string(kind == 's' ? phases[0].size() : phases.size());
  return best.empty() ? "ov_" + label : "x" + label + "_" + best;
}

Partition::Partition(std::size_t size) : parent_(size) { std::iota(parent_.begin(), parent_.end(), 0); }

std::vector<std::size_t> Partition::labels() const {
  std::vector<std::size_t> labels(parent_.size());
  for (std::size_t member = 0, sets = 0; member < parent_.size(); ++member)
    labels[member] = parent_[member] == member ? sets++ : labels[parent_[member]];
  return labels;
}

std::vector<std::size_t> clusters(const Spots& cells, std::int64_t reach, const Budget& budget) {
  Partition partition(cells.size());
  // A cell need be joined only to the first and last that it sees in each row above it. Any in between is
  // within reach of one of those, along its own row.
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (place_of(cells[i]) - place_of(cells[i - 1]) <= spot_at(reach, 0)) partition.join(i - 1, i);
  }
  for (std::int64_t dy = 1; dy <= reach; ++dy) {
    if (cells.size() > kCellsBetweenChecks) budget.check();
    for (std::size_t i = 0, first = 0, end = 0; i < cells.size(); ++i) {
      const Spot above = place_of(cells[i]) - spot_at(0, dy);
      while (cells[first] < above - spot_at(reach, 0)) ++first;
      while (cells[end] < above + spot_at(reach + 1, 0)) ++end;
      if (first == end) continue;
      partition.join(i, first);
      partition.join(i, end - 1);
    }
  }
  return partition.labels();
}

}  // namespace hashlife
