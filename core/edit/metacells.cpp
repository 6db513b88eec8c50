#include "edit/metacells.hpp"

#include <map>

#include "metacell/lattice.hpp"
#include "pattern/access.hpp"
#include "tree/edit.hpp"
#include "tree/measure.hpp"
#include "tree/regrow.hpp"
#include "tree/root.hpp"
#include "tree/sample.hpp"
#include "tree/stencil.hpp"

namespace hashlife {
namespace {

// Squares computed. The OTCA metapixel takes a small part of this.
constexpr std::uint64_t kMostTrialWork = std::uint64_t{1} << 27;
constexpr std::uint64_t kMostIdleWork = std::uint64_t{1} << 24;

Pattern in_place_of(const Pattern& cells, const Pattern& tile, unsigned bits) {
  return with_tree(tile, [&](Store& store) { return grafted(store, root_of(cells), root_of(tile), bits); });
}

// The cells from (0,0) on, as one node.
Node as_square(Store& store, Node root, unsigned level) {
  return {level, south_east_node(store, shifted(store, root, {0, 1}), level)};
}

// Tells which of the two tiles each of a sheet's is like.
class TileReader {
 public:
  enum class Look : std::uint8_t { kAbsent, kOff, kOn };

  TileReader(Store& store, const TilePair& tiles)
      : store_(store),
        bits_(tiles.bits),
        level_(std::max(bits_, kLeastRootLevel)),
        off_(as_square(store, spread(root_of(tiles.off)), level_)),
        on_(as_square(store, spread(root_of(tiles.on)), level_)) {}

  /// A cell for each tile that has at least this look.
  Node cells_of(Node sheet, Look least) {
    const unsigned level = level_ + kLeafLevel;
    const auto leaf_of = [&](Id id) {
      Leaf leaf{};
      for (unsigned i = 0; i < kLeafSide * kLeafSide; ++i) {
        if (look_of(descendant(store_, {level, id}, kLeafLevel, i % kLeafSide, i / kLeafSide)) >= least)
          leaf.rows[i / kLeafSide] |= 1U << i % kLeafSide;
      }
      return store_.make(leaf);
    };
    const Node aligned = padded(store_, shifted(store_, spread(sheet), {0, 1}), level + 1);
    return shifted(store_, trimmed(store_, regrown(store_, aligned, level, store_, kLeafLevel, leaf_of)),
                   {0, -1});
  }

  bool has_met_a_stranger = false;

 private:
  // Small tiles are spread out, so that each is a node.
  Node spread(Node root) const {
    return level_ == bits_ ? root : grafted(store_, root, filled(store_, {0, 0, 1, 1}), level_ - bits_);
  }

  BigInt distance(Node a, Id b) const {
    return population(Outline(store_, combined(store_, a, {level_, b}, SetOperation::kSymmetricDifference)));
  }

  Look look_of(Id tile) {
    const auto [known, is_new] = looks_.emplace(tile, Look::kAbsent);
    if (!is_new || tile == 0) return known->second;
    const BigInt from_off = distance(off_, tile);
    const BigInt from_on = distance(on_, tile);
    if (from_off != from_on && std::min(from_off, from_on) <= leeway_ &&
        std::min(from_off, from_on) <= distance({level_, 0}, tile))
      return known->second = from_on < from_off ? Look::kOn : Look::kOff;
    has_met_a_stranger = has_met_a_stranger || distance({level_, 0}, tile) > leeway_;
    return Look::kAbsent;
  }

  Store& store_;
  const unsigned bits_;
  const unsigned level_;
  const Node off_;
  const Node on_;
  const BigInt leeway_ = std::max(distance(off_, 0), distance(on_, 0)) / 4;
  std::map<Id, Look> looks_;
};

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

