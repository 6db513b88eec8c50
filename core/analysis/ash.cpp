// Cells more than two apart cannot affect the same cell. So if a pattern is watched for some generations, and
// all the cells that were ever alive are clustered at that distance, each cluster evolved alone all that
// time. One that came back to its shape is periodic.
//
// Groups with the same velocity have then been seen apart in every pair of phases that matters, and never
// meet. For the others, their boxes tell when they might, and the plain stepper whether they really do.

#include "analysis/ash.hpp"

#include <set>

#include "analysis/search.hpp"
#include "analysis/separation.hpp"
#include "plain/plain.hpp"

namespace hashlife {
namespace {

constexpr int kReach = 2;

std::shared_ptr<const Object> periodic_object(const Cells& shape, const Rule& rule, std::size_t most_period,
                                              const Control& control) {
  // The period is sought first, so that the phases of a group that has none are not kept.
  Cells cells = shape;
  for (std::size_t period = 1; period <= most_period && !cells.empty(); ++period) {
    control.check();
    cells = plain_step(cells, rule, 0);
    if (cells.size() != shape.size() || moved(shape, cells[0] - shape[0]) != cells) continue;
    Object object{{shape}, cells[0] - shape[0]};
    while (object.phases.size() < period) object.phases.push_back(plain_step(object.phases.back(), rule, 0));
    return std::make_shared<const Object>(std::move(object));
  }
  return nullptr;
}

struct Span {
  BigInt first;
  BigInt last;
};

// Narrows `times` to those t with low <= t * speed / period <= high. False if there are none.
bool narrow(std::optional<Span>& times, BigInt speed, const BigInt& period, BigInt low, BigInt high) {
  if (speed.is_zero()) return low <= 0 && high >= 0;
  if (speed.is_negative()) {
    speed = -speed;
    low = -std::exchange(high, -low);
  }
  const Span own{low * period / speed, high * period / speed + 1};
  times = times ? Span{std::max(times->first, own.first), std::min(times->last, own.last)} : own;
  return times->first <= times->last;
}

}  // namespace

std::optional<Ash> Ash::of(const Pattern& pattern, std::size_t most_period, const Control& control) {
  Pattern envelope = pattern;
  Pattern phase = pattern;
  for (std::size_t time = 0; time < most_period; ++time) {
    phase = phase.advance(1, quietly(control));
    envelope = envelope | phase;
  }
  const Cells ever_alive = envelope.cells();
  const std::vector<std::size_t> cluster = clusters(ever_alive, kReach);
  std::map<std::size_t, Cells> members;
  for (const Point& cell : pattern.cells()) members[cluster[index_of(ever_alive, cell)]].push_back(cell);

  Ash ash(pattern.rule());
  std::map<Cells, std::shared_ptr<const Object>> known;
  for (const auto& [label, cells] : members) {
    const auto [entry, is_new] = known.emplace(shape_of(cells), nullptr);
    if (is_new) entry->second = periodic_object(entry->first, pattern.rule(), most_period, control);
    if (!entry->second) return std::nullopt;
    const Point place = bounds_of(cells).corner();
    ash.groups_.push_back({entry->second, place, entry->second->bounds().moved(place)});
  }
  return ash;
}

Cells Ash::at(const BigInt& time) const {
  Cells cells;
  for (const Group& group : groups_) std::ranges::copy(group.at(time), std::back_inserter(cells));
  return cells;
}

std::optional<Ash::Encounter> Ash::encounter(std::size_t a, std::size_t b) const {
  const Object& one = *groups_[a].shape;
  const Object& other = *groups_[b].shape;
  // A group is never further than one period's travel from its box sliding at a steady speed.
  const auto slack = [](const Object& object) {
    return std::max(object.displacement.x.abs(), object.displacement.y.abs());
  };
  const Rect near = groups_[a].bounds.grown(slack(one) + slack(other) + kReach);
  const Rect& box = groups_[b].bounds;
  const BigInt period = one.phases.size() * other.phases.size();
  const auto speed = [&](BigInt Point::* axis) {
    return other.displacement.*axis * one.phases.size() - one.displacement.*axis * other.phases.size();
  };
  std::optional<Span> times;
  if (!narrow(times, speed(&Point::x), period, near.x - box.right(), near.right() - box.x) ||
      !narrow(times, speed(&Point::y), period, near.y - box.bottom(), near.bottom() - box.y) || !times) {
    return std::nullopt;
  }
  return Encounter{times->first, times->last, {a, b}};
}

std::vector<Ash::Encounter> Ash::encounters(const BigInt& earliest, const Control& control) const {
  const auto moves = [&](std::size_t group) { return groups_[group].shape->displacement != Point{}; };
  std::vector<Encounter> found;
  for (std::size_t a = 0; a < groups_.size(); ++a) {
    if (!moves(a)) continue;
    control.check();
    for (std::size_t b = 0; b < groups_.size(); ++b) {
      if (b <= a && moves(b)) continue;
      if (auto near = encounter(a, b); near && near->last >= earliest) found.push_back(std::move(*near));
    }
  }
  return found;
}

bool Ash::interact(const std::vector<Encounter>& encounters, const BigInt& time) const {
  std::set<std::size_t> involved;
  for (const Encounter& near : encounters) involved.insert(near.groups.begin(), near.groups.end());
  const auto together = [&](const BigInt& when) {
    Cells cells;
    for (const std::size_t group : involved)
      std::ranges::copy(groups_[group].at(when), std::back_inserter(cells));
    std::ranges::sort(cells);
    return cells;
  };
  return plain_step(together(time), rule_, 0) != together(time + 1);
}

std::optional<BigInt> Ash::last_interaction(const BigInt& earliest, const Control& control) const {
  std::vector<Encounter> waiting = encounters(earliest, control);
  std::ranges::sort(waiting, {}, &Encounter::last);
  std::vector<Encounter> current;
  for (BigInt time; !waiting.empty() || !current.empty(); time -= 1) {
    control.check();
    if (current.empty()) time = waiting.back().last;
    if (time < earliest) break;
    for (; !waiting.empty() && waiting.back().last == time; waiting.pop_back())
      current.push_back(waiting.back());
    if (interact(current, time)) return time;
    std::erase_if(current, [&](const Encounter& near) { return near.first == time; });
  }
  return std::nullopt;
}

std::map<std::string, std::size_t> Ash::census() const {
  std::map<const Object*, std::size_t> shapes;
  for (const Group& group : groups_) ++shapes[group.shape.get()];
  const std::vector<Orientation> symmetries = rule_.symmetries();
  std::map<std::string, std::size_t> counts;
  for (const auto& [shape, count] : shapes) {
    for (const Object& object : separate(*shape, rule_)) counts[object.apgcode(symmetries)] += count;
  }
  return counts;
}

}  // namespace hashlife
