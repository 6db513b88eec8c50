// A pattern is watched, and the cells that come near each other meanwhile are clustered (see
// objects/ash.hpp). A cluster that repeats is separated into its objects. One that does not may still be
// harmless ash whose spaceships cross each other's tracks: it is then looked at later, when they have got
// clear, and its objects are run back.

#include "hashlife/split.hpp"
#include <tuple>

#include "ash/closed_up.hpp"
#include "base/bisect.hpp"
#include "hashlife/object_names.hpp"
#include "hashlife/period.hpp"
#include "objects/courses.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

constexpr std::array<std::size_t, 4> kSplitWatches{4, 32, 256, kMostObjectPeriod};
constexpr std::array kCheckedTimes{64, 256, 1024, int{kMostObjectPeriod}};
constexpr int kTimeToGetClear = 1024;
constexpr int kMostPiecePeriod = 1'000'000;
constexpr std::size_t kBytesPerPiece = 1024;

class Parting {
 public:
  explicit Parting(const Pattern& whole) : whole_(whole.with_comments({})), room_(Access(whole).budget()) {}

  void by_distance(unsigned halo) {
    const ClosedUp close(whole_, halo + 1);
    const bool has_codes = Settler::objection(whole_.rule()).empty();
    std::unordered_map<const Shape*, std::string> codes;
    all_clusters(close.spots(), close.spots(), halo, room_.budget(), [&](Spot first, const Spots& members) {
      const Shape* const shape = has_codes ? shapes().find(members, kMostObjectPeriod) : nullptr;
      if (shape != nullptr && !codes.contains(shape)) codes[shape] = shape->apgcode(shapes().lattice());
      add(pattern_of(members, close.origin_of(first), whole_), shape, codes[shape]);
      if (shape != nullptr) set_course({shape, close.origin_of(first).x, close.origin_of(first).y}, 0);
      return true;
    });
  }

  void by_evolution() {
    if (add_ash(whole_, 0, kSplitWatches[1])) return;
    // A pattern that explodes is watched for less long.
    std::optional<Clusters> all;
    auto watch = kSplitWatches.rbegin();
    while (!(all = clusters_of(whole_, *watch))) ++watch;
    for (const Group<BigInt>& group : all->periodic) add_parts(group, 0);
    for (const Pattern& cluster : with_their_sparks(std::move(all->restless))) {
      if (*watch < kMostObjectPeriod) {
        add(cluster);
      } else if (!add_ash(cluster, kTimeToGetClear, kSplitWatches[2]) && !add_independent_parts(cluster)) {
        add_whole(cluster);
        if (!pieces_.back().period) part_with_passing_ships();
      }
    }
  }

  /// False, with nothing added, unless it is seen to be ash by the time `last`.
  bool add_ash(const Pattern& start, const BigInt& last, std::size_t longest_watch) {
    for (BigInt time = 0; time <= last; time = std::max<BigInt>(time * 4, 64)) {
      const Pattern now = start.advance(time);
      if (now.population() > most_growth(start.population().low_bits())) break;
      for (const std::size_t watch : kSplitWatches) {
        // A long watch waits until spaceships have had a chance.
        if (watch > longest_watch || (watch > kSplitWatches[1] && time < 256)) break;
        const std::optional<Ash<BigInt>> ash = watched_ash(settler(), now, watch);
        if (!ash || ash->last_interaction(-time)) continue;
        if (time > 0 && pattern_of(ash->groups(), -time, whole_) != start) return false;
        for (const Group<BigInt>& group : ash->groups()) add_parts(group, -time);
        return true;
      }
    }
    return false;
  }

  std::vector<Piece> take() {
    std::ranges::stable_sort(pieces_, [](const Piece& a, const Piece& b) {
      return std::tie(a.bounds.y, a.bounds.x) < std::tie(b.bounds.y, b.bounds.x);
    });
    return std::move(pieces_);
  }

 private:
  Settler& settler() {
    if (settler_ == nullptr) settler_ = &Settler::of(Access(whole_), whole_.rule());
    return *settler_;
  }
  Shapes& shapes() { return settler().shapes(); }

  std::optional<Clusters> clusters_of(const Pattern& pattern, std::size_t watch) {
    return watched_clusters(settler(), pattern, watch);
  }

