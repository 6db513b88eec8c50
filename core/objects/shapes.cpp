#include "objects/shapes.hpp"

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

std::unique_ptr<Shape> Shapes::periodic(const Spots& cells, std::size_t most_period) {
  // The period is sought first, so that the phases of a group that has none are not kept.
  Spots later = stepped(cells);
  std::size_t period = 1;
  std::size_t bytes = footprint_of(later);
  for (Spots saved; !shift_between(cells, later); ++period) {
    if (shift_between(saved, later)) return nullptr;  // it has become something else that repeats
    if (std::has_single_bit(period)) saved = later;
    if (period == most_period || later.empty() || later.size() > most_growth(cells.size())) return nullptr;
    budget_.check();
    alone_.tidy();
    alone_.step(1);
    later = alone_.cells();
    bytes += footprint_of(later);
  }
  remembered_.add(bytes);
  auto shape = std::make_unique<Shape>();
  shape->travel = place_of(later[0]);
  shape->phases.push_back(cells);
  while (shape->phases.size() < period) shape->phases.push_back(stepped(shape->phases.back()));
  std::ranges::transform(shape->phases, std::back_inserter(shape->boxes), Box::round);
  shape->box = shape->bounds();
  for (const Spots& phase : shape->phases) shape->most_cells = std::max(shape->most_cells, phase.size());
  return shape;
}

const Shape* Shapes::find(const Spots& cells, std::size_t most_period) {
  const auto [entry, is_new] = known_.try_emplace(cells);
  if (is_new) remembered_.add(footprint_of(cells));
  Known& known = entry->second;
  if (!known.shape && known.sought < most_period) known = {periodic(cells, most_period), most_period};
  return known.shape && known.shape->phases.size() <= most_period ? known.shape.get() : nullptr;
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
