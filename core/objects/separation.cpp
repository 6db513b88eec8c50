// An object is a least part of a periodic group that evolves alone just as it does with the rest. This is the
// one place that decides it.
//
// Two cells touch if one is in the other's neighbourhood, as the rule has it. Cells that touch at some time
// form an island, which is never split; so a spark is of the island that gave it off. Where an empty cell
// sees two islands or more, they meet, and the meeting constrains how they may be shared among sets: each set
// alone must leave that cell empty. Separation looks for a sharing among two, three or four sets, and repeats
// within each.

#include "objects/separation.hpp"

#include <set>
#include "rule/families/larger_than_life.hpp"

namespace hashlife {
namespace {

using Labels = std::vector<std::size_t>;

constexpr std::size_t kMostTries = 1'000'000;
constexpr std::size_t kMostSearchedIslands = 2000;

// A cell, as seen from the place of a meeting.
struct Seen {
  std::size_t island;
  std::uint32_t position;  // in `Surroundings`
  std::uint8_t state;

  friend auto operator<=>(const Seen&, const Seen&) = default;
};
using Meeting = std::vector<Seen>;  // sorted

std::size_t position_of(const Spots& cells, Spot place) {
  return std::ranges::lower_bound(cells, place) - cells.begin();
}

// Whether two cells touch, if they are within the square of `range`.
struct Nearness {
  std::int64_t range;
  const Rule* rule = nullptr;  // without one they all do

  bool operator()(Spot offset) const { return rule == nullptr || touch(*rule, offset); }
};

// For each phase, the island of each of its cells.
std::vector<Labels> find_islands(const Object& group, Nearness is_near, const Budget& budget) {
  std::vector<Labels> islands(group.phases.size());
  const auto join_near = [&](Partition& partition, const Spots& a, std::size_t first_a, const Spots& b,
                             std::size_t first_b) {
    budget.check();
    for_each_near(a, b, is_near.range, [&](std::size_t i, std::size_t j) {
      if (is_near(place_of(a[i]) - place_of(b[j]))) partition.join(first_a + i, first_b + j);
    });
  };
  if (group.travel == 0) {
    Spots ever_alive;
    for (const Spots& phase : group.phases)
      std::ranges::transform(phase, std::back_inserter(ever_alive), place_of);
    std::ranges::sort(ever_alive);
    ever_alive.erase(std::unique(ever_alive.begin(), ever_alive.end()), ever_alive.end());
    Partition partition(ever_alive.size());
    join_near(partition, ever_alive, 0, ever_alive, 0);
    const Labels labels = partition.labels();
    for (std::size_t time = 0; time < islands.size(); ++time) {
      for (const Spot cell : group.phases[time])
        islands[time].push_back(labels[position_of(ever_alive, place_of(cell))]);
    }
    return islands;
  }
  std::vector<std::size_t> first{0};
  for (const Spots& phase : group.phases) first.push_back(first.back() + phase.size());
  Partition partition(first.back());
  for (std::size_t time = 0; time < islands.size(); ++time) {
    join_near(partition, group.phases[time], first[time], group.phases[time], first[time]);
    join_near(partition, group.phases[time], first[time], group.at(time + 1),
              first[(time + 1) % islands.size()]);
  }
  const Labels labels = partition.labels();
  for (std::size_t time = 0; time < islands.size(); ++time)
    islands[time].assign(labels.data() + first[time], labels.data() + first[time + 1]);
  return islands;
}

class Splitter {
 public:
  Splitter(const Object& group, const RuleModel& rule, Nearness is_near, const Budget& budget)
      : budget_(budget),
        group_(group),
        rule_(rule),
        side_(2 * rule.range + 1),
        is_near_(is_near),
        islands_(find_islands(group, is_near, budget)),
        around_(side_ * side_) {
    ending_at_.resize(std::ranges::max(islands_[0]) + 1);
    for (std::size_t time = 0; time < group.phases.size() && ending_at_.size() > 1; ++time)
      add_meetings(time);
  }

  /// Two parts or more, or none if it cannot be split.
  std::vector<Object> parts() {
    const std::size_t count = ending_at_.size();
    if (count == 1) return {};
    // Most often it is enough to keep together the islands of each meeting that would go wrong apart.
    Partition needed(count);
    sets_ = needed.labels();
    for (const std::set<Meeting>& meetings : ending_at_) {
      for (const Meeting& meeting : meetings) {
        if (holds(meeting)) continue;
        for (const Seen& cell : meeting) needed.join(cell.island, meeting.back().island);
      }
    }
    sets_ = needed.labels();
    bool found = std::ranges::max(sets_) > 0 &&
                 std::ranges::all_of(ending_at_, [&](const auto& meetings) { return all_hold(meetings); });
    for (std::size_t most = 2; !found && most <= 4 && count <= kMostSearchedIslands; ++most)
      found = search(0, 0, most);
    return found ? by_set() : std::vector<Object>{};
  }

