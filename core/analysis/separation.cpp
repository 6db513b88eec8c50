// Cells that touch at some time form an island, which is never split. Wherever a 3x3 block sees two islands
// or more, they meet, and the meeting constrains how they may be shared among sets: each set alone must give
// the block's centre the next state that it really has, if the centre is that set's, and must leave it dead
// if not. Separation looks for a sharing among two, three or four sets, and repeats within each.

#include "analysis/separation.hpp"

#include <map>
#include <set>

namespace hashlife {
namespace {

using Labels = std::vector<std::size_t>;
constexpr std::size_t kNobody = ~std::size_t{0};
constexpr std::size_t kMostTries = 1'000'000;
constexpr std::size_t kMostSearchedIslands = 2000;

struct Meeting {
  std::map<std::size_t, unsigned> cells_by_island;  // as bits of an index into the rule's table
  std::size_t owner = kNobody;                      // the island that holds the centre next, if it lives

  std::size_t last_island() const { return cells_by_island.rbegin()->first; }
  friend auto operator<=>(const Meeting&, const Meeting&) = default;
};

// For each phase, the island of each of its cells.
std::vector<Labels> find_islands(const Object& group) {
  const std::size_t period = group.phases.size();
  std::vector<std::size_t> first{0};
  for (const Cells& phase : group.phases) first.push_back(first.back() + phase.size());
  Partition partition(first.back());
  std::map<Point, std::size_t> ever_alive;
  for (std::size_t time = 0; time < period; ++time) {
    const Cells& cells = group.phases[time];
    const Cells next = group.at(time + 1);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t self = first[time] + i;
      for_each_near(cells, cells[i], 1, [&](std::size_t near) { partition.join(self, first[time] + near); });
      for_each_near(next, cells[i], 1,
                    [&](std::size_t near) { partition.join(self, first[(time + 1) % period] + near); });
      if (group.displacement == Point{})
        partition.join(self, ever_alive.emplace(cells[i], self).first->second);
    }
  }
  for (const auto& [cell, member] : ever_alive) {
    for (const Point& step : {Point{1, 0}, Point{-1, 1}, Point{0, 1}, Point{1, 1}}) {
      if (const auto near = ever_alive.find(cell + step); near != ever_alive.end())
        partition.join(member, near->second);
    }
  }
  const Labels labels = partition.labels();
  std::vector<Labels> islands;
  islands.reserve(period);
  for (std::size_t time = 0; time < period; ++time)
    islands.emplace_back(labels.data() + first[time], labels.data() + first[time + 1]);
  return islands;
}

class Splitter {
 public:
  Splitter(const Object& group, const Rule& rule)
      : group_(group), rule_(rule), islands_(find_islands(group)) {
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
        for (const auto& entry : meeting.cells_by_island) needed.join(entry.first, meeting.last_island());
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
    std::map<Point, Meeting> blocks;
    for (std::size_t i = 0; i < group_.phases[time].size(); ++i) {
      for (int bit = 0; bit < 9; ++bit) {
        blocks[group_.phases[time][i] + Point{bit % 3 - 1, bit / 3 - 1}].cells_by_island[islands_[time][i]] |=
            1U << bit;
      }
    }
    const Cells next = group_.at(time + 1);
    for (auto& [centre, meeting] : blocks) {
      if (meeting.cells_by_island.size() < 2) continue;
      const std::size_t at = index_of(next, centre);
      if (at < next.size() && next[at] == centre) meeting.owner = islands_[(time + 1) % islands_.size()][at];
      ending_at_[meeting.last_island()].insert(meeting);
    }
  }

  bool holds(const Meeting& meeting) const {
    return std::ranges::all_of(meeting.cells_by_island, [&](const auto& entry) {
      const std::size_t set = sets_[entry.first];
      unsigned block = 0;
      for (const auto& [island, cells] : meeting.cells_by_island) block |= sets_[island] == set ? cells : 0;
      // Cells are those that differ from the background, which B0 and S8 keep alive.
      const bool background = rule_.table()[0];
      const bool lives = rule_.table()[background ? block ^ 511 : block] != background;
      return lives == (meeting.owner != kNobody && sets_[meeting.owner] == set);
    });
  }

  bool all_hold(const std::set<Meeting>& meetings) const {
    return std::ranges::all_of(meetings, [&](const Meeting& meeting) { return holds(meeting); });
  }

  // Shares out the islands from `island` on, given that those before it fill `used` sets.
  bool search(std::size_t island, std::size_t used, std::size_t most) {
    if (island == sets_.size()) return used > 1;
    for (std::size_t set = 0; set < std::min(used + 1, most) && ++tries_ < kMostTries; ++set) {
      sets_[island] = set;
      if (all_hold(ending_at_[island]) && search(island + 1, std::max(used, set + 1), most)) return true;
    }
    return false;
  }

  std::vector<Object> by_set() const {
    std::vector<Object> parts(std::ranges::max(sets_) + 1,
                              {std::vector<Cells>(group_.phases.size()), group_.displacement});
    for (std::size_t time = 0; time < group_.phases.size(); ++time) {
      for (std::size_t i = 0; i < group_.phases[time].size(); ++i) {
        parts[sets_[islands_[time][i]]].phases[time].push_back(group_.phases[time][i]);
      }
    }
    return parts;
  }

  const Object& group_;
  const Rule& rule_;
  std::vector<Labels> islands_;
  std::vector<std::set<Meeting>> ending_at_;  // by the last of their islands
  Labels sets_;                               // by island
  std::size_t tries_ = 0;
};

}  // namespace

std::vector<Object> separate(const Object& group, const Rule& rule) {
  std::vector<Object> whole;
  for (std::vector<Object> left{group}; !left.empty();) {
    const Object object = left.back().reduced();
    left.pop_back();
    const std::vector<Object> parts = Splitter(object, rule).parts();
    if (parts.empty()) whole.push_back(object);
    left.insert(left.end(), parts.begin(), parts.end());
  }
  return whole;
}

}  // namespace hashlife
