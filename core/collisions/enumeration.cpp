#include "collisions/enumeration.hpp"

#include <numeric>

#include "hashlife/error.hpp"
#include "objects/settler.hpp"

namespace hashlife::collisions {
namespace {

constexpr std::int64_t kMostTiming = 100'000;
// Unless timings are given, a stem that lives longer or grows larger is followed only briefly.
constexpr std::int64_t kLongestFollowed = 2000;
constexpr std::uint64_t kLargestFollowed = 5000;
// A piece that cannot come after so long is on the path of one of the stem, which no wait cures.
constexpr std::int64_t kLongestWait = 4 * kLongestFollowed;
constexpr std::int64_t kBriefWindow = 64;
constexpr std::int64_t kNarrowestBand = 16;
constexpr std::int64_t kMostBands = 32;
constexpr std::size_t kMostPiecesUntimed = 4;

Spots cells_at(std::span<const Body> bodies, std::int64_t time, Spots cells = {}) {
  for (const Body& body : bodies) std::ranges::copy(body.cells(time), std::back_inserter(cells));
  std::ranges::sort(cells);
  return cells;
}

// The last time, up to 0, at which bodies are near only to those that they fly with.
std::int64_t time_apart(std::span<const Body> bodies, const Airspace& airspace) {
  const auto any_near = [&](std::int64_t time) {
    for (std::size_t i = 1; i < bodies.size(); ++i) {
      for (const Body& other : bodies.first(i)) {
        if (airspace.are_near(bodies[i], other, time) &&
            drift(*bodies[i].shape, *other.shape) != std::array<std::int64_t, 2>{})
          return true;
      }
    }
    return false;
  };
  std::int64_t time = 0;
  while (any_near(time)) --time;
  return time;
}

// `lead` is the time from the form to the generation that is meant.
std::uint64_t hash_of_form(const Spots& form, std::int64_t lead) {
  std::uint64_t hash = lead;
  for (const Spot cell : form) hash = mix(hash, cell) + cell;
  return hash | 1;
}

std::uint64_t hash_at_start(std::span<const Body> bodies, const Pieces& pieces, const Airspace& airspace) {
  const std::int64_t apart = time_apart(bodies, airspace);
  return hash_of_form(pieces.standard_form(bodies, apart), -apart);
}

// At `time + delay` it is as it would have been at `time`, and moved by `shift`.
Body held_back(const Body& body, std::int64_t time, std::int64_t delay, Spot shift) {
  const std::int64_t period = body.shape->period();
  const std::int64_t phase = ((body.phase - delay) % period + period) % period;
  const Body::Placed wanted = body.at(time);
  const Body::Placed placed = Body{body.shape, 0, 0, phase}.at(time + delay);
  return {body.shape, wanted.x + x_of(shift) - placed.x, wanted.y + y_of(shift) - placed.y, phase};
}

// Where a body with this halo is within reach of the cells.
Spots places_near(const Spots& cells, const Spots& halo) {
  Spots places;
  places.reserve(cells.size() * halo.size());
  for (const Spot cell : cells) {
    for (const Spot near : halo) places.push_back(cell - near);
  }
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

bool drifts_apart(const std::vector<Object>& ash) {
  return std::ranges::any_of(ash, [&](const Object& part) {
    return part.travel * ash[0].period() != ash[0].travel * part.period();
  });
}

// Lanes are the parallel lines of cells along a ship's direction.
std::uint64_t lanes_between(const Body& ship, const Spots& others) {
  const std::int64_t common = std::gcd(x_of(ship.shape->travel), y_of(ship.shape->travel));
  const Spot way = ship.shape->travel / common;
  const auto lane = [&](Spot cell) { return x_of(cell) * y_of(way) - y_of(cell) * x_of(way); };
  const auto twice_middle = [&](const Spots& cells) {
    const auto [low, high] = std::ranges::minmax(cells, {}, lane);
    return lane(low) + lane(high);
  };
  Spots path;
  for (std::int64_t time = 0; time < ship.shape->period(); ++time)
    std::ranges::copy(ship.cells(time), std::back_inserter(path));
  return std::abs(twice_middle(path) - twice_middle(others)) / 2;
}

}  // namespace

// Adds pieces to one stem, all at one generation. Each must be within reach of what is there already, yet
// need not be disturbed until the rest have come: three may give birth where no two do.
class Enumeration::Joiner {
 public:
  using Found = std::function<void(const std::vector<Body>&, std::int64_t joined, const Spots& form)>;

