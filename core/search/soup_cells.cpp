#include "search/soup_cells.hpp"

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
};

constexpr std::array<SoupSymmetry, 16> kSoupSymmetries{{
    {"C1", "", 0, 0},
    {"C2_1", "h", 0, 0},
    {"C2_2", "h", 0, 1},
    {"C2_4", "h", 1, 1},
    {"C4_1", "hq", 0, 0},
    {"C4_4", "hq", 1, 1},
    {"D2_+1", "y", 0, 0},
    {"D2_+2", "y", 0, 1},
    {"D2_x", "d", 0, 0},
    {"D4_+1", "xy", 0, 0},
    {"D4_+2", "xy", 1, 0},
    {"D4_+4", "xy", 1, 1},
    {"D4_x1", "dh", 0, 0},
    {"D4_x4", "dh", 1, 1},
    {"D8_1", "dxy", 0, 0},
    {"D8_4", "dxy", 1, 1},
}};

const SoupSymmetry& symmetry_named(std::string_view name) {
  const auto* found = std::ranges::find(kSoupSymmetries, name, &SoupSymmetry::name);
  if (found != kSoupSymmetries.end()) return *found;
  std::string names;
  for (const std::string& known : soup_symmetries()) names += " " + known;
  throw InputError("no symmetry " + in_quotes(name) + "; there are:" + names);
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
  const SoupSymmetry& symmetry = symmetry_named(symmetry_name);
  const auto digest = sha256(id);
  Spots cells;
  cells.reserve(256);
  for (int bit = 0; bit < 256; ++bit) {
    if ((digest[bit / 8] & 0x80 >> bit % 8) == 0) continue;
    const int x = bit % 16;
    const int y = bit / 16;
    // A diagonal mirror leaves room for half of the square. With two, the other half goes beside it.
    if (x >= y || !symmetry.moves.starts_with('d')) cells.push_back(spot_at(x, y, 1));
    if (x <= y && symmetry.moves == "dh") cells.push_back(image_of(spot_at(x, y, 1), 'q', symmetry));
  }
  for (const char move : symmetry.moves) {
    for (const Spot cell : Spots(cells)) cells.push_back(image_of(cell, move, symmetry));
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  }
  return cells;
}

std::vector<std::string> soup_symmetries() {
  std::vector<std::string> names;
  names.reserve(kSoupSymmetries.size());
  for (const SoupSymmetry& symmetry : kSoupSymmetries) names.emplace_back(symmetry.name);
  return names;
}

Pattern make_soup(const Universe& universe, std::string_view id, std::string_view symmetry,
                  const Rule& rule) {
  SoupSearch{std::string(id), rule, std::string(symmetry)}.check();
  return universe.from_cells(points_of(soup_cells(id, symmetry)), rule)
      .with_comments({"#C Soup " + std::string(id) + ", symmetry " + std::string(symmetry)});
}

}  // namespace hashlife
