#include "search/soup_cells.hpp"

#include <bit>
#include "base/digests.hpp"
#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/soup.hpp"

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

const SoupSymmetry& symmetry_named(std::string_view name, std::size_t inflations) {
  const auto* found = std::ranges::find(kSoupSymmetries, name.substr(inflations), &SoupSymmetry::name);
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

}  // namespace

Spots soup_cells(std::string_view id, std::string_view symmetry_name) {
  const std::size_t inflations =
      std::min({symmetry_name.find_first_not_of('i'), symmetry_name.size(), kMostInflations});
  const SoupSymmetry& symmetry = symmetry_named(symmetry_name, inflations);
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
  for (std::size_t i = 0; i < inflations; ++i) cells = inflated(cells);
  return cells;
}

std::vector<std::string> soup_symmetries() { return soup_names(true); }

std::vector<std::string> soup_shapes() { return soup_names(false); }

Pattern make_soup(const Universe& universe, std::string_view id, std::string_view symmetry,
                  const Rule& rule) {
  SoupSearch{std::string(id), rule, std::string(symmetry)}.check();
  return universe.from_cells(points_of(soup_cells(id, symmetry)), rule)
      .with_comments({"#C Soup " + std::string(id) + ", symmetry " + std::string(symmetry)});
}

Pattern soup_of(const Universe& universe, const Census& census, std::uint64_t number) {
  const SoupSearch& search = census.search;
  const Pattern soup = make_soup(universe, search.id(number), search.symmetry, search.rule);
  const bool is_mirrored = search.symmetry == "C1" && census.of_version_1.contains(number);
  return is_mirrored ? soup.oriented({.negate_x = true}).shifted({15, 0}) : soup;
}

}  // namespace hashlife
