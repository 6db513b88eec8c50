#include "period/regime.hpp"

#include "base/bisect.hpp"
#include "pattern/access.hpp"
#include "pattern/two_state.hpp"
#include "tree/patches.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostCentres = 8;
constexpr std::size_t kMostTipPieces = 256;

// True if the rule is the same after this shift.
bool is_lawful(const Rule& rule, const Point& shift) {
  return !rule.is_triangular() || !(shift.x + shift.y).is_odd();
}

// How parts of `before` seem to have moved, the best attested first: a patch that is as common in both votes
// for the move of its mean place.
std::vector<Point> seeming_moves(const Pattern& before, const Pattern& after) {
  std::map<Point, std::size_t> votes;
  with_store(before, [&](Store& store) {
    votes.clear();
    std::uint64_t work = 0;
    FlatMap<std::uint64_t, PatchTally> earlier(store.budget());
    for (const auto& [bits, tally] : patches_of(store, root_of(before), work)) earlier[bits] = tally;
    for (const auto& [bits, tally] : patches_of(store, root_of(after), work)) {
      const PatchTally* const old = earlier.find(bits);
      const auto divisor = static_cast<std::int64_t>(tally.count << coding_of(before).shift);
      if (old == nullptr || old->count != tally.count || divisor <= 0) continue;
      const auto x = static_cast<std::int64_t>(tally.x - old->x);
      const auto y = static_cast<std::int64_t>(tally.y - old->y);
      if (x % divisor == 0 && y % divisor == 0) ++votes[{x / divisor, y / divisor}];
    }
  });
  std::vector<Point> moves;
  moves.reserve(votes.size());
  for (const auto& [move, count] : votes) moves.push_back(move);
  std::ranges::stable_sort(moves, std::greater(), [&](const Point& move) { return votes.at(move); });
  moves.resize(std::min(moves.size(), kMostCentres));
  if (std::ranges::count(moves, Point{}) == 0) moves.emplace_back();
  return moves;
}

// Parts one change into pieces that move to make the next. The first cells of the two show one piece's step,
// and it reaches as far as they then agree.
std::optional<std::vector<Tip>> tips_between(Pattern change, Pattern next) {
  std::vector<Tip> tips;
  for (std::size_t pieces = 0; !change.empty(); ++pieces) {
    check_stop(change);
    if (pieces == kMostTipPieces || change.occupied().population() != next.occupied().population())
      return std::nullopt;
    const Point first = first_cell(change);
    const Point travel = first_cell(next) - first;
    const Pattern misfit = toggled(change, next.shifted(-travel));
    const auto round = [&](const BigInt& radius) { return Rect{first.x, first.y, 1, 1}.grown(radius); };
    const auto fits = [&](const BigInt& radius) { return misfit.cropped(round(radius)).empty(); };
    BigInt radius = 2;
    if (travel == Point{} || !is_lawful(change.rule(), travel) || !fits(radius)) return std::nullopt;
    while (!misfit.empty() && fits(radius * 2)) radius *= 2;
    const Pattern piece = misfit.empty() ? change : change.cropped(round(radius));
    change = toggled(change, piece);
    next = toggled(next, piece.shifted(travel));
    if (const auto same = std::ranges::find(tips, travel, &Tip::travel); same != tips.end()) {
      same->cells = toggled(same->cells, piece);
    } else {
      tips.push_back({piece, travel});
    }
  }
  return tips;
}

