// A band is its tip, taken modulo the tip's travel: whatever else the tip holds cancels out. That gives one
// length of it, with objects cut at the ends. To mend them it is cut afresh, at its widest gap or between
// clusters of cells, and a cut is good if the piece and a long row of its copies are periodic when left
// alone.

#include "identify/outputs.hpp"

#include <numeric>
#include <set>
#include "ash/closed_up.hpp"
#include "base/bisect.hpp"
#include "hashlife/period.hpp"
#include "hashlife/settle.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

constexpr int kMostTipCells = 200'000;

// The cells of one length of a band, from the corner of its tip.
class Fold {
 public:
  explicit Fold(const Tip& tip) : tip_(tip), corner_(tip.cells.extent().value_or(Rect{}).corner()) {
    for (const auto& [place, state] : tip.cells.state_cells()) states_[folded(place - corner_)] ^= state;
    std::erase_if(states_, [](const auto& cell) { return cell.second == 0; });
  }

  bool empty() const { return states_.empty(); }

  Pattern cut_at_widest_gap() const {
    std::vector<BigInt> places;
    places.reserve(states_.size());
    for (const auto& [place, state] : states_) places.push_back(along(place));
    std::ranges::sort(places);
    BigInt first = places.front();
    BigInt widest = first + along(tip_.travel) - places.back();
    for (std::size_t i = 1; i < places.size(); ++i) {
      if (places[i] - places[i - 1] <= widest) continue;
      first = places[i];
      widest = first - places[i - 1];
    }
    std::vector<Cell> cells;
    cells.reserve(states_.size());
    for (const auto& [place, state] : states_)
      cells.push_back({corner_ + (along(place) < first ? place + tip_.travel : place), state});
    return with_cells(tip_.cells, cells);
  }

  // Keeps together the cells that are within `halo` of each other.
  Pattern cut_between_clusters(int halo) const {
    std::map<Point, std::uint8_t> left = states_;
    std::vector<Cell> cells;
    const auto take = [&](const Point& place) {
      if (const auto taken = left.extract(folded(place))) cells.push_back({place, taken.mapped()});
    };
    for (std::size_t i = 0; !left.empty(); ++i) {
      if (i % 256 == 0) check_stop(tip_.cells);
      if (i == cells.size()) take(Point(left.begin()->first));
      for (int y = -halo; y <= halo; ++y) {
        for (int x = -halo; x <= halo; ++x) take(cells[i].place + Point{x, y});
      }
    }
    return with_cells(tip_.cells, cells).shifted(corner_);
  }

  // True if a chain of cells, each within `halo` of the last, leads from one length to another.
  bool is_connected(int halo) const {
    const Pattern length = cut_between_clusters(halo);
    const std::vector<Cell> listed = length.state_cells();
    std::set<Point> cells;
    for (const Cell& cell : listed) cells.insert(cell.place - corner_);
    return std::ranges::any_of(cells, [&](const Point& cell) {
      for (int y = -halo; y <= halo; ++y) {
        for (int x = -halo; x <= halo; ++x) {
          const Point near = cell + Point{x, y};
          if (states_.contains(folded(near)) && !cells.contains(near)) return true;
        }
      }
      return false;
    });
  }

 private:
  BigInt along(const Point& place) const { return place.x * tip_.travel.x + place.y * tip_.travel.y; }
  Point folded(const Point& place) const {
    return place - scaled(tip_.travel, along(place) / along(tip_.travel));
  }

  const Tip& tip_;
  Point corner_;
  std::map<Point, std::uint8_t> states_;
};

std::optional<Period> as_unit(const Pattern& piece, const Point& travel, const BigInt& period) {
  // Ships between two working ends need not have the period of those.
  std::optional<Period> alone = check_period(piece, period * (4 / gcd(period, 4)));
  if (!alone || piece.empty()) return std::nullopt;
  const BigInt cone = alone->period * piece.rule().range();
  const BigInt copies = (span_of(piece) + cone * 2) / length_of(travel) + 2;
  const Pattern row = repeated(piece, travel, copies);
  const bool is_whole = row.population() == piece.population() * copies &&
                        jumped(row, alone->period) == row.shifted(alone->displacement);
  return is_whole ? alone : std::nullopt;
}

// Bands on one line can cancel each other, and then they are not what the pattern holds.
bool is_in_pattern(const Pattern& piece, const Point& travel, const Regime& regime) {
  const BigInt periods = regime.periods * 4;
  const BigInt lengths = span_of(regime.start) * 2 / length_of(travel) + 3;
  const Pattern placed = piece.shifted(scaled(travel, lengths) + scaled(regime.centre, periods));
  return (regime.after(periods) & placed) == placed;
}