  std::optional<Act> run() const {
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
        if ((block & Rule::kCentre) == 0 && (*table)[block]) return Act{*table, *period, periods - 1};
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

  // Of a field of tiles that are all off.
  std::optional<BigInt> idle_period() const {
    const Rule& rule = tiles_.off.rule();
    const unsigned level = std::max(tiles_.bits, metacell::least_tile_level(*access_.program(rule)));
    const BigInt across = BigInt::power_of_two(level - tiles_.bits);
    const Pattern block =
        in_place_of(tiles_.off.universe().filled({0, 0, across, across}), tiles_.off, tiles_.bits);
    const Root tile =
        with_store(block, [&](Store& store) { return store.hold(as_square(store, root_of(block), level)); });
    return metacell::field_period(access_.hashlife(rule), tile, kMostIdleWork,
                                  [&] { return access_.budget().check(), false; });
  }

  // From the middle row.
  std::optional<Rule::Table> table_shown(const Pattern& sheet, const std::vector<unsigned>& columns) const {
    const BigInt side = tiles_.side();
    const auto shown = tiles_.read(sheet.cropped({side, side, side * (columns.size() - 2), side}));
    if (!shown || (!tiles_.off.empty() && shown->tiles.population() != columns.size() - 2))
      return std::nullopt;
    Rule::Table table;
    for (const Point& on : shown->on.cells()) {
      const auto x = static_cast<std::size_t>(on.x.int64());
      unsigned block = 0;
      for (unsigned cell = 0; cell < 9; ++cell)
        block = 2 * block + (columns[x - 1 + cell % 3] >> cell / 3) % 2;
      table[block] = true;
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

std::optional<TilePair::Reading> TilePair::read(const Pattern& sheet) const {
  const auto roots = with_store(sheet, [&](Store& store) {
    TileReader reader(store, *this);
    const std::array cells{store.hold(reader.cells_of(root_of(sheet), TileReader::Look::kOn)),
                           store.hold(reader.cells_of(root_of(sheet), TileReader::Look::kOff))};
    return reader.has_met_a_stranger ? std::nullopt : std::optional(cells);
  });
  if (!roots) return std::nullopt;
  return Reading{Access::with_root(sheet, (*roots)[0], 0),
                 off.empty() ? off : Access::with_root(sheet, (*roots)[1], 0)};
}

// Each of a sample of the sheet's cells votes for every offset that would make it a cell of a tile.
Point TilePair::offset_of(const Pattern& sheet) const {
  constexpr int kVoters = 64;
  constexpr unsigned kMostBits = 32;
  if (sheet.empty() || bits > kMostBits) return {};
  const std::uint64_t mask = side().low_bits() - 1;
  const std::vector<Point> cells = (off | on).cells();
  const std::uint64_t best = measured(sheet, [&](Store& store, Node root) {
    FlatMap<Quad, int> votes(store.budget());
    std::pair<int, std::uint64_t> most;
    std::minstd_rand random;
    const Point corner = root_corner(root.level);
    for (int voter = 0; voter < kVoters; ++voter) {
      store.budget().check();
      const Descent way(store, root, random);
      const Leaf leaf = store.leaf(way.ids[kLeafLevel]);
      unsigned bit = 0;
      do bit = random() % (kLeafSide * kLeafSide);
      while ((leaf.rows[bit / kLeafSide] >> bit % kLeafSide & 1U) == 0);
      const std::uint64_t x = corner.x.low_bits() + kLeafSide * way.x + bit % kLeafSide;
      const std::uint64_t y = corner.y.low_bits() + kLeafSide * way.y + bit / kLeafSide;
      for (const Point& cell : cells) {
        const auto across = static_cast<Id>((x - cell.x.low_bits()) & mask);
        const auto down = static_cast<Id>((y - cell.y.low_bits()) & mask);
        most = std::max(most, {++votes[{across, down, 1, 0}], std::uint64_t{down} << kMostBits | across});
      }
    }
    return most.second;
  });
  const auto nearest = [&](const BigInt& offset) { return offset * 2 > side() ? offset - side() : offset; };
  return {nearest(best & mask), nearest(best >> kMostBits)};
}

std::optional<Act> rule_acted_out(const TilePair& tiles) {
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
