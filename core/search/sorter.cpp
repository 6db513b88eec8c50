#include "search/sorter.hpp"

#include <limits>
#include <numeric>

#include "analysis/separation.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostRememberedCells = 2'000'000;
constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

// As `clusters` with a reach of two, in one sweep.
std::vector<std::size_t> spot_clusters(const Spots& cells) {
  Partition partition(cells.size());
  std::array<std::size_t, 3> first_near{};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (int up = 0; up <= 2; ++up) {
      std::size_t& first = first_near[up];
      while (cells[first] < cells[i] + spot_at(-2, -up)) ++first;
      for (std::size_t near = first; near < i && cells[near] <= cells[i] + spot_at(2, -up); ++near)
        partition.join(i, near);
    }
  }
  return partition.labels();
}

}  // namespace

std::size_t Sorter::SpotsHash::operator()(const Spots& cells) const {
  std::uint64_t hash = 0;
  for (const Spot cell : cells) hash = mix(hash, static_cast<std::uint64_t>(cell));
  return hash;
}

Sorter::Sorter(const Rule& rule, const Kernel& kernel)
    : rule_(rule), symmetries_(rule.symmetries()), alone_(rule, kernel) {}

std::uint32_t Sorter::place_of(const std::string& apgcode) {
  const auto [entry, is_new] = places_.emplace(apgcode, apgcodes_.size());
  if (is_new) apgcodes_.push_back(apgcode);
  return entry->second;
}

std::optional<Object> Sorter::periodic(const Spots& cells, unsigned most_period, const Control& control) {
  const auto phase = [&](unsigned time) {
    if (time == 0) alone_.load(cells);
    if (time > 0 && time % Field::kStride == 0) alone_.step();
    return alone_.cells_after(time % Field::kStride);
  };
  phase(0);
  // The period is sought first, so that the phases of a group that has none are not kept.
  for (unsigned period = 1; period <= most_period; ++period) {
    control.check();
    const Spots later = phase(period);
    if (later.empty()) break;
    if (!std::ranges::equal(cells, later, [&](Spot a, Spot b) { return a + later[0] == b; })) continue;
    Object object{{}, {x_of(later[0]), y_of(later[0])}};
    for (unsigned time = 0; time < period; ++time) object.phases.push_back(points_of(phase(time)));
    return object;
  }
  return std::nullopt;
}

const Sorter::Shape* Sorter::shape_for(const Spots& cells, unsigned most_period, const Control& control) {
  if (const auto known = shapes_.find(cells); known != shapes_.end())
    return known->second.period <= most_period ? &known->second : nullptr;
  const std::optional<Object> group = periodic(cells, most_period, control);
  if (!group) return nullptr;
  const Rect box = group->bounds();
  Shape shape{static_cast<std::int64_t>(group->phases.size()),
              {{{box.x.int64(), box.right().int64() - 1, group->displacement.x.int64()},
                {box.y.int64(), box.bottom().int64() - 1, group->displacement.y.int64()}}},
              {}};
  for (const Object& object : separate(*group, rule_)) {
    const auto [entry, is_new] = places_by_cells_.emplace(shape_of(object.phases[0]), 0);
    if (is_new) entry->second = place_of(object.apgcode(symmetries_));
    shape.objects.push_back(entry->second);
    remembered_cells_ += is_new ? 6 * entry->first.size() : 0;
  }
  remembered_cells_ += cells.size();
  return &shapes_.emplace(cells, std::move(shape)).first->second;
}

// A group is never further than one period's travel from its box sliding at a steady speed.
std::int64_t Sorter::last_encounter(const Group& one, const Group& other, unsigned watched) {
  const std::int64_t periods = one.shape->period * other.shape->period;
  const std::array<std::int64_t, 2> apart{x_of(other.place - one.place), y_of(other.place - one.place)};
  std::int64_t first = 0;
  std::int64_t last = kNever;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Axis& a = one.shape->axes[axis];
    const Axis& b = other.shape->axes[axis];
    const std::int64_t reach = 2 + std::abs(a.travel) + std::abs(b.travel);
    // They are near while `other` has gained from `low` to `high` on `one`.
    std::int64_t low = a.low - reach - b.high - apart[axis];
    std::int64_t high = a.high + reach - b.low - apart[axis];
    const std::int64_t speed = b.travel * one.shape->period - a.travel * other.shape->period;
    if (speed < 0) low = -std::exchange(high, -low);
    if (high < 0 || (speed == 0 && low > 0)) return 0;
    if (speed == 0) continue;
    first = std::max(first, low * periods / std::abs(speed));
    last = std::min(last, high * periods / std::abs(speed) + 1);
  }
  // Groups that fly together have been seen apart, if every pair of their phases has come round.
  if (last == kNever) return std::lcm(one.shape->period, other.shape->period) <= watched ? 0 : kNever;
  return first <= last ? last : 0;
}

std::optional<Sorter::Sorted> Sorter::sort(const Spots& cells, const Spots& envelope, unsigned watched,
                                           const Control& control) {
  if (remembered_cells_ > kMostRememberedCells) {
    shapes_.clear();
    places_by_cells_.clear();
    remembered_cells_ = 0;
  }
  // Each cluster's cells are threaded into a list.
  const std::vector<std::size_t> cluster = spot_clusters(envelope);
  const std::size_t none = cells.size();
  std::vector<std::size_t> heads(envelope.size(), none);
  std::vector<std::size_t> next(cells.size());
  for (std::size_t i = cells.size(), at = envelope.size() - 1; i-- > 0;) {
    while (envelope[at] != cells[i]) --at;
    next[i] = std::exchange(heads[cluster[at]], i);
  }

  Sorted sorted;
  std::vector<Group> groups;
  Spots members;
  for (const std::size_t head : heads) {
    if (head == none) continue;
    members.clear();
    for (std::size_t i = head; i != none; i = next[i]) members.push_back(cells[i] - cells[head]);
    const Shape* shape = shape_for(members, watched, control);
    if (shape == nullptr) return std::nullopt;
    groups.push_back({shape, cells[head]});
    if (sorted.period % shape->period != 0) sorted.period = std::lcm(sorted.period, shape->period);
    if (sorted.period > 1'000'000) sorted.period = 0;
    sorted.objects.insert(sorted.objects.end(), shape->objects.begin(), shape->objects.end());
  }
  const auto moving =
      std::ranges::partition(groups, [](const Group& group) { return !group.shape->moves(); });
  for (auto ship = moving.begin(); ship != moving.end(); ++ship) {
    control.check();
    for (auto other = groups.begin(); other != ship; ++other)
      sorted.wait = std::max(sorted.wait, last_encounter(*ship, *other, watched));
  }
  if (sorted.wait == kNever) return std::nullopt;
  return sorted;
}

}  // namespace hashlife