  // A ship that is about to hit something has left its sparks in other clusters.
  std::vector<Pattern> with_their_sparks(std::vector<Pattern> clusters) {
    if (clusters.size() < 2) return clusters;
    Pattern all = whole_.cropped({});
    std::map<Point, std::size_t> homes;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
      all = all | clusters[i];
      for (const Cell& cell : clusters[i].state_cells()) homes[cell.place] = i;
    }
    Partition partition(clusters.size());
    for (const auto& [shape, x, y] : standing_groups(settler(), all)) {
      for (const Spot cell : shape->phases[0])
        partition.join(homes[{x, y}], homes[point_of(cell) + Point{x, y}]);
    }
    const std::vector<std::size_t> labels = partition.labels();
    std::vector<Pattern> joined(std::ranges::max(labels) + 1, whole_.cropped({}));
    for (std::size_t i = 0; i < clusters.size(); ++i) joined[labels[i]] = joined[labels[i]] | clusters[i];
    return joined;
  }

  // Things that never meet may use the same ground at different times, like a gun and the gliders it has
  // sent.
  bool add_independent_parts(const Pattern& cluster) {
    for (const std::size_t watch : {kSplitWatches[1], kSplitWatches[2], kSplitWatches[0]}) {
      std::optional<Clusters> parts = clusters_of(cluster, watch);
      if (!parts) return false;
      if (watch == kSplitWatches[0]) {
        // So short a watch is good only for picking out ships.
        std::erase_if(parts->periodic, [](const Group<BigInt>& group) { return group.shape->travel == 0; });
        const Pattern rest = cluster - pattern_of(parts->periodic, 0, whole_);
        parts->restless.assign(rest.empty() ? 0 : 1, rest);
      }
      if (parts->periodic.size() + parts->restless.size() == 1) continue;
      const auto add_up_at = [&](int time) {
        Pattern sum = pattern_of(parts->periodic, time, whole_);
        for (const Pattern& part : parts->restless) sum = sum | part.advance(time);
        return sum == cluster.advance(time);
      };
      if (!std::ranges::all_of(kCheckedTimes, add_up_at)) continue;
      for (const Group<BigInt>& group : parts->periodic) add_parts(group, 0);
      for (const Pattern& part : parts->restless) add_whole(part);
      return true;
    }
    return false;
  }

  // The ships of a stream share a track, though only the first few may reach anything in time.
  void part_with_passing_ships() {
    const Pattern cluster = pieces_.back().pattern;
    std::vector<Group<BigInt>> ships = standing_groups(settler(), cluster, kSplitWatches[2]);
    for (const int time : kCheckedTimes) {
      const Pattern later = ships.empty() ? cluster : cluster.advance(time);
      std::erase_if(ships, [&](const Group<BigInt>& ship) {
        return ship.shape->travel == 0 || !(pattern_of({&ship, 1}, time, whole_) - later).empty();
      });
    }
    const Pattern rest = cluster - pattern_of(ships, 0, whole_);
    const auto add_up_at = [&](int time) {
      return (rest.advance(time) | pattern_of(ships, time, whole_)) == cluster.advance(time);
    };
    if (ships.empty() || rest.empty() || !std::ranges::all_of(kCheckedTimes, add_up_at)) return;
    pieces_.pop_back();
    for (const Group<BigInt>& ship : ships) add_parts(ship, 0);
    add_whole(rest);
  }

  // An oscillator of a longer period is sought on the tree, but only while the cluster stays where it is.
  void add_whole(const Pattern& cluster) {
    add(cluster);
    Piece& piece = pieces_.back();
    const Rect room = piece.bounds.grown(kTimeToGetClear / 4);
    for (BigInt time = 64; time <= 4 * kMostObjectPeriod; time *= 2) {
      if (!room.contains(cluster.advance(time).extent().value_or(room))) return;
    }
    const std::optional<Period> found = find_period(cluster, kMostPiecePeriod);
    if (!found || found->first.generation() != cluster.generation()) return;
    piece.period = found->period;
    piece.displacement = found->displacement;
    if (const auto facts = describe_object(*found)) piece.apgcode = facts->apgcode;
  }

  void add_parts(const Group<BigInt>& group, const BigInt& time) {
    for (const Shape::Part& part : shapes().parts(*group.shape)) {
      const Spot first = place_of(part.cells[0]);
      const Shape* const shape = shapes().find(moved(part.cells, -first), part.period);
      const std::array<Group<BigInt>, 1> own{{{shape, group.x + x_of(first), group.y + y_of(first)}}};
      add(pattern_of(own, time, whole_), shape, shapes().apgcodes()[part.code]);
      set_course(own[0], time);
    }
  }

  // Of the last piece, which is this group at that time.
  void set_course(const Group<BigInt>& group, const BigInt& time) {
    if (group.shape->travel != 0)
      pieces_.back().course = course_of(*group.shape, {group.x, group.y}, whole_.generation() - time);
  }

  void add(const Pattern& cells, const Shape* shape = nullptr, const std::string& apgcode = "") {
    if (pieces_.size() % 64 == 0) room_.budget().check();
    room_.add(kBytesPerPiece);
    Piece& piece = pieces_.emplace_back(Piece{cells, cells.extent().value_or(Rect{}), {}, {}, apgcode, ""});
    if (shape == nullptr) return;
    piece.period = shape->period();
    piece.displacement = point_of(shape->travel);
    piece.name = name_in_rule(apgcode, whole_.rule());
  }

  Pattern whole_;
  Reservation room_;
  Settler* settler_ = nullptr;
  std::vector<Piece> pieces_;
};