// Sets the time after which each tip is out of reach of the centre, the other tips, and the trails that are
// not on its line; and the periods in which it then sees the trails that are.
void plan_proof(Regime& claim) {
  Rect all = extent_or_none(claim.start);
  BigInt longest = 0;
  for (const Tip& tip : claim.tips) {
    all = all.joined(extent_or_none(tip.cells));
    longest = std::max(longest, length_of(tip.travel));
  }
  const BigInt cone = claim.period * claim.start.rule().range() + length_of(claim.centre);
  const BigInt clear = std::max(all.width, all.height) + (cone + longest) * 2;
  claim.cycle = 1;
  const auto wait_for = [&](const BigInt& gap, const BigInt& periods) {
    claim.periods = std::max(claim.periods, clear * periods / gap + 2);
  };
  for (const Tip& tip : claim.tips) {
    const Point& own = tip.travel;
    wait_for(length_of(own), 1);
    for (const Tip& other : claim.tips) {
      const Point& line = other.travel;
      if (const BigInt area = (own.x * line.y - own.y * line.x).abs(); !area.is_zero()) {
        wait_for(area, line.x.abs() + line.y.abs());
      } else if (own != line) {
        wait_for(length_of(own - line), 1);
        if (own.x * line.x + own.y * line.y < 0 || length_of(line) < length_of(own)) continue;
        const BigInt cycle = length_of(line) / gcd(length_of(line), length_of(own));
        claim.cycle *= cycle / gcd(cycle, claim.cycle);
      }
    }
  }
}

}  // namespace

Pattern Regime::after(const BigInt& count) const {
  Pattern all = start;
  for (const Tip& tip : tips) all = toggled(all, repeated(tip.cells, tip.travel, count));
  return all.shifted(scaled(centre, count)).with_generation(start.generation() + count * period);
}

std::optional<Regime> propose_regime(const Pattern& start, const BigInt& period,
                                     const std::optional<Point>& centre) {
  if (start.rule().strobes() && period.is_odd()) return std::nullopt;
  const Pattern once = jumped(start, period);
  const Pattern twice = jumped(once, period);
  if (start.population() + twice.population() != once.population() * 2) return std::nullopt;
  for (const Point& move : centre ? std::vector{*centre} : seeming_moves(start, once)) {
    if (length_of(move) > period * start.rule().range() || !is_lawful(start.rule(), move)) continue;
    const Pattern seen = once.shifted(-move);
    std::optional<std::vector<Tip>> tips =
        tips_between(toggled(start, seen), toggled(seen, twice.shifted(scaled(move, -2))));
    if (!tips) continue;
    if (tips->empty()) break;
    Regime claim{start, period, move, std::move(*tips), 0, 1};
    plan_proof(claim);
    return claim;
  }
  return std::nullopt;
}

bool prove_regime(Regime& claim) {
  // Most false claims fail early, and far more cheaply.
  Pattern now = claim.start;
  for (BigInt count = 0; count < claim.periods;) {
    count = std::min(count * 8 + 4, claim.periods);
    if (count * 2 > claim.periods) count = claim.periods;
    now = jumped(now, claim.start.generation() + count * claim.period - now.generation());
    if (now != claim.after(count)) return false;
  }
  const Pattern first = now;
  Pattern before = claim.after(claim.periods - 1);
  if (jumped(before, claim.period) != now) return false;
  for (BigInt count = claim.periods; count < claim.periods + claim.cycle; count += 1) {
    Pattern next = now.shifted(scaled(claim.centre, -count));
    for (const Tip& tip : claim.tips) next = toggled(next, tip.cells.shifted(scaled(tip.travel, count)));
    now = jumped(now, claim.period);
    if (now != next.shifted(scaled(claim.centre, count + 1))) return false;
  }
  claim.grows = now.population() > first.population();
  // A lone spaceship is a tip too, seen from a wrong centre.
  const Rect early = extent_or_none(first);
  const Rect late = extent_or_none(now);
  return late.width + late.height > early.width + early.height;
}

BigInt regime_onset(const Pattern& pattern, const Regime& regime) {
  const BigInt& origin = pattern.generation();
  const Pattern late = regime.after(regime.periods);
  const auto holds_from = [&](const BigInt& generation) {
    const BigInt count = (late.generation() - generation) / regime.period + 1;
    const Pattern same_phase = jumped(late, generation + count * regime.period - late.generation());
    const std::optional<Regime> claim = propose_regime(same_phase, regime.period, regime.centre);
    if (!claim) return false;
    Pattern rewound = same_phase;
    for (const Tip& tip : claim->tips)
      rewound = toggled(rewound, repeated(tip.cells.shifted(-tip.travel), -tip.travel, count));
    return rewound.shifted(scaled(regime.centre, -count)) == jumped(pattern, generation - origin);
  };
  return least_such_that(origin, regime.start.generation(), holds_from);
}

}  // namespace hashlife
