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

  void join_between(std::int64_t first, std::int64_t last) {
    while (std::ssize(frames_) <= last) {
      world_.budget().check();
      frames_.push_back(world_.shapes().stepped(frames_.back()));
      memory_.add(sizeof(Spot) * frames_.back().capacity());
    }
    add_piece(first, last);
  }

 private:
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
    const bool is_found =
        sizes_.holds(bodies_.size()) &&
        std::ranges::all_of(newcomers(), [&](const Body& each) { return joins(each, time); });
    const bool goes_on =
        bodies_.size() < sizes_.most && (bodies_.size() < 2 || !all_.timings_ || all_.timings_->holds(0));
    if (is_found || goes_on) {
      const std::int64_t apart = time_apart(bodies_, airspace_);
      const Spots form = all_.pieces_.standard_form(bodies_, apart);
      std::uint64_t hash = time - apart;
      for (const Spot cell : form) hash = mix(hash, cell) + cell;
      if (!std::exchange(seen_[hash | 1], true)) {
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
  if (pieces_.size() > 2) {
    bands_ = timings_ ? std::min<std::uint64_t>((timings_->most - timings_->least) / kNarrowestBand + 1,
                                                kMostBands)
                      : kMostBands;
  }
  // Two pieces have no stem to divide the work by, so their collisions are themselves listed, a unit to each.
  const Between sizes{2, std::max<std::size_t>(pieces_.size() - 1, 2)};
  const auto add = [&](const std::vector<Body>& bodies, std::int64_t joined, const Spots& /*form*/) {
    memory_.add(sizeof(Stem) + (bodies.size() + 1) * sizeof(Body));
    stems_.push_back({bodies, joined});
  };
  for (std::size_t next = 0; next < stems_.size();) {
    const Stem& stem = stems_[next++];
    if (stem.bodies.size() == sizes.most) continue;
    const auto [first, last] = window(stem, world);
    if (first <= last) Joiner(*this, stem, sizes, world, add).join_between(first, last);
  }
  if (pieces_.size() == 2) stems_.pop_front();
}

std::string Enumeration::name() const {
  return pieces_.name() + (lanes_ == Between() ? "" : ", lanes " + lanes_.name()) +
         (timings_ ? ", timings " + timings_->name() : "");
}

// The first and last times at which more pieces join it.
std::pair<std::int64_t, std::int64_t> Enumeration::window(const Stem& stem, SmallWorld& world) const {
  if (stem.bodies.empty()) return {0, 0};
  if (timings_)
    return {stem.joined + std::max<std::int64_t>(timings_->least, 1), stem.joined + timings_->most};
  // Tiles decide it whatever engine was asked for, so that no engine changes the result.
  Settler settler(world.program(), world.budget());
  settler.start(cells_at(stem.bodies, 0));
  const std::uint64_t horizon = stem.joined + 2 * kLongestFollowed;
  const bool settles = settler.run({horizon, ~std::uint64_t{0}, kLargestFollowed}) == Settler::Stop::kSettled;
  const auto lifespan = settles ? static_cast<std::int64_t>(settler.lifespan()) : 0;
  if (!settles || lifespan > stem.joined + kLongestFollowed)
    return {stem.joined + 1, stem.joined + kBriefWindow};
  std::int64_t period = 1;
  for (const Group<std::int64_t>& group : settler.ash().groups())
    period = std::min(std::lcm(period, group.shape->period()), kLongestFollowed);
  return {stem.joined + 1, lifespan + period - 1};
}

void Enumeration::visit(std::uint64_t unit, SmallWorld& world, const Visitor& visitor) const {
  const Stem& stem = stems_[unit / bands_];
  if (stem.bodies.size() == pieces_.size())
    return visitor(pieces_.standard_form(stem.bodies, time_apart(stem.bodies, Airspace(world.shapes()))));
  const auto [first, last] = window(stem, world);
  const std::int64_t width = std::max(kNarrowestBand, (last - first) / static_cast<std::int64_t>(bands_) + 1);
  const std::int64_t start = first + static_cast<std::int64_t>(unit % bands_) * width;
  if (start > last) return;
  const auto found = [&](const std::vector<Body>& /*bodies*/, std::int64_t /*joined*/, const Spots& form) {
    visitor(form);
  };
  Joiner(*this, stem, {pieces_.size(), pieces_.size()}, world, found)
      .join_between(start, std::min(last, start + width - 1));
}

}  // namespace hashlife::collisions
