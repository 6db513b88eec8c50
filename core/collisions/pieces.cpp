#include "collisions/pieces.hpp"

#include "hashlife/error.hpp"

namespace hashlife::collisions {
namespace {

// A rule that is not isotropic may still have the same ship in directions that are no symmetry of it.
std::vector<Symmetry> directions_of(const SmallWorld& bench) {
  std::vector<Symmetry> all = bench.symmetries();
  for (const Orientation orientation : Orientation::all()) all.push_back(Symmetry::of(orientation));
  return all;
}

Spots least_phase(const Shape& shape, const std::vector<Symmetry>& symmetries) {
  Spots least = shape_of(shape.phases[0]);
  for (const Spots& phase : shape.phases) {
    for (const Symmetry symmetry : symmetries) least = std::min(least, shape_of(phase, symmetry));
  }
  return least;
}

}  // namespace

Pieces::Pieces(const CollisionPlan& plan, SmallWorld& bench)
    : symmetries_(bench.symmetries()), memory_(bench.budget()) {
  size_ = plan.gliders + plan.ships.size() + (plan.target ? 1 : 0);
  if (size_ < 2 || size_ > CollisionPlan::kMostPieces) {
    throw InputError("a collision takes from 2 to " + std::to_string(CollisionPlan::kMostPieces) +
                     " pieces, counting ships and the target, not " + std::to_string(size_));
  }
  const auto ship_of = [&](const Spots& cells, const std::string& what) {
    const Shape* const shape = bench.shapes().find_anywhere(cells, CollisionPlan::kLongestPeriod);
    if (shape == nullptr || shape->travel == 0) {
      throw InputError(what + " is no spaceship in " + bench.rule().name() + ", with a period up to " +
                       with_commas(CollisionPlan::kLongestPeriod));
    }
    return least_phase(*shape, symmetries_);
  };
  std::vector<Spots> ships;
  if (plan.gliders > 0) ships.assign(plan.gliders, ship_of(bench.read("bo$2bo$3o!"), "the glider"));
  for (const Pattern& ship : plan.ships) {
    const Spots cells = listed_cells(ship);
    ships.push_back(ship_of(cells, "the ship " + rle_of(cells).substr(0, 60)));
  }
  std::ranges::sort(ships);
  if (plan.target) add(listed_cells(*plan.target), true, "the target", bench);
  for (const Spots& ship : ships) add(ship, false, "a ship", bench);
}

void Pieces::add(const Spots& cells, bool is_target, const std::string& what, SmallWorld& bench) {
  const std::string kind = (is_target ? "target " : "ship ") + rle_of(cells);
  name_ += (name_.empty() ? "" : ", ") + kind;
  if (!kinds_.empty() && kinds_.back() == kind) return void(++counts_.back());
  kinds_.push_back(kind);
  counts_.push_back(1);
  const auto shape_for = [&](Symmetry symmetry) {
    return bench.shapes().find_anywhere(shape_of(cells, symmetry), CollisionPlan::kLongestPeriod);
  };
  const Shape* const given = shape_for({});
  if (given == nullptr) {
    throw InputError(what + " is not periodic in " + bench.rule().name() + ", with a period up to " +
                     with_commas(CollisionPlan::kLongestPeriod));
  }
  std::set<Spots> known;
  for (const Symmetry symmetry : is_target ? symmetries_ : directions_of(bench)) {
    const Shape* const shape = shape_for(symmetry);
    if (shape == nullptr || (shape->travel == 0) != (given->travel == 0) ||
        known.contains(shape_of(shape->phases[0])))
      continue;
    Heading& heading = headings_.emplace_back(Heading{*shape, kinds_.size() - 1, is_target, {}});
    for (const Spots& phase : shape->phases) {
      bench.budget().check();
      known.insert(shape_of(phase));
      heading.halos.push_back(halo_of(phase, 2 * bench.rule().range()));
      memory_.add(2 * sizeof(Spot) * heading.halos.back().capacity());
    }
    if (is_target && target_phases_.empty()) target_phases_ = known;
  }
}

Spots Pieces::standard_form(std::span<const Body> bodies, std::int64_t time) const {
  Spots cells;
  Spots target;
  for (const Body& body : bodies) {
    const bool is_target = heading_of(body).is_target;
    if (is_target) target = body.cells(time);
    for (const Spot cell : body.cells(time)) cells.push_back(place_of(cell) + (is_target ? kTargetState : 1));
  }
  std::ranges::sort(cells);
  Spots least;
  for (const Symmetry symmetry : symmetries_) {
    if (!target.empty() && !target_phases_.contains(shape_of(target, symmetry))) continue;
    Spots form = shape_of(cells, symmetry);
    if (least.empty() || form < least) least = std::move(form);
  }
  return least;
}

}  // namespace hashlife::collisions
