// A band is its tip, taken modulo the tip's travel: whatever else the tip holds cancels out. That gives one
// length of it, with objects cut at the ends. To mend them it is cut afresh, at its widest gap or between
// clusters of cells, and a cut is good if the piece and a long row of its copies are periodic when left
// alone.

#include "identify/outputs.hpp"

#include "base/bisect.hpp"
#include "hashlife/period.hpp"
#include "pattern/access.hpp"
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

std::optional<Band> band_of(const Tip& tip, const Regime& regime) {
  const auto unit = [&](const Pattern& piece) { return as_unit(piece, tip.travel, regime.period); };
  const auto band = [&](const std::optional<Period>& found, const Pattern& piece) {
    if (regime.tips.size() > 1 && !is_in_pattern(piece, tip.travel, regime)) return Band{tip, std::nullopt};
    return Band{tip, found, !found};
  };
  // The tip of a clean stream is just its newest objects, and then no cell is listed.
  if ((tip.cells & regime.start).empty()) {
    if (const std::optional<Period> whole = unit(tip.cells)) return band(whole, tip.cells);
  }
  if (tip.cells.occupied().population() > kMostTipCells) return Band{tip, std::nullopt};
  const Fold fold(tip);
  if (fold.empty()) return std::nullopt;
  const Pattern length = fold.cut_at_widest_gap();
  std::optional<Period> found = unit(length);
  const auto range = static_cast<int>(std::min(regime.start.rule().range(), 4U));
  for (const int halo : {4, 2, 1}) {
    if (!found) found = unit(fold.cut_between_clusters(halo * range));
  }
  return band(found, length);
}

}  // namespace

std::vector<Band> bands_of(const Regime& regime) {
  std::vector<Band> bands;
  for (const Tip& tip : regime.tips) {
    if (std::optional<Band> band = band_of(tip, regime)) bands.push_back(std::move(*band));
  }
  return bands;
}

Pattern without_debris(const Regime& regime, const std::vector<Band>& bands) {
  Pattern clean = regime.after(regime.periods);
  for (const Tip& tip : regime.tips) {
    const auto band =
        std::ranges::find_if(bands, [&](const Band& one) { return one.tip.travel == tip.travel; });
    Pattern moves = tip.cells;
    if (band != bands.end()) {
      const std::optional<Period>& unit = band->unit;
      if (!unit) continue;
      moves = toggled(moves, unit->first);
    }
    // What is left takes the debris from one place and puts it in the next.
    const Pattern debris = repeated(moves, tip.travel, span_of(moves) / length_of(tip.travel) + 1)
                               .cropped(moves.extent().value_or(Rect{}));
    clean = toggled(clean, debris.shifted(scaled(regime.centre + tip.travel, regime.periods)));
  }
  return clean;
}

}  // namespace hashlife