 private:
  void add_meetings(std::size_t time) {
    budget_.check();
    const Spots& cells = group_.phases[time];
    const std::int64_t range = rule_.range;
    std::vector<std::pair<Spot, Seen>> sightings;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (std::uint32_t position = 0; position < around_.size(); ++position) {
        const Spot offset = spot_at(position % side_ - range, position / side_ - range);
        if (!is_near_(offset)) continue;
        sightings.push_back({place_of(cells[i]) - offset,
                             {islands_[time][i], position, static_cast<std::uint8_t>(state_of(cells[i]))}});
      }
    }
    std::ranges::sort(sightings);
    Meeting meeting;
    for (std::size_t i = 0; i < sightings.size(); ++i) {
      meeting.push_back(sightings[i].second);
      if (i + 1 < sightings.size() && sightings[i + 1].first == sightings[i].first) continue;
      if (meeting.front().island != meeting.back().island) ending_at_[meeting.back().island].insert(meeting);
      meeting.clear();
    }
  }

  bool holds(const Meeting& meeting) {
    for (std::size_t i = 0; i < meeting.size(); ++i) {
      if (i > 0 && meeting[i].island == meeting[i - 1].island) continue;
      std::ranges::fill(around_, 0);
      for (const Seen& cell : meeting)
        around_[cell.position] = sets_[cell.island] == sets_[meeting[i].island] ? cell.state : 0;
      if (rule_.next({around_}) != 0) return false;
    }
    return true;
  }

  bool all_hold(const std::set<Meeting>& meetings) {
    return std::ranges::all_of(meetings, [&](const Meeting& meeting) { return holds(meeting); });
  }

  // Shares out the islands from `island` on, given that those before it fill `used` sets.
  bool search(std::size_t island, std::size_t used, std::size_t most) {
    if (island == sets_.size()) return used > 1;
    for (std::size_t set = 0; set < std::min(used + 1, most) && ++tries_ < kMostTries; ++set) {
      budget_.tick();
      sets_[island] = set;
      if (all_hold(ending_at_[island]) && search(island + 1, std::max(used, set + 1), most)) return true;
    }
    return false;
  }

  std::vector<Object> by_set() const {
    std::vector<Object> parts(std::ranges::max(sets_) + 1,
                              {std::vector<Spots>(group_.phases.size()), group_.travel});
    for (std::size_t time = 0; time < group_.phases.size(); ++time) {
      for (std::size_t i = 0; i < group_.phases[time].size(); ++i)
        parts[sets_[islands_[time][i]]].phases[time].push_back(group_.phases[time][i]);
    }
    return parts;
  }

  const Budget& budget_;
  const Object& group_;
  const RuleModel& rule_;
  std::int64_t side_;
  Nearness is_near_;
  std::vector<Labels> islands_;
  std::vector<std::uint8_t> around_;
  std::vector<std::set<Meeting>> ending_at_;  // by the last of their islands
  Labels sets_;                               // by island
  std::size_t tries_ = 0;
};

}  // namespace

bool touch(const Rule& rule, Spot offset) {
  const auto sees = [&](int x, int y) {
    if (rule.is_wide()) return LargerThanLife::of(rule).neighbourhood.weight(x, y) != 0;
    const unsigned neighbours = RuleModel::of(rule).is_hexagonal ? kHexagonalNeighbours : rule.neighbours();
    return (neighbours >> (4 - 3 * y - x) & 1) != 0;
  };
  const auto x = static_cast<int>(x_of(offset));
  const auto y = static_cast<int>(y_of(offset));
  return offset == 0 || sees(x, y) || sees(-x, -y);
}

std::vector<Object> separate(const Object& group, const Rule& rule, const Budget& budget) {
  const Nearness is_near{rule.range(), &rule};
  std::vector<Object> whole;
  for (std::vector<Object> left{group}; !left.empty();) {
    const Object object = left.back().reduced();
    left.pop_back();
    const std::vector<Object> parts = Splitter(object, RuleModel::of(rule), is_near, budget).parts();
    if (parts.empty()) whole.push_back(object);
    left.insert(left.end(), parts.begin(), parts.end());
  }
  return whole;
}

std::vector<Spots> out_of_reach(const Object& group, std::int64_t reach, const Budget& budget) {
  const Labels islands = find_islands(group, {reach}, budget)[0];
  std::vector<Spots> parts(std::ranges::max(islands) + 1);
  for (std::size_t i = 0; i < islands.size(); ++i) parts[islands[i]].push_back(group.phases[0][i]);
  return parts;
}

}  // namespace hashlife
