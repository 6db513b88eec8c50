#include "objects/shapes.hpp"

#include <tuple>
#include "objects/separation.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostRememberedBytes = std::size_t{64} << 20;

// With its share of the containers round it.
std::size_t footprint_of(const Spots& cells) { return cells.size() * sizeof(Spot) + 128; }

}  // namespace

std::size_t Shapes::SpotsHash::operator()(const Spots& cells) const {
  std::uint64_t hash = 0;
  for (const Spot cell : cells) hash = std::rotl(hash, 23) * 0x9e3779b97f4a7c15 + cell;
  return mix(hash, hash);
}

Shapes::Shapes(const Program& program, Budget& budget)
    : rule_(program.rule), lattice_(rule_), alone_(program, budget), budget_(budget), remembered_(budget) {}

void Shapes::trim() {
  if (remembered_.bytes() < std::min(kMostRememberedBytes, budget_.limit() / 8)) return;
  known_.clear();
  codes_by_cells_.clear();
  remembered_ = Reservation(budget_);
}

Spots Shapes::stepped(const Spots& cells) {
  alone_.clear();
  alone_.toggle(cells);
  alone_.step(1);
  return alone_.cells();
}

// The period is sought first, so that the phases of a group that has none are not kept.
Shapes::Known Shapes::run_alone(const Spots& cells, std::size_t most) {
  Spots later = stepped(cells);
  Spots saved;
  std::size_t bytes = footprint_of(later);
  for (std::size_t time = 1, saved_at = 0;; ++time) {
    if (const std::optional<Spot> travel = shift_between(cells, later)) {
      remembered_.add(bytes);
      return {.shape = shape_with(cells, time, *travel), .generations = time, .is_decided = true};
    }
    if (const std::optional<Spot> travel = shift_between(saved, later)) {
      if (*travel == 0) return {.generations = time, .is_decided = true};
      const std::size_t period = time - saved_at;
      for (; saved_at % period != 0; ++saved_at) saved = stepped(saved);
      remembered_.add(footprint_of(saved));
      return {.ship = moved(std::move(saved), -*travel * static_cast<std::int64_t>(saved_at / period)),
              .generations = time,
              .is_decided = true};
    }
    if (later.empty() || later.size() > most_growth(cells.size()))
      return {.dies = later.empty(), .generations = time, .is_decided = true};
    if (time == most) return {.generations = time};
    if (std::has_single_bit(time)) std::tie(saved, saved_at) = std::pair(later, time);
    budget_.check();
    alone_.tidy();
    alone_.step(1);
    later = alone_.cells();
    bytes += footprint_of(later);
  }
}

std::unique_ptr<Shape> Shapes::shape_with(const Spots& cells, std::size_t period, Spot travel) {
  auto shape = std::make_unique<Shape>();
  shape->travel = travel;
  shape->phases.push_back(cells);
  while (shape->phases.size() < period) {
    budget_.check();
    shape->phases.push_back(stepped(shape->phases.back()));
  }
  std::ranges::transform(shape->phases, std::back_inserter(shape->boxes), Box::round);
  shape->box = shape->bounds();
  for (const Spots& phase : shape->phases) shape->most_cells = std::max(shape->most_cells, phase.size());
  return shape;
}

Shapes::Fate Shapes::fate(const Spots& cells, std::size_t generations) {
  const auto [entry, is_new] = known_.try_emplace(cells);
  if (is_new) remembered_.add(footprint_of(cells));
  Known& known = entry->second;
  if (!known.is_decided && known.generations < generations) known = run_alone(cells, generations);
  // What an earlier and longer run saw must not count, or results would depend on the order of the work.
  if (known.generations > generations) return {};
  return {known.shape.get(), known.ship.empty() ? nullptr : &known.ship, known.dies};
}

const Shape::Flock& Shapes::flock(const Shape& shape) {
  if (!shape.flock.empty()) return shape.flock;
  Shape::Flock flock;
  for (const Spots& ship : out_of_reach(shape, 2 * rule_.range(), budget_)) {
    const Shape* const own = find_anywhere(ship, shape.phases.size());
    if (own == nullptr) return shape.flock = {{&shape, 0}};
    flock.emplace_back(own, place_of(ship[0]));
  }
  remembered_.add(flock.size() * sizeof(flock[0]));
  return shape.flock = std::move(flock);
}

const std::vector<Shape::Part>& Shapes::parts(const Shape& shape) {
  if (!shape.parts.empty()) return shape.parts;
  std::vector<Shape::Part> parts;
  for (Object& object : separate(shape, rule_, budget_)) {
    Spots own = shape_of(object.phases[0]);
    remembered_.add(footprint_of(own));
    auto known = codes_by_cells_.find(own);
    if (known == codes_by_cells_.end())
      known = codes_by_cells_.emplace(std::move(own), code_of(object.apgcode(lattice_))).first;
    parts.push_back({known->second, std::move(object.phases[0]), object.period(), object.travel});
  }
  return shape.parts = std::move(parts);
}

std::uint32_t Shapes::code_of(const std::string& apgcode) {
  const auto [entry, is_new] = codes_.emplace(apgcode, apgcodes_.size());
  if (is_new) apgcodes_.push_back(apgcode);
  return entry->second;
}

}  // namespace hashlife
