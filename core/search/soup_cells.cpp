#include "search/soup_cells.hpp"

#include <bit>
#include "base/digests.hpp"
#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/soup.hpp"
#include "rule/model.hpp"

namespace hashlife {
namespace {

// `moves` are applied in turn, each adding the image of all the cells so far:
//   x, y  mirror that coordinate     d  mirrors in the diagonal     h  half turn     q  quarter turn
// A coordinate c is mirrored to -c, or to -c - 1 if the centre lies between cells on that axis.
struct SoupSymmetry {
  std::string_view name;
  std::string_view moves;
  int between_x;
  int between_y;
  int width = 16;
};

constexpr std::array<SoupSymmetry, 20> kSoupSymmetries{{
    {"C1", "", 0, 0},       {"C2_1", "h", 0, 0},    {"C2_2", "h", 0, 1},      {"C2_4", "h", 1, 1},
    {"C4_1", "hq", 0, 0},   {"C4_4", "hq", 1, 1},   {"D2_+1", "y", 0, 0},     {"D2_+2", "y", 0, 1},
    {"D2_x", "d", 0, 0},    {"D4_+1", "xy", 0, 0},  {"D4_+2", "xy", 1, 0},    {"D4_+4", "xy", 1, 1},
    {"D4_x1", "dh", 0, 0},  {"D4_x4", "dh", 1, 1},  {"D8_1", "dxy", 0, 0},    {"D8_4", "dxy", 1, 1},
    {"8x32", "", 0, 0, 32}, {"4x64", "", 0, 0, 64}, {"2x128", "", 0, 0, 128}, {"1x256", "", 0, 0, 256},
}};
constexpr std::size_t kMostInflations = 4;

std::vector<std::string> soup_names(bool square) {
  std::vector<std::string> names;
  for (const SoupSymmetry& symmetry : kSoupSymmetries) {
    if ((symmetry.width == 16) == square) names.emplace_back(symmetry.name);
  }
  return names;
}

Spots inflated(const Spots& cells) {
  Spots larger;
  for (const Spot cell : cells) {
    for (int i = 0; i < 4; ++i) larger.push_back(spot_at(2 * x_of(cell) + i % 2, 2 * y_of(cell) + i / 2, 1));
  }
  std::ranges::sort(larger);
  return larger;
}

std::size_t inflations_of(std::string_view name) {
  return std::min({name.find_first_not_of('i'), name.size(), kMostInflations});
}

const SoupSymmetry& symmetry_named(std::string_view name) {
  const auto found =
      std::ranges::find(kSoupSymmetries, name.substr(inflations_of(name)), &SoupSymmetry::name);
  if (found != kSoupSymmetries.end()) return *found;
  std::string names;
  for (const SoupSymmetry& known : kSoupSymmetries) names.append(" ").append(known.name);
  throw InputError("no symmetry " + in_quotes(name) + "; there are:" + names +
                   ", each with up to four i in front");
}

Spot image_of(Spot cell, char move, const SoupSymmetry& symmetry) {
  const std::int64_t x = x_of(cell);
  const std::int64_t y = y_of(cell);
  switch (move) {
    case 'x': return spot_at(-x - symmetry.between_x, y, 1);
    case 'y': return spot_at(x, -y - symmetry.between_y, 1);
    case 'd': return spot_at(y, x, 1);
    case 'h': return spot_at(-x - symmetry.between_x, -y - symmetry.between_y, 1);
    default: return spot_at(y, -x - symmetry.between_y, 1);
  }
}

bool keeps(const RuleModel& rule, const SoupSymmetry& symmetry) {
  const int diagonal = rule.is_hexagonal ? -1 : 1;
  return std::ranges::all_of(symmetry.moves, [&](char move) {
    switch (move) {
      case 'x': return rule.is_unchanged_by({-1, 0, 0, 1});
      case 'y': return rule.is_unchanged_by({1, 0, 0, -1});
      case 'd': return rule.is_unchanged_by({0, diagonal, diagonal, 0});
      case 'h': return rule.is_unchanged_by({-1, 0, 0, -1});
      default: return rule.is_unchanged_by({0, 1, -1, 0});
    }
  });
}

Pattern soup_pattern(const Universe& universe, const SoupSearch& search, const std::string& id,
                     bool is_hexagonal) {
  return universe.from_cells(points_of(soup_cells(id, search.symmetry, is_hexagonal)), search.rule)
      .with_comments({"#C Soup " + id + ", symmetry " + search.symmetry});
}

}  // namespace

// On a square grid a soup and its mirror image have one fate, and on a hexagonal one they do not.
bool has_hexagonal_layout(std::string_view symmetry) {
  constexpr std::array<std::string_view, 5> kMirrored{"C2_1", "C2_4", "D2_x", "D4_x1", "D4_x4"};
  return std::ranges::count(kMirrored, symmetry_named(symmetry).name) > 0;
}

void check_rule_keeps(const Rule& rule, std::string_view symmetry) {
  const RuleModel& model = RuleModel::of(rule);
  if (keeps(model, symmetry_named(symmetry))) return;
  std::string names;
  for (const SoupSymmetry& known : kSoupSymmetries) {
    if (known.width == 16 && keeps(model, known)) names.append(" ").append(known.name);
  }
  throw InputError("the rule " + rule.name() + " lacks the symmetry " + std::string(symmetry) +
                   ", so such soups would not keep it; it has:" + names);
}

Spots soup_cells(std::string_view id, std::string_view symmetry_name, bool is_hexagonal) {
  const SoupSymmetry& symmetry = symmetry_named(symmetry_name);
  // A row of a C1 soup is a number of two bytes, whose least bit is leftmost.
  const int reversal = symmetry.name == "C1" ? 15 : 0;
  const auto digest = sha256(id);
  Spots cells;
  cells.reserve(256);
  for (int bit = 0; bit < 256; ++bit) {
    if ((digest[(bit ^ reversal) / 8] & 0x80 >> (bit ^ reversal) % 8) == 0) continue;
    const int x = bit & (symmetry.width - 1);
    const int y = bit >> std::countr_zero(static_cast<unsigned>(symmetry.width));
    // A diagonal mirror leaves room for half of the square. With two, the other half goes beside it.
    if (x >= y || !symmetry.moves.starts_with('d')) cells.push_back(spot_at(x, y, 1));
    if (x <= y && symmetry.moves == "dh") cells.push_back(image_of(spot_at(x, y, 1), 'q', symmetry));
  }
  for (const char move : symmetry.moves) {
    for (const Spot cell : Spots(cells)) cells.push_back(image_of(cell, move, symmetry));
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  }
  if (is_hexagonal && has_hexagonal_layout(symmetry_name)) {
    for (Spot& cell : cells) cell = spot_at(15 - x_of(cell), y_of(cell), 1);
    std::ranges::sort(cells);
  }
  for (std::size_t i = inflations_of(symmetry_name); i > 0; --i) cells = inflated(cells);
  return cells;
}

std::vector<std::string> soup_symmetries() { return soup_names(true); }

std::vector<std::string> soup_shapes() { return soup_names(false); }

Pattern make_soup(const Universe& universe, std::string_view id, std::string_view symmetry,
                  const Rule& rule) {
  const SoupSearch search{std::string(id), rule, std::string(symmetry)};
  search.check();
  check_rule_keeps(rule, symmetry);
  return soup_pattern(universe, search, search.seed, RuleModel::of(rule).is_hexagonal);
}

Pattern soup_of(const Universe& universe, const Census& census, std::uint64_t number) {
  const SoupSearch& search = census.search;
  const bool is_of_version_1 = census.of_version_1.contains(number);
  const bool is_old = is_of_version_1 || census.of_version_2.contains(number);
  const Pattern soup =
      soup_pattern(universe, search, search.id(number), !is_old && RuleModel::of(search.rule).is_hexagonal);
  return search.symmetry == "C1" && is_of_version_1 ? soup.oriented({.negate_x = true}).shifted({15, 0})
                                                    : soup;
}

}  // namespace hashlife
