// A small pattern is run on tiles until it has settled (see objects/settler.hpp). One that is large, or that
// takes too long there, is jumped on, twice as far each time, until it is seen to be ash whose groups never
// meet. Those groups are then run backwards by their own motions: the lifespan is the first generation that
// agrees with them.

#include "hashlife/settle.hpp"

#include <set>

#include "ash/closed_up.hpp"
#include "ash/quick_settle.hpp"
#include "base/bisect.hpp"
#include "hashlife/object_names.hpp"
#include "hashlife/period.hpp"
#include "objects/courses.hpp"
#include "objects/settler.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"
#include "period/regime_watch.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kShortWatch = 32;
constexpr std::size_t kMiddleWatch = 256;
// However low the limit, ash gets this long for slow ships to leave each other's tracks.
constexpr int kTimeToPart = 4096;
// A population that ash can have comes round again after this long, if its periods are the usual ones.
constexpr int kCommonPeriods = 16 * 9 * 5 * 7;
// What is tried on tiles first: some tens of milliseconds.
constexpr Settler::Limits kQuickLimits{.time = 1 << 18, .work = 1 << 20, .population = 20'000};
constexpr int kFirstProofOfGrowth = 1 << 16;
constexpr int kWidestQuick = 1 << 20;

// True if the population is rising steadily, as that of ash never does for long.
bool is_growing(Pattern pattern, const BigInt& stride) {
  for (int i = 0; i < 8; ++i) {
    const Pattern later = pattern.advance(stride);
    if (later.population() <= pattern.population()) return false;
    pattern = later;
  }
  return true;
}

template <class Int>
std::vector<CensusEntry> census_of(const Ash<Int>& ash, Shapes& shapes) {
  std::map<std::string, std::size_t> counts;
  for (const Group<Int>& group : ash.groups()) {
    for (const Shape::Part& part : shapes.parts(*group.shape)) ++counts[shapes.apgcodes()[part.code]];
  }
  std::vector<CensusEntry> census;
  census.reserve(counts.size());
  for (const auto& [apgcode, count] : counts)
    census.push_back({apgcode, name_in_rule(apgcode, shapes.rule()), count});
  std::ranges::stable_sort(census, std::greater(), &CensusEntry::count);
  return census;
}

// Spaceships need time to get clear of what they came from, so the last look is well after `most`.
BigInt last_look(const BigInt& most) { return most * 2 + 256; }

class Settling {
 public:
  explicit Settling(const Pattern& start) : start_(start) {}

  std::optional<SettledShips> on_tiles(const BigInt& most) {
    const Rect box = start_.bounds().value_or(Rect{});
    if (start_.population() > kQuickLimits.population || std::max(box.width, box.height) > kWidestQuick)
      return std::nullopt;
    const Spots cells = spots_from(start_.state_cells(), box.corner());
    std::optional<SettledCells> end = settle_quickly(start_.universe(), start_.rule(), cells, most);
    if (!end) return std::nullopt;
    const Pattern ash = pattern_of(end->ash, box.corner(), start_);
    for (Course& ship : end->ships) {
      ship = ship.moved(box.corner());
      ship.generation += start_.generation();
    }
    sort_courses(end->ships);
    return SettledShips{
        {end->lifespan, ash.with_generation(start_.generation() + end->lifespan), std::move(end->census)},
        std::move(end->ships)};
  }

  std::optional<SettledShips> by_jumps(const BigInt& most, const Control& control) {
    const BigInt last = std::max<BigInt>(last_look(most), kTimeToPart);
    Pattern now = start_;
    BigInt next_proof = kFirstProofOfGrowth;
    for (BigInt time = 64;; time = std::min(time * 2, last)) {
      const Pattern before =
          std::exchange(now, now.advance(start_.generation() + time - now.generation(), control));
      const bool is_large = now.population() > 5000;
      const bool grows = (is_large || time == last) && now.population() > before.population() &&
                         is_growing(now, std::min<BigInt>(kCommonPeriods, time / 32));
      if (grows && time >= last_look(most)) return std::nullopt;
      if (grows && time >= next_proof) {
        if (grows_for_ever(now, time / 16, last - time)) return std::nullopt;
        next_proof = time * 16;
      }
      if (!grows) {
        const std::size_t watch =
            time == last ? kMostObjectPeriod
                         : std::clamp<BigInt>(time / 512, kShortWatch, kMostObjectPeriod).low_bits();
        if (auto settled =
                with_settler(now, [&](Settler& settler) { return watch_ash(settler, now, watch); }))
          return settled;
      }
      if (time == last) return std::nullopt;
    }
  }

 private:
  // How it settled, if `now` is ash with periods of up to `watch`.
  std::optional<SettledShips> watch_ash(Settler& settler, const Pattern& now, std::size_t watch) const {
    const BigInt time = now.generation() - start_.generation();
    const auto at = [&](const BigInt& generations) { return start_.advance(generations); };
    for (const std::size_t period : std::set{kShortWatch, std::min(kMiddleWatch, watch), watch}) {
      const std::optional<Ash<BigInt>> ash = watched_ash(settler, now, period);
      if (!ash) continue;
      const std::optional<BigInt> disturbed = ash->last_interaction(-time);
      if (!disturbed || disturbed->is_negative()) {
        // After the last interaction the groups' paths are a true evolution: once the pattern is on it, it
        // stays.
        const BigInt lifespan =
            least_such_that(disturbed ? time + *disturbed + 1 : 0, time, [&](const BigInt& generations) {
              return at(generations) == pattern_of(ash->groups(), generations - time, start_);
            });
        return SettledShips{{lifespan, at(lifespan), census_of(*ash, settler.shapes())},
                            courses_of(ash->groups(), settler.shapes(), now.generation())};
      }
      // A longer watch can only join groups that meet during it.
      if (now.advance(watch) == pattern_of(ash->groups(), watch, start_)) break;
    }
    return std::nullopt;
  }

  const Pattern& start_;
};

}  // namespace

