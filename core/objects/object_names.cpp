#include "hashlife/object_names.hpp"

#include <charconv>
#include <map>
#include <mutex>
#include <set>

#include "formats/wechsler.hpp"
#include "hashlife/error.hpp"
#include "hashlife/period.hpp"
#include "hashlife/universe.hpp"
#include "objects/settler.hpp"

namespace hashlife {
namespace {

// 0 for a code that gives none.
std::size_t period_in_code(std::string_view apgcode) {
  std::size_t period = 0;
  if (apgcode.starts_with("xp") || apgcode.starts_with("xq"))
    std::from_chars(apgcode.data() + 2, apgcode.data() + apgcode.size(), period);
  return apgcode.starts_with("xs") ? 1 : period;
}

std::string_view body_of_code(std::string_view apgcode) { return apgcode.substr(apgcode.find('_') + 1); }

// The entries of Life's table that a periodic object of Life makes use of, empty space among them.
std::vector<unsigned> blocks_met_in_life(std::string_view apgcode) {
  const Rule life;
  std::set<unsigned> met{0};
  Spots cells = wechsler_cells(body_of_code(apgcode));
  for (std::size_t time = period_in_code(apgcode); time > 0; --time) {
    std::map<Spot, unsigned> blocks;
    for (const Spot cell : std::exchange(cells, {})) {
      for (int bit = 0; bit < 9; ++bit) blocks[cell + spot_at(bit % 3 - 1, bit / 3 - 1)] |= 1U << bit;
    }
    for (const auto& [place, block] : blocks) {
      met.insert(block);
      if (life.table()[block]) cells.push_back(place);
    }
  }
  return {met.begin(), met.end()};
}

// There are a few hundred named objects, so all that are asked for are kept.
const std::vector<unsigned>& kept_blocks_met(std::string_view apgcode) {
  static std::mutex mutex;
  static std::map<std::string, std::vector<unsigned>, std::less<>> known;
  const std::lock_guard lock(mutex);
  const auto found = known.find(apgcode);
  return found != known.end() ? found->second
                              : known.emplace(apgcode, blocks_met_in_life(apgcode)).first->second;
}

bool behaves_as_in_life(std::string_view apgcode, const Rule& rule) {
  const Rule life;
  if (rule.acts_like(life)) return true;
  if (period_in_code(apgcode) == 0 || RuleModel::of(rule).is_hexagonal || rule.is_triangular()) return false;
  if (rule.is_wide()) return apgcode.starts_with("xs");
  return std::ranges::all_of(kept_blocks_met(apgcode), [&](unsigned block) {
    Rule::Block states{};
    for (unsigned i = 0; i < 9; ++i) states[i] = (block >> (8 - i)) % 2;
    const unsigned next = life.table()[block] ? 1 : 0;
    return rule.next(states, 0) == next && rule.next(states, 1) == next;
  });
}

}  // namespace

std::string name_in_rule(std::string_view apgcode, const Rule& rule) {
  const std::string name = common_name(apgcode);
  return !name.empty() && behaves_as_in_life(apgcode, rule.base()) ? name : "";
}

std::string speed_name(const Point& displacement, const BigInt& period) {
  const BigInt major = std::max(displacement.x.abs(), displacement.y.abs());
  const BigInt minor = std::min(displacement.x.abs(), displacement.y.abs());
  if (major.is_zero()) return "";
  const BigInt common = gcd(gcd(major, minor), period);
  const std::string per = period == common ? "c" : "c/" + (period / common).to_string();
  const std::string cells = (major / common).to_string();
  if (!minor.is_zero() && minor != major) return "(" + cells + "," + (minor / common).to_string() + ")" + per;
  return (major == common ? "" : cells) + per + (minor.is_zero() ? " orthogonal" : " diagonal");
}

// It has a universe of its own, since a census outlives the one that made it.
Named<std::string> speeds_in(const std::vector<CensusEntry>& census, const Rule& rule) {
  constexpr std::size_t kLongestRun = 1 << 16;
  const Rule base = rule.base();
  const auto is_ship = [](const CensusEntry& entry) { return entry.apgcode.starts_with("xq"); };
  if (std::ranges::none_of(census, is_ship) || !Settler::objection(base).empty()) return {};
  const Universe universe({.threads = 1, .device = "cpu"});
  const Access access(universe);
  Shapes& shapes = Settler::of(access, base).shapes();
  Named<std::string> speeds;
  for (const CensusEntry& entry : census) {
    const std::size_t period = period_in_code(entry.apgcode);
    if (!is_ship(entry) || period == 0 || period > kLongestRun) continue;
    shapes.trim();
    const Shape* const ship =
        shapes.find_anywhere(layered_cells(body_of_code(entry.apgcode), base.states()), period);
    if (ship != nullptr && ship->travel != 0)
      speeds.emplace_back(entry.apgcode, speed_name(point_of(ship->travel), ship->period()));
  }
  return speeds;
}

}  // namespace hashlife
