#include "objects/ash.hpp"

#include <numeric>

namespace hashlife {
namespace {

std::int64_t floor_quotient(std::int64_t a, std::int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }
BigInt floor_quotient(const BigInt& a, std::int64_t b) { return a / b; }
std::int64_t narrowed(std::int64_t value) { return value; }
std::int64_t narrowed(const BigInt& value) { return value.int64(); }

// A group is never further than one period's travel from its box sliding at a steady speed.
Box sliding_box(const Shape& shape) {
  return shape.box.grown(std::max(std::abs(x_of(shape.travel)), std::abs(y_of(shape.travel))));
}

// What `other` gains on `one` along each axis in the product of their periods.
std::array<std::int64_t, 2> gain(const Shape& one, const Shape& other) {
  return {x_of(other.travel) * one.period() - x_of(one.travel) * other.period(),
          y_of(other.travel) * one.period() - y_of(one.travel) * other.period()};
}

}  // namespace

std::optional<std::vector<Group<std::int64_t>>> periodic_groups(const Spots& cells, const Spots& envelope,
                                                                std::size_t watched, Shapes& shapes) {
  std::vector<Group<std::int64_t>> groups;
  const bool all = all_clusters(cells, envelope, 2 * shapes.rule().range(), shapes.budget(),
                                [&](Spot first, const Spots& members) {
                                  groups.push_back({shapes.find(members, watched), x_of(first), y_of(first)});
                                  return groups.back().shape != nullptr;
                                });
  return all ? std::optional(std::move(groups)) : std::nullopt;
}

template <class Int>
typename Ash<Int>::Placed Ash<Int>::placed(const Group<Int>& group, const Int& time) {
  const Shape& shape = *group.shape;
  if (shape.period() == 1 && shape.travel == 0) return {0, group.x, group.y};
  const Int periods = floor_quotient(time, shape.period());
  return {static_cast<std::size_t>(narrowed(time - periods * shape.period())),
          group.x + periods * x_of(shape.travel), group.y + periods * y_of(shape.travel)};
}

template <class Int>
std::uint64_t Ash<Int>::population(const Int& time) const {
  std::uint64_t cells = 0;
  for (const Group<Int>& group : groups_) cells += group.shape->phases[placed(group, time).phase].size();
  return cells;
}

template <class Int>
auto Ash<Int>::encounter(const Group<Int>& one, const Group<Int>& other, std::int64_t reach)
    -> std::optional<Encounter> {
  const Box near = sliding_box(*one.shape).grown(reach);
  const Box box = sliding_box(*other.shape);
  const std::int64_t periods = one.shape->period() * other.shape->period();
  const auto [across, down] = gain(*one.shape, *other.shape);
  std::optional<Encounter> times;
  // They are near along an axis while `other` has gained from `low` to `high`.
  const auto narrow = [&](std::int64_t speed, Int low, Int high) {
    if (speed == 0) return low <= 0 && high >= 0;
    if (speed < 0) low = -std::exchange(high, -low);
    const Encounter own{floor_quotient(low * periods, std::abs(speed)),
                        floor_quotient(high * periods, std::abs(speed)) + 1};
    times = times ? Encounter{std::max(times->first, own.first), std::min(times->last, own.last)} : own;
    return times->first <= times->last;
  };
  const Int x = one.x - other.x;
  const Int y = one.y - other.y;
  if (!narrow(across, x + (near.left - box.right), x + (near.right - box.left)) ||
      !narrow(down, y + (near.top - box.bottom), y + (near.bottom - box.top))) {
    return std::nullopt;
  }
  return times.value_or(Encounter{0, std::lcm(one.shape->period(), other.shape->period())});
}

// All of `some` move alike, as do all of `others`. Seen along their relative motion each group covers a few
// lanes, and only those that share a lane can meet.
template <class Int>
template <class Visit>
void Ash<Int>::for_each_pair_in_lane(std::span<const std::size_t> some, std::span<const std::size_t> others,
                                     const Visit& visit) const {
  struct Lanes {
    Int low;
    Int high;
    std::size_t group;
  };
  auto [across, down] = gain(*groups_[some[0]].shape, *groups_[others[0]].shape);
  if (across == 0 && down == 0) down = 1;
  const auto lanes_of = [&, across = across, down = down](std::span<const std::size_t> members,
                                                          std::int64_t margin) {
    std::vector<Lanes> all;
    all.reserve(members.size());
    for (const std::size_t member : members) {
      const Group<Int>& group = groups_[member];
      const Box box = sliding_box(*group.shape).grown(margin);
      const auto [least_x, most_x] = std::minmax({box.left * down, box.right * down});
      const auto [least_y, most_y] = std::minmax({box.top * across, box.bottom * across});
      const Int lane = group.x * down - group.y * across;
      all.push_back({lane + (least_x - most_y), lane + (most_x - least_y), member});
    }
    return all;
  };
  std::vector<Lanes> a = lanes_of(some, reach());
  std::vector<Lanes> b = lanes_of(others, 0);
  if (a.size() > b.size()) a.swap(b);
  // Only the fewer are sorted. The widest of them says how far back to look.
  std::ranges::sort(a, {}, &Lanes::low);
  Int widest = 0;
  for (const Lanes& lanes : a) widest = std::max<Int>(widest, lanes.high - lanes.low);
  for (const Lanes& lanes : b) {
    auto near = std::ranges::lower_bound(a, lanes.low - widest, {}, &Lanes::low);
    for (; near != a.end() && near->low <= lanes.high; ++near) visit(near->group, lanes.group);
  }
}

template <class Int>
auto Ash<Int>::encounters(const Int& earliest) const -> std::vector<Encounter> {
  const auto motion = [&](std::size_t group) {
    const Shape& shape = *groups_[group].shape;
    return std::pair(shape.travel, shape.travel == 0 ? 0 : shape.period());
  };
  std::vector<std::size_t> order(groups_.size());
  std::iota(order.begin(), order.end(), 0);
  const auto ships =
      std::ranges::partition(order, [&](std::size_t group) { return groups_[group].shape->travel == 0; });
  if (ships.empty()) return {};
  std::ranges::sort(ships, {}, motion);
  std::vector<std::span<const std::size_t>> kinds;
  for (auto first = order.begin(); first != order.end();) {
    const auto end =
        std::find_if(first, order.end(), [&](std::size_t group) { return motion(group) != motion(*first); });
    kinds.emplace_back(std::exchange(first, end), end);
  }
  std::vector<Encounter> found;
  std::size_t tried = 0;
  for (std::size_t k = 1; k < kinds.size(); ++k) {
    for (const std::span<const std::size_t> others : std::span(kinds).first(k)) {
      const Shape& one = *groups_[kinds[k][0]].shape;
      const Shape& other = *groups_[others[0]].shape;
      const bool fly_together = gain(one, other) == std::array<std::int64_t, 2>{};
      if (fly_together && std::cmp_less_equal(std::lcm(one.period(), other.period()), watched_)) continue;
      for_each_pair_in_lane(kinds[k], others, [&](std::size_t a, std::size_t b) {
        if (++tried % 4096 == 0) shapes_->budget().check();
        std::optional<Encounter> near = encounter(groups_[a], groups_[b], reach());
        if (near && near->last >= earliest)
          found.push_back({std::move(near->first), std::move(near->last), {a, b}});
      });
    }
  }
  return found;
}

template <class Int>
bool Ash<Int>::interact(const std::vector<Encounter>& encounters, const Int& time) const {
  std::vector<std::size_t> touching;  // in pairs
  for (const Encounter& near : encounters) {
    const Group<Int>& one = groups_[near.groups[0]];
    const Group<Int>& other = groups_[near.groups[1]];
    const Placed a = placed(one, time);
    const Placed b = placed(other, time);
    if (one.shape->boxes[a.phase].grown(reach()).meets(
            other.shape->boxes[b.phase].moved(spot_at(narrowed(b.x - a.x), narrowed(b.y - a.y)))))
      touching.insert(touching.end(), near.groups.begin(), near.groups.end());
  }
  if (touching.empty()) return false;
  // Three may do together what no two do, so each chain of touching groups is stepped as one.
  std::vector<std::size_t> involved = touching;
  std::ranges::sort(involved);
  involved.erase(std::unique(involved.begin(), involved.end()), involved.end());
  const auto position = [&](std::size_t group) {
    return std::ranges::lower_bound(involved, group) - involved.begin();
  };
  Partition partition(involved.size());
  for (std::size_t i = 0; i < touching.size(); i += 2)
    partition.join(position(touching[i]), position(touching[i + 1]));
  const std::vector<std::size_t> labels = partition.labels();
  std::vector<std::vector<std::size_t>> chains(std::ranges::max(labels) + 1);
  for (std::size_t i = 0; i < involved.size(); ++i) chains[labels[i]].push_back(involved[i]);

  return std::ranges::any_of(chains, [&](const std::vector<std::size_t>& chain) {
    const Placed origin = placed(groups_[chain[0]], time);
    const auto together = [&](const Int& when) {
      Spots cells;
      for (const std::size_t group : chain) {
        const auto [phase, x, y] = placed(groups_[group], when);
        const Spot by = spot_at(narrowed(x - origin.x), narrowed(y - origin.y));
        for (const Spot cell : groups_[group].shape->phases[phase]) cells.push_back(cell + by);
      }
      std::ranges::sort(cells);
      return cells;
    };
    const Spots now = together(time);
    return std::ranges::adjacent_find(now, {}, place_of) != now.end() ||
           shapes_->stepped(now) != together(time + 1);
  });
}

template <class Int>
std::optional<Int> Ash<Int>::last_interaction(const Int& earliest) const {
  std::vector<Encounter> waiting = encounters(earliest);
  std::ranges::sort(waiting, {}, &Encounter::last);
  std::vector<Encounter> current;
  for (Int time = 0; !waiting.empty() || !current.empty(); time -= 1) {
    if (current.empty()) time = waiting.back().last;
    if (time < earliest) break;
    if (time % 64 == 0) shapes_->budget().check();
    for (; !waiting.empty() && waiting.back().last == time; waiting.pop_back())
      current.push_back(waiting.back());
    if (interact(current, time)) return time;
    std::erase_if(current, [&](const Encounter& near) { return near.first == time; });
  }
  return std::nullopt;
}

template class Ash<std::int64_t>;
template class Ash<BigInt>;

}  // namespace hashlife
