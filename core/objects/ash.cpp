#include "objects/ash.hpp"

#include <numeric>

namespace hashlife {
namespace {

constexpr std::size_t kEncountersInSample = 61;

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

std::array<std::int64_t, 2> lanes_of(const Shape& shape, std::int64_t across, std::int64_t down) {
  const auto lane = [&](Spot cell) { return x_of(cell) * down - y_of(cell) * across; };
  std::array<std::int64_t, 2> lanes{};
  for (std::int64_t time = 0; time < shape.period(); ++time) {
    const auto [least, most] = std::ranges::minmax(shape.phases[time], {}, lane);
    const std::int64_t drift = floor_quotient(lane(shape.travel) * time, shape.period());
    lanes = {std::min(lanes[0], lane(least) - drift), std::max(lanes[1], lane(most) - drift)};
  }
  return lanes;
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
// lanes. Two can meet only if they share a lane, and one had not yet passed the other at the time `earliest`.
// It asks visit(a, b) of those until it says no.
template <class Int>
template <class Visit>
bool Ash<Int>::all_pairs_in_lane(std::span<const std::size_t> some, std::span<const std::size_t> others,
                                 const Int& earliest, const Visit& visit) const {
  struct Track {
    Int low;  // lanes
    Int high;
    Int along;  // the end that meets the other kind last
    std::size_t group;
    Int band = 0;  // of lanes
  };
  if (some.size() > others.size()) std::swap(some, others);  // only the fewer are sorted
  const Shape& one = *groups_[some[0]].shape;
  const Shape& other = *groups_[others[0]].shape;
  const std::array<std::int64_t, 2> way = gain(one, other);
  const std::int64_t across = way[0];
  const std::int64_t down = way == std::array<std::int64_t, 2>{} ? 1 : way[1];
  const std::int64_t unit = std::abs(across) + std::abs(down);
  const auto track_of = [&](std::size_t member, std::int64_t margin, int end) {
    const auto& [shape, x, y] = groups_[member];
    const auto [least, most] = lanes_of(*shape, across, down);
    const Box box = sliding_box(*shape).grown(margin);
    const Int lane = x * down - y * across;
    return Track{lane + (least - margin * unit), lane + (most + margin * unit),
                 x * way[0] + y * way[1] + end * unit * std::max(box.width(), box.height()), member};
  };
  std::vector<Track> tracks;
  tracks.reserve(some.size());
  std::int64_t widest = 1;
  for (const std::size_t member : some) {
    tracks.push_back(track_of(member, reach(), 1));
    widest = std::max(widest, narrowed(tracks.back().high - tracks.back().low));
  }
  for (Track& track : tracks) track.band = floor_quotient(track.low, widest);
  std::ranges::sort(tracks, [](const Track& a, const Track& b) {
    return a.band != b.band ? a.band < b.band : a.along > b.along;
  });
  const std::int64_t speed = (way[0] * way[0] + way[1] * way[1]) / (one.period() * other.period()) + 1;
  for (const std::size_t member : others) {
    const Track own = track_of(member, 0, -1);
    const Int passed = own.along + std::min<Int>(earliest, 0) * speed;
    const Int last_band = floor_quotient(own.high, widest);
    auto near = std::ranges::lower_bound(tracks, floor_quotient(own.low, widest) - 1, {}, &Track::band);
    while (near != tracks.end() && near->band <= last_band) {
      shapes_->budget().tick();
      if (near->along < passed) {
        near = std::ranges::upper_bound(near, tracks.end(), near->band, {}, &Track::band);
        continue;
      }
      if (near->low <= own.high && own.low <= near->high && !visit(near->group, member)) return false;
      ++near;
    }
  }
  return true;
}

template <class Int>
auto Ash<Int>::encounters(const Int& earliest, Reservation& room) const -> std::vector<Encounter> {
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
  const auto add = [&](std::size_t a, std::size_t b) {
    const std::optional<Encounter> near = encounter(groups_[a], groups_[b], reach());
    if (!near || near->last < earliest) return true;
    found.push_back({near->first, near->last, {a, b}});
    if (found.size() % kEncountersInSample != 0) return true;
    room.add(2 * kEncountersInSample * sizeof(Encounter));
    // Two streams that collide have as many encounters as pairs, and one collision is answer enough.
    if (found.size() < 4 * groups_.size() + 4096 || !last_among({found.back()}, 0)) return true;
    found.erase(found.begin(), found.end() - 1);
    return false;
  };
  for (std::size_t k = 1; k < kinds.size(); ++k) {
    for (const std::span<const std::size_t> others : std::span(kinds).first(k)) {
      const Shape& one = *groups_[kinds[k][0]].shape;
      const Shape& other = *groups_[others[0]].shape;
      const bool fly_together = gain(one, other) == std::array<std::int64_t, 2>{};
      if (fly_together && std::cmp_less_equal(std::lcm(one.period(), other.period()), watched_)) continue;
      if (!all_pairs_in_lane(kinds[k], others, earliest, add)) return found;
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
  Reservation room(shapes_->budget());
  return last_among(encounters(earliest, room), earliest);
}

template <class Int>
bool Ash<Int>::keeps_together() const {
  return std::ranges::all_of(groups_, [&](const Group<Int>& group) {
    return gain(*group.shape, *groups_[0].shape) == std::array<std::int64_t, 2>{};
  });
}

template <class Int>
Int Ash<Int>::seen_by() const {
  Reservation room(shapes_->budget());
  Int last = static_cast<std::int64_t>(watched_);
  for (const Encounter& near : encounters(0, room)) last = std::max<Int>(last, near.last + 1);
  return last;
}

template <class Int>
std::optional<Int> Ash<Int>::last_among(std::vector<Encounter> waiting, const Int& earliest) const {
  std::ranges::sort(waiting, {}, &Encounter::last);
  std::vector<Encounter> current;
  for (Int time = 0; !waiting.empty() || !current.empty(); time -= 1) {
    if (current.empty()) time = waiting.back().last;
    if (time < earliest) break;
    if (time % 64 == 0 || current.size() > 64) shapes_->budget().check();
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