  /// Finds the collisions that have from `sizes.least` to `sizes.most` pieces.
  Joiner(const Enumeration& all, const Stem& stem, Between sizes, SmallWorld& world, Found found)
      : all_(all),
        world_(world),
        airspace_(world.shapes()),
        found_(std::move(found)),
        sizes_(sizes),
        old_(stem.bodies.size()),
        bodies_(stem.bodies),
        left_(all.pieces_.counts()),
        frames_{cells_at(stem.bodies, 0)},
        memory_(world.budget()),
        seen_(world.budget()) {
    for (const Body& body : bodies_) --left_[heading_of(body).kind];
  }

  /// Those at the end of the window include the pieces that had to be held back.
  void join_between(std::int64_t first, std::int64_t last, const Window& window) {
    follow_to(last);
    add_piece(first, last);
    if (last < window.last) return;
    for (const Object& part : window.ash) {
      for (std::int64_t time = std::max(window.settled, window.first); time <= last; ++time)
        add_late_piece(part, time, window);
    }
  }

  /// The stem must be empty. What is found need not meet at all.
  void find_clusters() {
    must_meet_ = false;
    add_piece(0, 0);
  }

  /// The stem must be empty.
  void join_cluster(const std::vector<Body>& cluster) {
    bodies_ = cluster;
    for (const Body& body : bodies_) --left_[heading_of(body).kind];
    add_piece(0, 0);
  }

 private:
  void follow_to(std::int64_t time) {
    while (std::ssize(frames_) <= time) {
      world_.budget().check();
      frames_.push_back(world_.shapes().stepped(frames_.back()));
      memory_.add(sizeof(Spot) * frames_.back().capacity());
    }
  }

  std::span<const Body> newcomers() const { return std::span(bodies_).subspan(old_); }

  void add_piece(std::int64_t first, std::int64_t last) {
    const Spots with_newcomers = cells_at(newcomers(), first, frames_[first]);
    FlatMap<std::uint64_t, std::int64_t> tried(world_.budget());
    for (const Heading& heading : all_.pieces_.headings()) {
      for (std::int64_t phase = 0; left_[heading.kind] > 0 && phase < heading.period(); ++phase) {
        if (bodies_.empty()) consider({&heading, 0, 0, phase}, 0);
        tried.clear();
        for (std::int64_t time = first; time <= last; ++time)
          try_places({&heading, 0, 0, phase}, time, time == first ? with_newcomers : frames_[time], tried);
      }
    }
  }

  // `tried` has, for each place, one more than the last time at which a body there arrived undisturbed.
  void try_places(const Body& at_origin, std::int64_t time, const Spots& scene,
                  FlatMap<std::uint64_t, std::int64_t>& tried) {
    constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();
    world_.budget().check();
    const Body::Placed placed = at_origin.at(time);
    for (const Spot cell : scene) {
      for (const Spot near : heading_of(at_origin).halos[placed.phase]) {
        const Spot place = cell - near - spot_at(placed.x, placed.y);
        std::int64_t& known = tried[place];
        if (known > time) continue;
        const Body body{at_origin.shape, x_of(place), y_of(place), at_origin.phase};
        known = arrives(body, known - 1, time) ? time + 1 : kNever;
        if (known != kNever) consider(body, time);
      }
    }
  }

