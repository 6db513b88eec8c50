#include "analysis/object.hpp"

#include <numeric>

#include "formats/wechsler.hpp"

namespace hashlife {
namespace {

// Beyond these a phase has no code in lifelib, and so none in Catagolue.
constexpr int kMostCodedArea = 5000;
constexpr std::size_t kLongestCode = 1280;

}  // namespace

Rect bounds_of(const Cells& cells) {
  if (cells.empty()) return {};
  const auto [left, right] = std::ranges::minmax_element(cells, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax_element(cells, {}, &Point::y);
  return {left->x, top->y, right->x - left->x + 1, bottom->y - top->y + 1};
}

Cells moved(Cells cells, const Point& by) {
  for (Point& cell : cells) cell = cell + by;
  return cells;
}

Cells shape_of(Cells cells, Orientation orientation) {
  if (orientation != Orientation{}) {
    std::ranges::transform(cells, cells.begin(), orientation);
    std::ranges::sort(cells);
  }
  const Point corner = bounds_of(cells).corner();
  return moved(std::move(cells), -corner);
}

Cells Object::at(const BigInt& time) const {
  const BigInt periods = time / phases.size();
  return moved(phases[(time % phases.size()).low_bits()],
               {displacement.x * periods, displacement.y * periods});
}

Rect Object::bounds() const {
  Rect box = bounds_of(phases[0]);
  for (const Cells& phase : phases) box = box.joined(bounds_of(phase));
  return box;
}

Object Object::reduced() const {
  for (std::size_t period = 1; period < phases.size(); ++period) {
    if (phases.size() % period != 0 || phases[period].size() != phases[0].size()) continue;
    const Point by = phases[period][0] - phases[0][0];
    if (moved(phases[0], by) == phases[period])
      return {{phases.begin(), phases.begin() + static_cast<std::ptrdiff_t>(period)}, by};
  }
  return *this;
}

std::string Object::apgcode(const std::vector<Orientation>& symmetries) const {
  std::string best;
  for (const Cells& phase : phases) {
    const Rect rim = bounds_of(phase).grown(1);
    if (rim.width * rim.height > kMostCodedArea) continue;
    for (const Orientation orientation : symmetries) {
      std::vector<SmallPoint> cells;
      for (const Point& cell : shape_of(phase, orientation)) {
        cells.push_back({static_cast<int>(cell.x.int64()), static_cast<int>(cell.y.int64())});
      }
      const std::string code = wechsler_code(cells);
      const bool better =
          best.empty() || code.size() < best.size() || (code.size() == best.size() && code < best);
      if (better && code.size() <= kLongestCode) best = code;
    }
  }
  const char kind = displacement != Point{} ? 'q' : phases.size() > 1 ? 'p' : 's';
  const std::string label = kind + std::to_string(kind == 's' ? phases[0].size() : phases.size());
  return best.empty() ? "ov_" + label : "x" + label + "_" + best;
}

Partition::Partition(std::size_t size) : parent_(size) { std::iota(parent_.begin(), parent_.end(), 0); }

std::size_t Partition::find(std::size_t member) {
  while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
  return member;
}

std::vector<std::size_t> Partition::labels() {
  const std::size_t none = parent_.size();
  std::vector<std::size_t> of_set(parent_.size(), none);
  std::vector<std::size_t> labels(parent_.size());
  for (std::size_t member = 0, sets = 0; member < parent_.size(); ++member) {
    std::size_t& label = of_set[find(member)];
    if (label == none) label = sets++;
    labels[member] = label;
  }
  return labels;
}

std::vector<std::size_t> clusters(const Cells& cells, int reach) {
  Partition partition(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for_each_near(cells, cells[i], reach, [&](std::size_t near) { partition.join(i, near); });
  }
  return partition.labels();
}

}  // namespace hashlife