// One line, with no header and so no position.
std::string bare_rle(const Pattern& pattern) {
  std::string text = pattern.to_string(Format::kRle);
  text.erase(0, text.find('\n', text.find("\nx = ") + 1));
  text.erase(text.find('!') + 1);
  std::erase(text, '\n');
  return text;
}

template <class Part>
std::vector<Piece> parted(const Pattern& whole, const Part& part) {
  return with_store(whole, [&](Store& /*store*/) {
    Parting parting(whole);
    part(parting);
    return parting.take();
  });
}

}  // namespace

std::vector<Piece> split(const Pattern& pattern, const SplitOptions& options) {
  const Access access(pattern, options.control);
  const Pattern whole = unmarked(pattern);
  if (const std::optional<unsigned> halo = options.halo) {
    if (*halo < 1 || *halo > kMostHalo)
      throw InputError("a halo must be from 1 to " + with_commas(kMostHalo));
    return parted(whole, [&](Parting& parting) { parting.by_distance(*halo); });
  }
  if (const std::string why = Settler::objection(whole.rule()); !why.empty())
    throw InputError("cannot tell the objects apart: " + why +
                     "; give a halo, to part the cells by distance");
  return parted(whole, [](Parting& parting) { parting.by_evolution(); });
}

std::vector<Piece> split(const Settled& settled, const Control& control) {
  const Access access(settled.ash, control);
  return parted(settled.ash, [&](Parting& parting) {
    const BigInt last = (settled.lifespan + kDefaultMostLifespan) * 8;
    if (!parting.add_ash(settled.ash, last, kMostObjectPeriod)) parting.by_evolution();
  });
}

DESCRIBE(Piece, {"Piece", "One object of a pattern."},
         {{"/pattern", GET(it.pattern), "its cells, where they are in the whole"},
          {"/bounds", GET(it.bounds)},
          {"x", GET(it.bounds.x)},
          {"y", GET(it.bounds.y)},
          {"width/", GET(it.bounds.width)},
          {"height/", GET(it.bounds.height)},
          {"population/", GET(it.pattern.population())},
          {"rle/", GET(bare_rle(it.pattern))},
          {"period", GET(it.period), "this and the rest only if, left alone, it comes back", kIfAny},
          {"/displacement", GET(only_if(it.period.has_value(), it.displacement))},
          {"dx/", GET(only_if(it.period.has_value(), it.displacement.x)), "", kIfAny},
          {"dy/", GET(only_if(it.period.has_value(), it.displacement.y)), "", kIfAny},
          {"apgcode", GET(if_any(it.apgcode)), "", kIfAny},
          {"name", GET(if_any(it.name)), "", kIfAny},
          {"/course", GET(it.course), "of a spaceship"},
          {GET(inlined(it.course)), kIfAny}})

}  // namespace hashlife
