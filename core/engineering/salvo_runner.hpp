#pragma once

#include "collisions/sieve.hpp"
#include "engineering/flyer.hpp"
#include "hashlife/salvo.hpp"
#include "hashlife/settle.hpp"
#include "objects/settler.hpp"

namespace hashlife::engineering {

/// Fires ships at targets, one at a time or a whole recipe. It is for one thread. A target is an object that
/// stays in place, whose first phase is at an even generation.
class SalvoRunner {
 public:
  /// Throws `InputError` unless `target` is a still life or has period 2, and `ship` is a spaceship.
  SalvoRunner(const Universe& universe, const Rule& rule, const Spots& target, const Spots& ship);

  SmallWorld& world() { return world_; }
  const Object& target() const { return target_; }
  std::int64_t lane_of(Spot cell) const { return y_of(cell) - (is_diagonal_ ? x_of(cell) : 0); }
  /// The least and the most lane on which a ship may touch it.
  std::pair<std::int64_t, std::int64_t> lanes_near(const Object& target) const;
  /// True if the shot is near enough to touch it, and they are then seen to settle within the limits.
  bool fire(const Object& target, Shot shot, const Settler::Limits& limits);

  // These tell what came of the last shot.
  Spots ash() const { return settler_.ash_at(settler_.settled_by()); }
  /// What stays in place; none if its period is above 2.
  std::optional<Object> remains() const;
  /// The same at any period, with each group in the phase whose cells come first.
  Spots least_phase_left() const;
  std::size_t ships_out() const;
  std::vector<Course> courses() { return courses_of(settler_.ash().groups(), settler_.shapes(), 0); }
  /// True if the one ship there is goes on along the lane of the shot.
  bool has_passed(Shot shot);
  collisions::Counts census();

  /// Throws like `run_salvo`.
  Finding run(const ShipRecipe& recipe, Shot channel, std::uint64_t most_lifespan);

 private:
  struct Schedule {
    std::vector<std::int64_t> timings;
    std::int64_t end = 0;  // by which it has settled
    Object remains;
    std::size_t ships_out = 0;
    bool settles = true;  // after the last ship too
  };

  /// How far towards the oncoming ships.
  std::int64_t depth_of(Spot cell) const { return x_of(cell) + (is_diagonal_ ? y_of(cell) : 0); }
  std::int64_t timing_behind(std::int64_t depth, Shot shot) const;
  std::int64_t timing_outside(const Object& target, Shot shot, std::int64_t margin) const;
  Spots ship_at(std::int64_t lane, std::int64_t timing) const;
  bool settles(const Spots& target, const Spots& ship, const Settler::Limits& limits);
  Schedule schedule(const std::vector<Shot>& shots, std::int64_t margin, std::uint64_t most_lifespan);
  Spots with_ships(const std::vector<Shot>& shots, const std::vector<std::int64_t>& timings) const;
  Finding finding_of(const ShipRecipe& recipe, const Spots& cells, const std::optional<Settled>& end);

  SmallWorld world_;
  Settler settler_;
  collisions::Screen screen_;
  Flyer flyer_;
  Object target_;
  bool is_diagonal_;
  std::int64_t reach_;  // in lanes, or in depth: cells that are further apart do not affect the same cell
  Box ship_span_;       // of all its phases: depths from left to right, and lanes from top to bottom
};

}  // namespace hashlife::engineering