  // Whether it flies undisturbed until `time`. It is known to do so until `since`, unless that is negative.
  bool arrives(const Body& body, std::int64_t since, std::int64_t time) {
    for (std::int64_t earlier = time - 1; earlier >= std::max<std::int64_t>(since, 0); --earlier) {
      if (airspace_.is_disturbed(body, earlier, newcomers(), frames_[earlier])) return false;
    }
    return since >= 0 || !airspace_.past_clash(body, bodies_);
  }

  void add_late_piece(const Object& part, std::int64_t time, const Window& window) {
    const Spots cells = part.at(time - window.settled);
    const Spot shift = part.travel * ((window.last + 1 - window.settled) / part.period());
    for (const Heading& heading : all_.pieces_.headings()) {
      for (std::int64_t phase = 0; left_[heading.kind] > 0 && phase < heading.period(); ++phase) {
        world_.budget().check();
        const Body::Placed placed = Body{&heading, 0, 0, phase}.at(time);
        for (const Spot place : places_near(cells, heading.halos[placed.phase])) {
          const Body body{&heading, x_of(place) - placed.x, y_of(place) - placed.y, phase};
          if (airspace_.is_disturbed(body, time, {}, cells)) hold_back(body, time, shift, window);
        }
      }
    }
  }

  // If the ash itself is in the way, waiting does not help. `shift` is how far what it hits goes in a period.
  void hold_back(const Body& body, std::int64_t time, Spot shift, const Window& window) {
    const std::int64_t period = window.last + 1 - window.settled;
    for (std::int64_t laps = 0; laps * period <= kLongestWait; ++laps) {
      const std::int64_t arrival = time + laps * period;
      const Body later = held_back(body, time, laps * period, shift * laps);
      if (laps > 1 && airspace_.past_clash(later, bodies_)) continue;  // which is quick to see
      follow_to(arrival);
      if (!arrives(later, window.settled, arrival)) return;
      if (!arrives(later, -1, window.settled)) continue;
      if (laps > 0) consider(later, arrival);
      return;
    }
  }

  bool joins(const Body& body, std::int64_t time) {
    if (!airspace_.is_disturbed(body, time, newcomers(), frames_[time])) return false;
    if (all_.lanes_ == Between() || heading_of(body).is_target) return true;
    Spots others;
    std::ranges::set_difference(cells_at(newcomers(), time, frames_[time]), body.cells(time),
                                std::back_inserter(others));
    return all_.lanes_.holds(lanes_between(body, others));
  }

  void consider(const Body& body, std::int64_t time) {
    bodies_.push_back(body);
    --left_[heading_of(body).kind];
    const bool is_found = sizes_.holds(bodies_.size()) &&
                          (!must_meet_ || std::ranges::all_of(newcomers(), [&](const Body& each) {
                            return joins(each, time);
                          }));
    const bool goes_on =
        bodies_.size() < sizes_.most && (bodies_.size() < 2 || !all_.timings_ || all_.timings_->holds(0));
    if (is_found || goes_on) {
      const std::int64_t apart = time_apart(bodies_, airspace_);
      const Spots form = all_.pieces_.standard_form(bodies_, apart);
      if (!std::exchange(seen_[hash_of_form(form, time - apart)], true)) {
        if (is_found) found_(bodies_, time, form);
        if (goes_on) add_piece(time, time);
      }
    }
    ++left_[heading_of(body).kind];
    bodies_.pop_back();
  }

