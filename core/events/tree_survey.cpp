#include "events/tree_survey.hpp"

#include "tree/root.hpp"

namespace hashlife {
namespace {

constexpr unsigned kSmallestSurveyed = kLeafLevel + 1;
constexpr std::size_t kMostSurveyBytes = std::size_t{128} << 20;

void add_extent(Extent& whole, const Extent& part, std::int64_t x, std::int64_t y) {
  if (part.population == 0) return;
  const Box box{part.box.left + x, part.box.top + y, part.box.right + x, part.box.bottom + y};
  whole.box = whole.population == 0 ? box : whole.box.joined(box);
  whole.population += part.population;
}

Extent extent_of_leaf(const Leaf& leaf) {
  if (leaf.empty()) return {};
  unsigned columns = 0;
  unsigned rows = 0;
  std::uint64_t population = 0;
  for (unsigned y = 0; y < kLeafSide; ++y) {
    columns |= leaf.rows[y];
    rows |= (leaf.rows[y] != 0 ? 1U : 0U) << y;
    population += count_bits(leaf.rows[y]);
  }
  return {population,
          {std::countr_zero(columns), std::countr_zero(rows), 31 - std::countl_zero(columns),
           31 - std::countl_zero(rows)}};
}

}  // namespace

Id TreeSurvey::plan(unsigned level, const Quad& window) {
  if (window.empty()) return 0;
  return (*numbers_)[level].remembered(window, [&] {
    Quad parts = window;
    for (std::size_t part = 0; part < 4 && level > kSmallestSurveyed; ++part)
      parts[part] = plan(level - 1, inner_window(store_, level, window, part % 2, part / 2));
    (level > kSmallestSurveyed ? sums_ : smallest_).push_back({count_, level, parts});
    return count_++;
  });
}

void TreeSurvey::run_smallest() {
  constexpr std::size_t kAtOnce = 32;
  std::array<Quad, 4 * kAtOnce> quadrants{};
  std::array<Leaf, 4 * kAtOnce> centres{};
  for (std::size_t first = 0; first < smallest_.size(); first += kAtOnce) {
    store_.budget().check();
    const std::size_t count = std::min(kAtOnce, smallest_.size() - first);
    for (std::size_t i = 0; i < 4 * count; ++i)
      quadrants[i] = store_.children(kSmallestSurveyed, smallest_[first + i / 4].parts[i % 4]);
    for (unsigned time = 0; time < kGenerations; ++time) {
      program_.kernel.advance_64({&program_, time + 1}, &store_.leaves()[0].key, quadrants.data(), count,
                                 centres.data());
      for (std::size_t i = 0; i < 4 * count; ++i) {
        add_extent(surveys_[smallest_[first + i / 4].sum][time], extent_of_leaf(centres[i]),
                   i % 2 * kLeafSide, i / 2 % 2 * kLeafSide);
      }
    }
  }
}

TreeSurvey::Extents TreeSurvey::take(Node root) {
  const std::size_t most_bytes = std::min(kMostSurveyBytes, store_.budget().limit() / 8);
  if (!numbers_ || renumberings_ != store_.renumberings() || count_ * sizeof(Extents) > most_bytes) {
    renumberings_ = store_.renumberings();
    numbers_ = std::make_unique<LevelMemo>(store_, kHighestRoot + 2);
    surveys_.resize(0);
    count_ = 1;
  }
  smallest_.clear();
  sums_.clear();
  const Node top = padded(store_, root, root.level + 2);
  const Id whole = plan(top.level, {top.id, 0, 0, 0});
  surveys_.room_for(count_);
  run_smallest();
  for (const auto& [sum, level, parts] : sums_) {
    const std::int64_t side = std::int64_t{1} << (level - 1);
    for (int part = 0; part < 4; ++part) {
      for (unsigned time = 0; time < kGenerations && parts[part] != 0; ++time)
        add_extent(surveys_[sum][time], surveys_[parts[part]][time], part % 2 * side, part / 2 * side);
    }
  }
  const Point corner = root_corner(top.level);
  Extents extents{};
  for (unsigned time = 0; time < kGenerations; ++time)
    add_extent(extents[time], surveys_[whole][time], corner.x.int64() + kGenerations,
               corner.y.int64() + kGenerations);
  return extents;
}

}  // namespace hashlife
