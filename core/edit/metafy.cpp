#include "hashlife/metafy.hpp"

#include "edit/metacells.hpp"
#include "pattern/access.hpp"
#include "pattern/two_state.hpp"
#include "rule/birth_survival.hpp"
#include "rule/spelling.hpp"

namespace hashlife {
namespace {

BigInt power_of_two_holding(const Rect& box) {
  return BigInt::power_of_two((std::max<BigInt>({box.width, box.height, 1}) - 1).bit_length());
}

// As B and S, if it is such a rule.
std::string name_of_table(const Rule::Table& table) {
  std::array<std::string, 2> halves{"b", "/s"};
  for (unsigned count = 0; count <= 8; ++count) {
    const unsigned first = (1U << count) - 1;
    const unsigned block = first % 16 + first / 16 * 32;
    if (table[block]) halves[0] += std::to_string(count);
    if (table[block | Rule::kCentre]) halves[1] += std::to_string(count);
  }
  const NamedTable plain = parse_birth_survival(halves[0] + halves[1]);
  return plain.table == table ? plain.name : map_name(table);
}

// Tiles that act out no rule only draw the pattern, and then it has to be in their own.
void check_tiles_follow(const Rule& rule, const TilePair& tiles, unsigned times) {
  const Rule& own = tiles.on.rule();
  const std::optional<Act> act = rule_acted_out(tiles);
  if (!act) {
    if (rule.acts_like(own)) return;
    throw InputError("the pattern's rule is " + rule.name() +
                     ", and the tiles are not seen to follow it; to use " +
                     "them only as pictures, give the pattern their rule, " + own.name());
  }
  const auto check = [&](const Rule& wanted, const std::string& whose) {
    if (!wanted.is_wide() && wanted.table() == act->table) return;
    throw InputError("the tiles follow " + name_of_table(act->table) + ", and " + whose + " is " +
                     wanted.name() + ": use tiles that are set to that rule");
  };
  check(rule, "the pattern's rule");
  if (times > 1) check(own, "their own rule, which they must follow to be used more than once,");
}

// Tiles end where a plane does. A torus grows with them.
Grid grid_for_tiles(const Grid& grid, const BigInt& side) {
  if (!grid.bounded() || grid.shape == Grid::Shape::kPlane) return {};
  if (grid.shape != Grid::Shape::kTorus)
    throw InputError("tiles cannot be joined across the twisted edges of the grid " + grid.name());
  return {grid.shape, grid.width * side, grid.height * side, grid.shift_x * side, grid.shift_y * side};
}

// The middle of an odd side falls within a tile.
Point shift_of_tiles(const Grid& small, const Grid& large, const BigInt& side) {
  return {large.width.is_zero() ? 0 : large.left() - small.left() * side,
          large.height.is_zero() ? 0 : large.top() - small.top() * side};
}

Grid grid_of_tiles(const Grid& grid, const BigInt& side) {
  if (!grid_for_tiles(grid, 1).bounded()) return {};
  for (const BigInt& length : {grid.width, grid.height, grid.shift_x, grid.shift_y}) {
    if (!(length % side).is_zero())
      throw InputError("the grid " + grid.name() + " is not made of whole tiles of side " +
                       with_commas(side));
  }
  return {grid.shape, grid.width / side, grid.height / side, grid.shift_x / side, grid.shift_y / side};
}

TilePair tile_pair(const Universe& universe, const Pattern& off, const Pattern& on,
                   const std::optional<BigInt>& given_side) {
  if (!off.rule().acts_like(on.rule()))
    throw InputError("the tiles have different rules, " + off.rule().name() + " and " + on.rule().name());
  const Rect frame = (off | on).bounds().value_or(Rect{});
  const BigInt side = given_side.value_or(power_of_two_holding(frame));
  if (side < 1 || side.bit_length() != side.trailing_zeros() + 1)
    throw InputError("a tile's side must be a power of two, not " + with_commas(side));
  if (frame.width > side || frame.height > side) {
    throw InputError("the tiles span " + with_commas(frame.width) + " by " + with_commas(frame.height) +
                     " cells, more than the side of " + with_commas(side));
  }
  const Rule rule = on.rule().on({});
  const auto placed = [&](const Pattern& tile) {
    return universe.adopt(tile).shifted(-frame.corner()).with_rule(rule).with_generation(0);
  };
  return {placed(off), placed(on), static_cast<unsigned>(side.trailing_zeros())};
}

}  // namespace

Rect metafy_area(const Pattern& pattern) {
  const Rect box = pattern.bounds().value_or(Rect{});
  const BigInt side = power_of_two_holding(box);
  return pattern.rule().grid().area(
      {box.x - ((side - box.width) >> 1), box.y - ((side - box.height) >> 1), side, side});
}

Pattern metafy(const Pattern& pattern, const Pattern& off, const Pattern& on, const MetafyOptions& options) {
  if (std::max({pattern.rule().states(), off.rule().states(), on.rule().states()}) > 2) {
    const auto plain = [](const Pattern& part) { return as_two_state(part, "replacing cells by tiles"); };
    return metafy(plain(pattern), plain(off), plain(on), options);
  }
  const TilePair tiles = tile_pair(pattern.universe(), off, on, options.side);
  const BigInt side = tiles.side();
  Rect area = options.area.value_or(metafy_area(pattern));
  if (pattern.cropped(area) != pattern)
    throw InputError("the pattern has live cells outside the area to be replaced");
  check_depth(options.times * side.trailing_zeros());

  if (options.times == 0) return pattern.with_generation(0);
  Grid grid = pattern.rule().grid();
  Pattern result = pattern;
  for (unsigned i = 0; i < options.times; ++i) {
    const Grid next = grid_for_tiles(grid, side);
    const Point by = shift_of_tiles(grid, next, side);
    result = tiles.laid_out(result, area);
    if (by != Point{}) result = result.shifted(by);
    area = Rect{area.x * side, area.y * side, area.width * side, area.height * side}.moved(by);
    grid = next;
  }
  check_tiles_follow(pattern.rule(), tiles, options.times);
  return result.with_rule(tiles.on.rule().on(grid)).with_comments(pattern.comments());
}

Pattern demetafy(const Pattern& pattern, const Pattern& off, const Pattern& on,
                 const std::optional<BigInt>& side) {
  if (std::max({pattern.rule().states(), off.rule().states(), on.rule().states()}) > 2) {
    const auto plain = [](const Pattern& part) { return as_two_state(part, "reading tiles as cells"); };
    return demetafy(plain(pattern), plain(off), plain(on), side);
  }
  const TilePair tiles = tile_pair(pattern.universe(), off, on, side);
  if (!pattern.rule().acts_like(on.rule()))
    throw InputError("the pattern's rule is " + pattern.rule().name() + ", and the tiles' is " +
                     on.rule().name());
  const Grid grid = grid_of_tiles(pattern.rule().grid(), tiles.side());
  const std::optional<Act> act = rule_acted_out(tiles);
  if (act && !(pattern.generation() % act->period).is_zero()) {
    throw InputError("tiles can be read only after a whole number of their periods, of " +
                     with_commas(act->period) + " generations: run the pattern to " +
                     with_commas((pattern.generation() / act->period + 1) * act->period));
  }
  const Pattern sheet = act ? pattern.advance(act->period * act->lag) : pattern;
  Point offset = grid.bounded() ? shift_of_tiles(grid, pattern.rule().grid(), tiles.side()) : Point{};
  const auto read = [&](const Pattern& now) {
    return tiles.read(now.with_rule(tiles.on.rule()).shifted(-offset));
  };
  std::optional<TilePair::Reading> cells = read(sheet);
  if (!cells && !grid.bounded()) {
    offset = tiles.offset_of(sheet);
    cells = read(sheet);
  }
  if (!cells) throw InputError("the pattern is not made of these two tiles");
  if (!act) return cells->on.with_rule(tiles.on.rule().on(grid));

  // Tiles that look alike may be set to other rules, which shows when they are run.
  Pattern small = cells->on.with_rule(Rule::parse(name_of_table(act->table)).on(grid))
                      .with_generation(pattern.generation() / act->period);
  const std::optional<TilePair::Reading> next = read(sheet.advance(act->period));
  const Pattern expected = small.advance(1).with_rule(tiles.on.rule());
  if (next && ((tiles.off.empty() ? expected : expected & next->tiles) ^ next->on).empty()) return small;
  return small.with_rule(Rule::parse("B/S012345678").on(grid))
      .with_comments({"The tiles do not all follow one rule, so this is a still picture of them."});
}

}  // namespace hashlife