// The objects in one length from the middle of a row of them, by velocity. None unless that is all of it.
std::vector<Pattern> by_velocity(const Pattern& length, const Point& travel) {
  constexpr std::size_t kWatch = 64;
  const BigInt margin = (span_of(length) + 2 * kWatch * length.rule().range()) / length_of(travel) + 1;
  const Pattern row = repeated(length, travel, margin * 2 + 1).shifted(scaled(travel, -margin));
  if (!has_objects(row)) return {};
  const auto along = [&](const Point& place) { return place.x * travel.x + place.y * travel.y; };
  const BigInt first = along(first_cell(length));
  return with_settler(row, [&](Settler& settler) {
    std::map<std::pair<Spot, std::int64_t>, std::vector<Group<BigInt>>> kinds;
    BigInt cells = 0;
    for (const Group<BigInt>& group : standing_groups(settler, row, kWatch)) {
      if (const BigInt at = along({group.x, group.y}) - first; at < 0 || at >= along(travel)) continue;
      const Shape& shape = *group.shape;
      const std::int64_t common = std::gcd(std::gcd(x_of(shape.travel), y_of(shape.travel)), shape.period());
      kinds[{shape.travel / common, shape.period() / common}].push_back(group);
      cells += shape.phases[0].size();
    }
    if (cells != length.population()) kinds.clear();
    return each(kinds, [&](const auto& kind) { return pattern_of(kind.second, 0, length); });
  });
}

std::vector<Band> bands_behind(const Tip& tip, const Regime& regime) {
  const auto unit = [&](const Pattern& piece) { return as_unit(piece, tip.travel, regime.period); };
  const auto is_cancelled = [&](const Pattern& piece) {
    return regime.tips.size() > 1 && !is_in_pattern(piece, tip.travel, regime);
  };
  std::vector<Band> unknown{{tip, std::nullopt}};
  // The tip of a clean stream is just its newest objects, and then no cell is listed.
  if ((tip.cells & regime.start).empty()) {
    if (const std::optional<Period> whole = unit(tip.cells))
      return is_cancelled(tip.cells) ? unknown : std::vector<Band>{{tip, whole}};
  }
  if (tip.cells.occupied().population() > kMostTipCells) return unknown;
  const Fold fold(tip);
  if (fold.empty()) return {};
  const Pattern length = fold.cut_at_widest_gap();
  if (is_cancelled(length)) return unknown;
  std::optional<Period> found = unit(length);
  const auto range = static_cast<int>(std::min(regime.start.rule().range(), 4U));
  for (const int halo : {4, 2, 1}) {
    if (!found) found = unit(fold.cut_between_clusters(halo * range));
  }
  if (found) return {{tip, found}};
  std::vector<Band> shared = each(by_velocity(length, tip.travel),
                                  [&](const Pattern& piece) { return Band{tip, unit(piece), false, true}; });
  if (!shared.empty() && std::ranges::all_of(shared, &Band::is_known)) return shared;
  return {{tip, std::nullopt, fold.is_connected(4 * range)}};
}

}  // namespace

std::vector<Band> bands_of(const Regime& regime) {
  std::vector<Band> bands;
  for (const Tip& tip : regime.tips) std::ranges::move(bands_behind(tip, regime), std::back_inserter(bands));
  return bands;
}

Pattern without_bystanders(const Pattern& gun, const BigInt& period) {
  constexpr int kMostCells = 20'000;
  if (!has_objects(gun) || gun.population() > kMostCells || period > kMostObjectPeriod) return gun;
  // What is out of reach for a whole period always is.
  return with_settler(gun, [&](Settler& settler) {
    Clusters parts = watched_clusters(settler, gun, period.low_bits()).value_or(Clusters{});
    std::erase_if(parts.periodic, [](const Group<BigInt>& group) { return group.shape->travel != 0; });
    const Pattern rest = gun - pattern_of(parts.periodic, 0, gun);
    return jumped(rest, period) == jumped(gun, period) - pattern_of(parts.periodic, period, gun) ? rest : gun;
  });
}

Pattern without_debris(const Regime& regime, const std::vector<Band>& bands) {
  Pattern clean = regime.after(regime.periods);
  for (const Tip& tip : regime.tips) {
    Pattern moves = tip.cells;
    bool is_parted = true;
    for (const Band& band : bands) {
      if (band.tip.travel != tip.travel) continue;
      is_parted = band.unit.has_value();
      if (band.unit) moves = toggled(moves, band.unit->first);
    }
    if (!is_parted) continue;
    // What is left takes the debris from one place and puts it in the next.
    const Pattern debris = repeated(moves, tip.travel, span_of(moves) / length_of(tip.travel) + 1)
                               .cropped(moves.extent().value_or(Rect{}));
    clean = toggled(clean, debris.shifted(scaled(regime.centre + tip.travel, regime.periods)));
  }
  return clean;
}

}  // namespace hashlife
