#include "edit/metacells.hpp"

#include <map>

#include "pattern/access.hpp"
#include "period/primes.hpp"
#include "tree/stencil.hpp"

namespace hashlife {
namespace {

// Squares computed. The OTCA metapixel takes a small part of this.
constexpr std::uint64_t kMostTrialWork = std::uint64_t{1} << 27;

Pattern in_place_of(const Pattern& cells, const Pattern& tile, unsigned bits) {
  return with_tree(tile, [&](Store& store) { return grafted(store, root_of(cells), root_of(tile), bits); });
}

// One row of three for each column, such that every 3x3 block occurs once: a de Bruijn sequence.
std::vector<unsigned> columns_with_every_block() {
  std::vector<unsigned> columns{0, 0, 0};
  std::bitset<512> seen(1);
  for (unsigned block = 0; !seen.all(); columns.push_back(block % 8)) {
    block = block % 64 * 8 + 7;
    while (seen[block]) --block;
    seen[block] = true;
  }
  return columns;
}

class MetacellTrial {
 public:
  explicit MetacellTrial(const TilePair& tiles)
      : tiles_(tiles), access_(tiles.on), last_work_(access_.work() + kMostTrialWork) {}

  std::optional<Rule::Table> run() const {
    const std::optional<BigInt> period = idle_period();
    if (!period) return std::nullopt;
    const std::vector<unsigned> columns = columns_with_every_block();
    std::vector<Point> cells;
    for (std::size_t place = 0; place < 3 * columns.size(); ++place) {
      if ((columns[place / 3] >> place % 3) % 2 == 1) cells.push_back({place / 3, place % 3});
    }
    const Pattern strip = tiles_.on.universe().from_cells(cells);
    Pattern sheet =
        tiles_.laid_out(strip, Rect{0, 0, columns.size(), 3}.grown(tiles_reached_in(*period * 2)));
    // A tile may show its state a period late.
    for (int periods = 1; periods <= 2; ++periods) {
      sheet = advanced(sheet, *period);
      const std::optional<Rule::Table> table = table_shown(sheet, columns);
      if (!table || (*table)[0]) return std::nullopt;
      for (unsigned block = 0; block < 512; ++block) {
        if ((block & Rule::kCentre) == 0 && (*table)[block]) return table;
      }
    }
    return std::nullopt;
  }

  bool is_exhausted() const { return access_.work() > last_work_; }

 private:
  Pattern advanced(const Pattern& pattern, const BigInt& generations) const {
    return pattern.advance(generations, {[this] { return is_exhausted(); }, {}});
  }

  BigInt tiles_reached_in(const BigInt& generations) const {
    return (generations * tiles_.on.rule().range() - 1) / tiles_.side() + 1;
  }

  Pattern tile_at(const Pattern& sheet, const BigInt& x, const BigInt& y) const {
    const Rect square{x * tiles_.side(), y * tiles_.side(), tiles_.side(), tiles_.side()};
    return sheet.cropped(square).shifted(-square.corner());
  }

  // Among copies of itself. A torus would do, but that is stepped cell by cell.
  Pattern idled(const Pattern& tile, const BigInt& generations) const {
    const Pattern places = tile.universe().filled(Rect{0, 0, 1, 1}.grown(tiles_reached_in(generations)));
    return tile_at(advanced(in_place_of(places, tile, tiles_.bits), generations), 0, 0);
  }

  // A machine keeps about the cells that it has.
  bool is_intact(const Pattern& tile) const {
    return tile.population() <= tiles_.off.population() * 2 &&
           tile.population() * 2 >= tiles_.off.population();
  }

  // Takes `steps` steps of that length and then as many single ones, so any period up to their square shows,
  // or a multiple of it. The long steps come first, to let the field settle.
  std::optional<BigInt> repeat_within(Pattern& tile, int steps) const {
    std::map<std::string, BigInt> phases;
    for (int step = 0; step < 2 * steps && is_intact(tile); ++step) {
      const auto [phase, is_new] = phases.emplace(tile.digest(), tile.generation());
      if (!is_new) return tile.generation() - phase->second;
      tile = idled(tile, step < steps ? steps : 1);
    }
    return std::nullopt;
  }

  // Of a field of tiles that are all off.
  std::optional<BigInt> idle_period() const {
    Pattern tile = tiles_.off;
    for (const int steps : {4, 512, 1024}) {
      std::optional<BigInt> period = repeat_within(tile, steps);
      if (!period) continue;
      for (const BigInt& prime : prime_factors(*period, access_.budget())) {
        while ((*period % prime).is_zero() && idled(tile, *period / prime) == tile) period = *period / prime;
      }
      return period;
    }
    return std::nullopt;
  }

  // None unless it is much like one of the two.
  std::optional<bool> is_on(const Pattern& tile) const {
    const BigInt from_off = (tile ^ tiles_.off).population();
    const BigInt from_on = (tile ^ tiles_.on).population();
    const BigInt leeway = std::max(tiles_.off.population(), tiles_.on.population()) / 4;
    if (from_off == from_on || std::min(from_off, from_on) > leeway) return std::nullopt;
    return from_on < from_off;
  }

  // From the middle row, whose tiles are mostly the same few.
  std::optional<Rule::Table> table_shown(const Pattern& sheet, const std::vector<unsigned>& columns) const {
    std::array<std::vector<Pattern>, 2> known;  // to be off, and on
    Rule::Table table;
    for (std::size_t x = 1; x + 1 < columns.size(); ++x) {
      const Pattern tile = tile_at(sheet, x, 1);
      if (std::ranges::count(known[0], tile) + std::ranges::count(known[1], tile) == 0) {
        const std::optional<bool> state = is_on(tile);
        if (!state) return std::nullopt;
        known[*state ? 1 : 0].push_back(tile);
      }
      unsigned block = 0;
      for (unsigned cell = 0; cell < 9; ++cell)
        block = 2 * block + (columns[x - 1 + cell % 3] >> cell / 3) % 2;
      table[block] = std::ranges::count(known[1], tile) > 0;
    }
    return table;
  }

  const TilePair& tiles_;
  const Access access_;
  const std::uint64_t last_work_;
};

}  // namespace

Pattern TilePair::laid_out(const Pattern& cells, const Rect& area) const {
  return in_place_of(cells, on, bits) | in_place_of(cells.universe().filled(area) - cells, off, bits);
}

std::optional<Rule::Table> rule_acted_out(const TilePair& tiles) {
  if (tiles.on.rule().background(1)) return std::nullopt;
  const MetacellTrial trial(tiles);
  try {
    return trial.run();
  } catch (const Cancelled&) {
    if (!trial.is_exhausted()) throw;
    return std::nullopt;
  }
}

}  // namespace hashlife