std::optional<SettledCells> settle_quickly(const Universe& universe, const Rule& rule, const Spots& cells,
                                           const BigInt& most) {
  if (!Access(universe).may_use_tiles() || !Settler::objection(rule).empty()) return std::nullopt;
  Settler::Limits limits = kQuickLimits;
  limits.time = std::min<BigInt>(last_look(most), limits.time).low_bits();
  return with_store(universe, [&](Store& /*store*/) -> std::optional<SettledCells> {
    Settler& settler = Settler::of(Access(universe), rule);
    settler.start(cells);
    if (settler.run(limits) != Settler::Stop::kSettled) return std::nullopt;
    const std::uint64_t lifespan = settler.lifespan();
    return SettledCells{lifespan, settler.ash_at(lifespan), census_of(settler.ash(), settler.shapes()),
                        courses_of(settler.ash().groups(), settler.shapes(), settler.settled_by())};
  });
}

std::optional<SettledShips> settle_with_ships(const Pattern& pattern, const BigInt& most,
                                              const Control& control) {
  const Access access(pattern, control);
  if (pattern.rule().has_marks()) return settle_with_ships(as_two_state(pattern, "a census"), most, control);
  if (const std::string why = Settler::objection(pattern.rule()); !why.empty()) {
    throw InputError("cannot take a census: " + why +
                     "; the search for a period says when such a pattern starts to repeat");
  }
  Settling settling(pattern);
  std::optional<SettledShips> settled = settling.on_tiles(most);
  if (!settled) settled = settling.by_jumps(most, control);
  return settled && settled->lifespan <= most ? settled : std::nullopt;
}

std::optional<Settled> settle(const Pattern& pattern, const BigInt& most, const Control& control) {
  return settle_with_ships(pattern, most, control);
}

DESCRIBE(Settled, {"Settled", "How a pattern ends."},
         {{"lifespan", GET(it.lifespan), "generations until it is only periodic objects that never interact"},
          {"/ash", GET(it.ash), "the pattern then"},
          {"generation", GET(it.ash.generation())},
          {"population", GET(it.ash.population())},
          {"census", GET(it.census), "its objects by apgcode, the commonest first; see `common_name`",
           kDetail},
          {"names/", GET(names_in(it.census))}})

}  // namespace hashlife