  const Enumeration& all_;
  SmallWorld& world_;
  Airspace airspace_;
  Found found_;
  Between sizes_;
  bool must_meet_ = true;
  std::size_t old_;  // the bodies of the stem come first
  std::vector<Body> bodies_;
  std::vector<std::size_t> left_;  // by kind
  std::vector<Spots> frames_;      // the stem's true cells, from time 0
  Reservation memory_;
  FlatMap<std::uint64_t, bool> seen_;
};

Enumeration::Enumeration(const CollisionPlan& plan, SmallWorld& world)
    : pieces_(plan, world), lanes_(plan.lanes), timings_(plan.timings), stems_(1), memory_(world.budget()) {
  if (timings_ && timings_->most > kMostTiming)
    throw InputError("timings need an end, which may be up to " + with_commas(kMostTiming));
  if (timings_ && pieces_.size() == 2)
    throw InputError("timings are those of a third piece or more; two meet in every timing that there is");
  if (!timings_ && pieces_.size() > kMostPiecesUntimed)
    throw InputError("over " + std::to_string(kMostPiecesUntimed) +
                     " pieces collide in too many ways: give timings");
  list_stems(world);
  if (pieces_.size() == 2) return;
  if (!timings_ || timings_->holds(0)) list_clusters(world);
  bands_ = timings_
               ? std::min<std::uint64_t>((timings_->most - timings_->least) / kNarrowestBand + 1, kMostBands)
               : kMostBands;
}

void Enumeration::list_stems(SmallWorld& world) {
  // Two pieces have no stem to divide the work by, so their collisions are themselves listed, a unit to each.
  const Between sizes{2, std::max<std::size_t>(pieces_.size() - 1, 2)};
  const auto add = [&](const std::vector<Body>& bodies, std::int64_t joined, const Spots& /*form*/) {
    memory_.add(sizeof(Stem) + (bodies.size() + 1) * sizeof(Body));
    stems_.push_back({bodies, joined});
  };
  for (std::size_t next = 0; next < stems_.size();) {
    const Stem& stem = stems_[next++];
    if (stem.bodies.size() == sizes.most) continue;
    const Window times = window(stem, world);
    if (times.first <= times.last)
      Joiner(*this, stem, sizes, world, add).join_between(times.first, times.last, times);
  }
  if (pieces_.size() == 2) stems_.pop_front();
}

void Enumeration::list_clusters(SmallWorld& world) {
  const Airspace airspace(world.shapes());
  const auto add = [&](const std::vector<Body>& bodies, std::int64_t /*joined*/, const Spots& /*form*/) {
    memory_.add(4 * sizeof(Stem) + bodies.size() * sizeof(Body));
    cluster_numbers_.emplace(hash_at_start(bodies, pieces_, airspace), clusters_.size());
    clusters_.push_back(bodies);
  };
  // Three pieces have too few clusters to share out evenly, so those collisions are themselves listed.
  const std::size_t size = std::max<std::size_t>(pieces_.size() - 1, 3);
  Joiner joiner(*this, {}, {size, size}, world, add);
  pieces_.size() == 3 ? joiner.join_cluster({}) : joiner.find_clusters();
}

std::string Enumeration::name() const {
  return pieces_.name() + (lanes_ == Between() ? "" : ", lanes " + lanes_.name()) +
         (timings_ ? ", timings " + timings_->name() : "");
}

Enumeration::Window Enumeration::window(const Stem& stem, SmallWorld& world) const {
  if (stem.bodies.empty()) return {};
  if (timings_) {
    return {stem.joined + std::max<std::int64_t>(timings_->least, 1),
            stem.joined + static_cast<std::int64_t>(timings_->most)};
  }
  // Tiles decide it whatever engine was asked for, so that no engine changes the result.
  Settler settler(world.program(), world.budget());
  settler.start(cells_at(stem.bodies, 0));
  const std::uint64_t horizon = stem.joined + 2 * kLongestFollowed;
  Window times{stem.joined + 1, stem.joined + kBriefWindow, true};
  if (settler.run({horizon, ~std::uint64_t{0}, kLargestFollowed}) != Settler::Stop::kSettled) return times;
  const auto found_at = static_cast<std::int64_t>(settler.settled_by());
  times.settled = static_cast<std::int64_t>(settler.lifespan());
  if (times.settled > stem.joined + kLongestFollowed) return times;
  std::int64_t period = 1;
  for (const Group<std::int64_t>& group : settler.ash().groups())
    period = std::min(std::lcm(period, group.shape->period()), kLongestFollowed + 1);
  times.last = times.settled + period - 1;
  times.is_cut_short = period > kLongestFollowed;
  if (times.is_cut_short) return times;
  for (const Group<std::int64_t>& group : settler.ash().groups()) {
    Object& part = times.ash.emplace_back(Object{{}, group.shape->travel});
    part.phases.reserve(group.shape->phases.size());
    for (std::int64_t phase = 0; phase < group.shape->period(); ++phase)
      part.phases.push_back(Body{group.shape, group.x, group.y}.cells(times.settled - found_at + phase));
  }
  return times;
}

// A collision can be reached from several clusters, and belongs to the first of them.
void Enumeration::visit_cluster(std::size_t number, SmallWorld& world, const Visitor& visitor) const {
  Airspace airspace(world.shapes());
  const std::vector<Body>& cluster = clusters_[number];
  if (cluster.size() == pieces_.size())
    return visitor(pieces_.standard_form(cluster, time_apart(cluster, airspace)));
  const auto found = [&](const std::vector<Body>& bodies, std::int64_t /*joined*/, const Spots& form) {
    for (std::size_t i = 0; i + 1 < bodies.size(); ++i) {
      std::vector<Body> rest = bodies;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      const auto other = cluster_numbers_.find(hash_at_start(rest, pieces_, airspace));
      if (other != cluster_numbers_.end() && other->second < number && !airspace.past_clash(bodies[i], rest))
        return;
    }
    visitor(form);
  };
  Joiner(*this, {}, {pieces_.size(), pieces_.size()}, world, found).join_cluster(cluster);
}

std::optional<Enumeration::LeftOut> Enumeration::visit(std::uint64_t unit, SmallWorld& world,
                                                       const Visitor& visitor) const {
  if (unit >= stems_.size() * bands_) {
    visit_cluster(unit - stems_.size() * bands_, world, visitor);
    return std::nullopt;
  }
  const Stem& stem = stems_[unit / bands_];
  if (stem.bodies.empty()) return std::nullopt;
  const auto own_form = [&] {
    return pieces_.standard_form(stem.bodies, time_apart(stem.bodies, Airspace(world.shapes())));
  };
  if (stem.bodies.size() == pieces_.size()) {
    visitor(own_form());
    return std::nullopt;
  }
  const Window times = window(stem, world);
  const std::int64_t width =
      std::max(kNarrowestBand, (times.last - times.first) / static_cast<std::int64_t>(bands_) + 1);
  const std::int64_t start = times.first + static_cast<std::int64_t>(unit % bands_) * width;
  const auto found = [&](const std::vector<Body>& /*bodies*/, std::int64_t /*joined*/, const Spots& form) {
    visitor(form);
  };
  if (start <= times.last) {
    Joiner(*this, stem, {pieces_.size(), pieces_.size()}, world, found)
        .join_between(start, std::min(times.last, start + width - 1), times);
  }
  if (unit % bands_ != 0 || (!times.is_cut_short && !drifts_apart(times.ash))) return std::nullopt;
  return LeftOut{own_form(), times.is_cut_short};
}

CollisionPlan with_target_as_ship(CollisionPlan plan, SmallWorld& world) {
  if (!plan.target) return plan;
  const Pieces apart(plan, world);
  if (apart.headings().front().travel == 0) return plan;
  CollisionPlan alike = plan;
  alike.ships.push_back(*plan.target);
  alike.target.reset();
  const Pieces together(alike, world);
  // In a rule that is not isotropic, a ship may have directions that the target lacks.
  const auto directions = [](const Pieces& pieces, std::size_t kind) {
    return std::ranges::count(pieces.headings(), kind, &Heading::kind);
  };
  for (std::size_t kind = 0;
       together.counts().size() < apart.counts().size() && kind < together.counts().size(); ++kind) {
    if (together.counts()[kind] > apart.counts()[kind + 1] &&
        directions(together, kind) == directions(apart, 0))
      return alike;
  }
  return plan;
}

}  // namespace hashlife::collisions
