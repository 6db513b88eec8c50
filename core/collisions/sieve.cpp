#include "collisions/sieve.hpp"

#include <set>

#include "base/text.hpp"
#include "collisions/flight.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::array<std::string_view, 4> kTargetFates{"any", "stays", "moves", "gone"};

}  // namespace

Between Between::parse(std::string_view text) {
  const auto end_of = [](std::string_view part, std::uint64_t otherwise) {
    return part.empty() ? otherwise : std::min<BigInt>(parse_count(part), kNoEnd).low_bits();
  };
  const std::size_t dots = text.find("..");
  const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  const Between range{end_of(text.substr(0, dots), 0), end_of(last, kNoEnd)};
  if (text.empty() || range.least > range.most)
    throw InputError("the range " + in_quotes(text) + " is empty");
  return range;
}

std::string Between::name() const {
  return std::to_string(least) + ".." + (most == kNoEnd ? "" : std::to_string(most));
}

Sieve::Target Sieve::target_named(std::string_view name) {
  const auto found = std::ranges::find(kTargetFates, name);
  if (found == kTargetFates.end())
    throw InputError("the fate of a target is any, stays, moves or gone, not " + in_quotes(name));
  return static_cast<Target>(found - kTargetFates.begin());
}

namespace collisions {
namespace {

// Rows of a census that hold no cells, such as linear growth.
bool is_only_label(std::string_view code) {
  constexpr std::array kStarts{"yl", "zz_", "ov_", "methuselah_", "messless_", "megasized_", "PATHOLOGICAL"};
  return std::ranges::any_of(kStarts, [&](const char* start) { return code.starts_with(start); });
}

bool holds_all(const Counts& census, const Counts& part) {
  return std::ranges::all_of(part, [&](const auto& entry) {
    const auto found = census.find(entry.first);
    return found != census.end() && found->second >= entry.second;
  });
}

}  // namespace

std::string name_of(const Sieve& sieve) {
  std::string name;
  for (const std::string& text : std::multiset(sieve.wanted.begin(), sieve.wanted.end()))
    name += ", want " + text;
  if (sieve.clean) name += ", clean";
  if (sieve.target != Sieve::Target::kAny)
    name.append(", target ").append(kTargetFates[static_cast<int>(sieve.target)]);
  if (sieve.ships_out != Between()) name += ", ships out " + sieve.ships_out.name();
  if (sieve.lifespan != Between()) name += ", lifespan " + sieve.lifespan.name();
  return name;
}

Screen::Screen(Sieve sieve, SmallWorld& world) : sieve_(std::move(sieve)), world_(world) {
  for (const std::string& text : sieve_.wanted) {
    try {
      want(text);
    } catch (const InputError& cause) {
      throw InputError("cannot look for " + in_quotes(text) + " among the products: " + cause.what());
    }
  }
}

void Screen::want(const std::string& text) {
  constexpr std::size_t kLongestWanted = 4096;
  wants_label_ = wants_label_ || (is_only_label(text) && !text.starts_with("ov_"));
  if (is_only_label(text)) return void(++wanted_[text]);
  const Shape* const shape = world_.shapes().find_anywhere(world_.read(text), kLongestWanted);
  if (shape == nullptr)
    throw InputError("it is no still life, oscillator or spaceship in " + world_.rule().name());
  count_parts(*shape, wanted_);
  if (world_.shapes().parts(*shape).size() == 1) return;
  std::set<Spots> poses;
  for (const Spots& phase : shape->phases) {
    for (const Symmetry symmetry : world_.symmetries()) poses.insert(shape_of(phase, symmetry));
  }
  arrangements_.emplace_back(poses.begin(), poses.end());
}

void Screen::count_parts(const Shape& shape, Counts& counts) {
  for (const Shape::Part& part : world_.shapes().parts(shape))
    ++counts[world_.shapes().apgcodes()[part.code]];
}

const Shape& Screen::target_shape(const Spots& target) {
  return *world_.shapes().find_anywhere(target, CollisionPlan::kLongestPeriod);
}

bool Screen::may_pass(const Counts& census, const Spots& target) {
  if (!holds_all(census, wanted_)) return false;
  std::uint64_t ships = 0;
  for (const auto& [apgcode, count] : census)
    ships += apgcode.starts_with("xq") || apgcode.starts_with("ov_q") ? count : 0;
  if (!sieve_.ships_out.holds(ships)) return false;
  Counts asked = wanted_;
  if (sieve_.target == Sieve::Target::kStays || sieve_.target == Sieve::Target::kMoves)
    count_parts(target_shape(target), asked);
  const auto is_asked = [&](const auto& entry) {
    return entry.second == asked[entry.first] ||
           (sieve_.ships_out != Between() && entry.first.starts_with("xq"));
  };
  return holds_all(census, asked) && (!sieve_.clean || std::ranges::all_of(census, is_asked));
}

bool Screen::passes(const Finding& finding, const Spots& ash) const {
  using enum Sieve::Target;
  const Sieve::Target fate = !finding.move ? kGone : finding.move == Move({0, 0}) ? kStays : kMoves;
  if (sieve_.target != kAny && (!finding.lifespan || sieve_.target != fate)) return false;
  // One that never settles has outlived every limit.
  if (!sieve_.lifespan.holds(finding.lifespan.value_or(Between::kNoEnd))) return false;
  if (!finding.lifespan && (sieve_.clean || sieve_.ships_out != Between()) && finding.objects.empty())
    return false;
  return std::ranges::all_of(arrangements_, [&](const std::vector<Spots>& poses) {
    return std::ranges::any_of(
        poses, [&](const Spots& pose) { return nearest_copy(pose, ash, world_.rule().range()).has_value(); });
  });
}

Screen::Move Screen::move_of(const Spots& target, const Counts& census, const Spots& ash,
                             std::uint64_t lifespan) {
  const Shape& shape = target_shape(target);
  Counts parts;
  count_parts(shape, parts);
  if (!holds_all(census, parts)) return std::nullopt;
  const Body body{&shape, x_of(target[0]), y_of(target[0])};
  const auto length = [](const auto& move) { return move.first * move.first + move.second * move.second; };
  Move least;
  for (std::int64_t later = 0; later < shape.period(); ++later) {
    const std::optional<Spot> by = nearest_copy(body.cells(lifespan + later), ash, world_.rule().range());
    if (!by) continue;
    const std::pair move(x_of(*by), y_of(*by));
    if (!least || length(move) < length(*least)) least = move;
  }
  return least;
}

}  // namespace collisions
}  // namespace hashlife
