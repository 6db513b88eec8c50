// The search for a period ends with a period, a regime (see period/regime.hpp) or neither. A regime that
// does not grow is ash. In one that does, the engine is the end of the bands from which their objects move
// away.

#include "hashlife/identify.hpp"
#include <tuple>

#include "ash/closed_up.hpp"
#include "ash/quick_settle.hpp"
#include "base/bisect.hpp"
#include "identify/growth_fit.hpp"
#include "identify/outputs.hpp"
#include "identify/tape.hpp"
#include "identify/wording.hpp"
#include "objects/courses.hpp"
#include "objects/growth_code.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"
#include "period/primes.hpp"

namespace hashlife {
namespace {

// In squares computed: some seconds, and more for a large pattern.
constexpr std::uint64_t kLeastEffort = 30'000'000;
constexpr std::uint64_t kEffortPerCell = 4000;
// A `yl` code needs the population of every generation of a period.
constexpr int kMostCountedCells = 100'000'000;

// None too where a census is not defined.
std::optional<SettledShips> settled_if_defined(const Pattern& pattern, const BigInt& most) {
  try {
    return settle_with_ships(pattern, most);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// How fast a band's objects leave the centre, in lengths of the band to a period: 1 if its tip just goes with
// them.
struct Flow {
  BigInt lengths;
  BigInt periods;
};

Flow flow_of(const Period& unit, const Point& travel, const Regime& regime) {
  const Point flow = scaled(unit.displacement, regime.period) - scaled(regime.centre, unit.period);
  return {flow.x * travel.x + flow.y * travel.y, (travel.x * travel.x + travel.y * travel.y) * unit.period};
}

// True if the centre makes the band: its objects leave the centre at least as fast as the tip does, or it is
// a wick that the centre pulls.
bool is_made_by_centre(const Band& band, const Regime& regime) {
  if (!band.unit) return band.is_wick && regime.centre != Point{};
  const Flow flow = flow_of(*band.unit, band.tip.travel, regime);
  return flow.lengths >= flow.periods;
}

// True if its ships fly to the centre, along something else that the centre leaves.
bool feeds_centre(const Band& band, const Regime& regime) {
  return band.is_shared && band.unit && flow_of(*band.unit, band.tip.travel, regime).lengths < 0;
}

bool has_one_engine(const Regime& regime, const std::vector<Band>& bands) {
  return std::ranges::all_of(
      bands, [&](const Band& band) { return is_made_by_centre(band, regime) || feeds_centre(band, regime); });
}

// The same regime, seen from its engine if it has just one, and otherwise from where its bands can be told
// apart.
void recentre(Regime& regime, std::vector<Band>& bands) {
  const Regime given = regime;
  for (const Band& end : std::vector(bands)) {
    if (has_one_engine(regime, bands)) return;
    std::optional<Regime> other = propose_regime(given.start, given.period, given.centre + end.tip.travel);
    if (!other || !prove_regime(*other)) continue;
    std::vector<Band> seen = bands_of(*other);
    if (!std::ranges::all_of(seen, &Band::is_known)) continue;
    regime = std::move(*other);
    bands = std::move(seen);
  }
}

std::string engine_kind(const Regime& regime, const std::vector<Band>& bands) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(bands, test); };
  if (any([&](const Band& band) { return !is_made_by_centre(band, regime); })) return "linear growth";
  if (any(&Band::is_wick)) return "wickstretcher";
  if (regime.centre == Point{}) return "gun";
  return any([](const Band& band) { return band.unit && band.unit->displacement == Point{}; }) ? "puffer"
                                                                                               : "rake";
}

// The least period in which the centre and the near ends of its bands come back.
BigInt engine_period(const Regime& regime) {
  const Pattern late = regime.after(regime.periods);
  const Rect home = regime.start.extent()
                        .value_or(Rect{})
                        .moved(scaled(regime.centre, regime.periods))
                        .grown(regime.period * late.rule().range());
  const auto returns_in = [&](const BigInt& period) {
    const Point moves = scaled(regime.centre, period);
    const Point move{moves.x / regime.period, moves.y / regime.period};
    return scaled(move, regime.period) == moves && !(late.rule().strobes() && period.is_odd()) &&
           jumped(late, period).shifted(-move).cropped(home) == late.cropped(home);
  };
  BigInt period = regime.period;
  for (const BigInt& prime : prime_factors(period, Access(late).budget())) {
    while ((period % prime).is_zero() && returns_in(period / prime)) period = period / prime;
  }
  return period;
}

class Identifier {
 public:
  Identifier(const Pattern& pattern, const IdentifyOptions& options)
      : start_(unmarked(pattern)), options_(options), watch_(start_, std::nullopt) {}

  Identity run() {
    const bool is_ash = scatters(start_) && describe_ash(0);
    if (!is_ash && !follows_tape() && !(options_.hint && follows_hint(*options_.hint))) search();
    answer_.proved = answer_.from.has_value();
    answer_.sentence = sentence_of(answer_, start_.generation(), watch_.latest().generation());
    if (answer_.from) answer_.becomes = jumped(start_, *answer_.from - start_.generation());
    if (proved_by_ && answer_.becomes && options_.with_rules && !start_.rule().many_states() &&
        has_rule_range(start_.rule())) {
      // Ash is not one thing, so what is of interest is how it came about.
      const bool is_ash = answer_.kind == "ash" || answer_.kind == "empty";
      const Pattern& own = is_ash ? start_ : engine_ ? *engine_ : *answer_.becomes;
      answer_.rules = rule_range(own, *proved_by_ - own.generation());
    }
    return answer_;
  }

 private:
  // Runs work that may take too long. Unless the user has set the limit, it is given up after a fair effort.
  template <class Work>
  void with_effort(const Work& work) {
    const auto spent = [&] { return Access(start_).work() + watch_.work(); };
    const std::uint64_t before = spent();
    const std::uint64_t fair =
        kLeastEffort + kEffortPerCell * std::min<BigInt>(start_.population(), 1 << 20).low_bits();
    const auto is_spent = [&] {
      return !options_.most && spent() - before > fair * (watch_.is_proving() ? 4 : 1);
    };
    try {
      const StopScope effort(start_.universe(), is_spent);
      work();
    } catch (const Cancelled&) {
      if (!is_spent()) throw;
    }
  }

  bool follows_hint(const BigInt& hint) {
    if (const std::optional<Period> period = check_period(start_, hint, options_.control)) {
      describe(*period);
      return true;
    }
    std::optional<Regime> proved;
    with_effort([&] {
      for (const int wait : {0, 4, 32}) {
        for (const int multiple : {1, 2, 4}) {
          std::optional<Regime> claim =
              propose_regime(jumped(start_, hint * wait), hint * multiple, std::nullopt);
          if (!claim || !prove_regime(*claim)) continue;
          proved = std::move(claim);
          return;
        }
      }
    });
    if (proved) describe(*proved);
    return proved.has_value();
  }

  bool follows_tape() {
    constexpr int kQuickSearch = 256;
    constexpr int kSlowestProved =
        64;  // the proof waits until a ship has flown twice the period's light cone
    if (!has_tape(start_) || (options_.hint && check_period(start_, *options_.hint)) ||
        find_period(start_, kQuickSearch))
      return false;
    std::optional<BigInt> period = options_.hint;
    std::optional<Period> ship;
    with_effort([&] {
      if (!period)
        period = tape_period(start_, options_.most.value_or(kDefaultMostPeriod),
                             [&](const Pattern& now) { return scatters(now); });
    });
    if (!period) return false;
    with_effort([&] { ship = ship_made_in(start_, *period); });
    if (!ship || length_of(ship->displacement) * kSlowestProved >= ship->period)
      return !options_.hint && follows_hint(*period);
    answer_.kind = "gun";
    answer_.period = period;
    answer_.output = {{"", "", 0, direction_of(ship->displacement), ship->speed()}};
    return true;
  }

  void search() {
    const BigInt most = options_.most.value_or(kDefaultMostPeriod);
    std::optional<Period> period;
    watch_.is_answered = [&](const Pattern& now) { return !swings(watch_) && scatters(now); };
    if (!scattered_by_) with_effort([&] { period = follow_course(start_, most, watch_, options_.control); });
    if (period) return describe(*period);
    const BigInt seen = watch_.latest().generation() - start_.generation();
    if (scattered_by_ && describe_ash(*scattered_by_ - start_.generation())) return;
    if (const std::optional<Regime>& regime = watch_.regime()) return describe(*regime);
    if (swings(watch_)) with_effort([&] { fit_afresh(); });
    if (answer_.exponent) return;
    answer_.exponent = growth_exponent(watch_);
    answer_.kind = answer_.exponent ? "growing" : "unknown";
    if (answer_.exponent) {
      answer_.apgcode = fitted_code(watch_, *answer_.exponent);
      return;
    }
    // The periods of its objects may have too great a common multiple.
    with_effort([&] { describe_ash(std::min(most, seen)); });
    if (answer_.from) return;
    with_effort([&] { answer_.bounds_exponent = spread_exponent(start_, seen); });
    if (!answer_.bounds_exponent) return;
    answer_.kind = "growing";
    answer_.apgcode = kPathological;
  }

  // As apgsearch does, but over an eighth of its time.
  void fit_afresh() {
    std::vector<double> populations;
    for (Pattern now = jumped(start_, kLinearGrowthPeriods); populations.size() < kGrowthSamples / 8;
         now = jumped(now, kGrowthStride))
      populations.push_back(now.population().to_double());
    const std::optional<double> power_of_sum = fitted_power(populations, kGrowthStride);
    if (!power_of_sum) return;
    answer_.kind = "growing";
    answer_.exponent = std::min(*power_of_sum - 1, 2.0);
    answer_.apgcode = code_of_power(*power_of_sum);
  }

  // True if it is ash that flies apart. Where there are many objects that is far quicker to see than a
  // regime.
  bool scatters(const Pattern& now) {
    constexpr int kFewestCells = 500;
    const BigInt before = std::exchange(last_population_, now.population());
    if (now.population() < kFewestCells || now.population() > before + before / 16 || !has_objects(now))
      return false;
    return with_settler(now, [&](Settler& settler) {
      for (const std::size_t watch : {32, 256}) {
        const std::optional<Ash<BigInt>> ash = watched_ash(settler, now, watch);
        if (!ash) continue;
        if (ash->keeps_together() || ash->last_interaction(0)) return false;
        scattered_by_ = now.generation();
        proved_by_ = now.generation() + ash->seen_by();
        return true;
      }
      return false;
    });
  }

  void describe(const Period& period) {
    answer_.kind = period.kind();
    set_motion(period);
    answer_.from = period.first.generation();
    proved_by_ = period.first.generation() + period.period;
    answer_.facts = describe_object(period);
    if (!answer_.facts) return;
    answer_.apgcode = answer_.facts->apgcode;
    answer_.name = answer_.facts->name;
    if (period.displacement != Point{}) answer_.course = course_of(period.first);
    if (const std::optional<SettledShips> settled = settled_if_defined(period.first, 0)) {
      answer_.census = settled->census;
      answer_.ships = settled->ships;
    }
  }

  bool describe_ash(const BigInt& most) {
    const std::optional<SettledShips> settled = settled_if_defined(start_, most);
    if (!settled) return false;
    answer_.kind = "ash";
    answer_.from = settled->ash.generation();
    answer_.census = settled->census;
    answer_.ships = settled->ships;
    return true;
  }

  void describe(Regime regime) {
    proved_by_ = regime.last_generation();
    if (!regime.grows) {
      if (describe_ash(regime.start.generation() - start_.generation() + regime.period)) return;
      answer_.kind = "ash";
      answer_.from = regime_onset(start_, regime);
      return;
    }
    std::vector<Band> bands = bands_of(regime);
    recentre(regime, bands);
    proved_by_ = regime.last_generation();
    answer_.kind = engine_kind(regime, bands);
    const bool has_engine = has_one_engine(regime, bands);
    const BigInt period = has_engine ? engine_period(regime) : regime.period;
    const BigInt laps = regime.period / period;
    set_motion(
        {period, has_engine ? Point{regime.centre.x / laps, regime.centre.y / laps} : Point{}, start_});
    for (const Band& band : bands) {
      const bool feeds = has_engine && feeds_centre(band, regime);
      answer_.is_fed = answer_.is_fed || feeds;
      if (!band.unit || feeds) continue;
      const Flow flow = has_engine ? flow_of(*band.unit, band.tip.travel, regime) : Flow{1, 1};
      const std::optional<SettledShips> objects =
          settled_if_defined(band.unit->first.with_generation(regime.start.generation()), 0);
      add_output(*band.unit, objects, flow, laps);
      if (objects) add_ships(objects->ships, band.tip.travel, {flow.lengths, flow.periods * laps});
    }
    sort_courses(answer_.ships);
    answer_.from = regime_onset(start_, regime);
    engine_ = has_engine ? without_debris(regime, bands) : regime.after(regime.periods);
    if (answer_.kind == "gun") engine_ = without_bystanders(*engine_, regime.period);
    if (regime.start.population() * std::min<BigInt>(regime.period, 7200) <= kMostCountedCells)
      answer_.apgcode = regular_code(*engine_, regime.period);
    if (start_.rule() == Rule()) answer_.name = common_name(answer_.apgcode);
  }

  void set_motion(const Period& motion) {
    answer_.period = motion.period;
    answer_.displacement = motion.displacement;
    answer_.speed = motion.speed();
  }

  // A band repeats with the engine, so any stretch of the right length holds each ship of a period once.
  void add_ships(std::vector<Course> length, const Point& travel, const Flow& flow) {
    const BigInt count = flow.lengths * length.size() / flow.periods;
    if (count + answer_.ships.size() > kMostCourses) return;
    const auto along = [&](const Point& place) { return place.x * travel.x + place.y * travel.y; };
    std::ranges::stable_sort(length, {}, [&](const Course& ship) {
      return (along(ship.middle) * ship.period - along(ship.travel) * ship.generation) / ship.period %
             along(travel);
    });
    for (std::size_t i = 0; i < count; ++i) {
      Course ship = length[i % length.size()].moved(scaled(travel, i / length.size()));
      if (answer_.kind == "gun")
        ship.generation += ship.timing() % answer_.period.value_or(1) - ship.timing();
      answer_.ships.push_back(std::move(ship));
    }
  }

  // The regime's period is `laps` of the engine's.
  void add_output(const Period& unit, const std::optional<SettledShips>& settled, const Flow& flow,
                  const BigInt& laps) {
    for (const auto& [apgcode, name, count] : settled ? settled->census : std::vector<CensusEntry>(1)) {
      Output more{apgcode,
                  name,
                  count * flow.lengths / (flow.periods * laps),
                  direction_of(unit.displacement),
                  unit.speed(),
                  flow.lengths > flow.periods};
      const auto same = std::ranges::find_if(answer_.output, [&](const Output& old) {
        return std::tie(old.apgcode, old.direction, old.eaten) ==
               std::tie(more.apgcode, more.direction, more.eaten);
      });
      if (same == answer_.output.end()) {
        answer_.output.push_back(std::move(more));
      } else {
        same->count += more.count;
      }
    }
  }

  const Pattern start_;
  const IdentifyOptions& options_;
  RegimeWatch watch_;
  Identity answer_;
  BigInt last_population_ = start_.population();
  std::optional<BigInt> scattered_by_;
  std::optional<Pattern> engine_;    // late, with its output and no other debris
  std::optional<BigInt> proved_by_;  // the generation by which every transition has occurred
};

}  // namespace

std::vector<CensusEntry> Identity::output_counts() const {
  std::map<std::string, BigInt> counts;
  for (const Output& objects : output) {
    if (!objects.apgcode.empty()) counts[objects.apgcode] += objects.count;
  }
  return each(counts, GET(CensusEntry{it.first, "", it.second}));
}

Identity identify(const Pattern& pattern, const IdentifyOptions& options) {
  const Access access(pattern, options.control);
  return Identifier(pattern, options).run();
}

DESCRIBE(Output,
         {"Stream", "Objects of one sort that an engine puts out, all going one way.", Description::kTuple},
         {{"apgcode", GET(if_any(it.apgcode))},
          {"name", GET(if_any(it.name))},
          {"count/each_period", GET(only_if(!it.apgcode.empty(), it.count)),
           "how many; None if they have no code"},
          {"direction", GET(if_any(it.direction)), "north, south-east and so on; None if they stay"},
          {"speed", GET(if_any(it.speed))},
          {"eaten", GET(it.eaten), "something at the far end destroys them, more slowly than they come"}})

DESCRIBE(
    Identity, {"Identity", "What a pattern is, or becomes."},
    {{"sentence", GET(it.sentence), "the answer, for people", kDetail},
     {"kind", GET(it.kind), "such as oscillator, ash, gun or puffer; or, not proved, growing or unknown"},
     {"proved", GET(it.proved), "", kDetail},
     {"period", GET(it.period), "the least, of the pattern or of its engine"},
     {"/displacement", GET(only_if(it.period.has_value(), it.displacement))},
     {"dx", GET(only_if(it.period.has_value(), it.displacement.x))},
     {"dy", GET(only_if(it.period.has_value(), it.displacement.y))},
     {"speed", GET(if_any(it.speed))},
     {"from/onset", GET(it.from), "the generation at which it has become that"},
     {"exponent", GET(it.exponent), "of a growing one: a fit of its population to a power of time"},
     {"bounds_exponent", GET(it.bounds_exponent), "the same for its bounds, if only they grow", kIfAny},
     {"/becomes", GET(it.becomes), "the pattern at the generation `onset`"},
     {"apgcode", GET(if_any(it.apgcode)), "with yl or zz for one that grows"},
     {"name", GET(if_any(it.name))},
     {"/course", GET(it.course), "of a spaceship"},
     {GET(inlined(it.course)), kIfAny},
     {GET(it.facts), 0},
     {"min_rule", GET(if_any(it.rules ? it.rules->min_rule : ""))},
     {"max_rule", GET(if_any(it.rules ? it.rules->max_rule : ""))},
     {"free_transitions", GET(only_if(it.rules.has_value(), it.rules.value_or(RuleRange()).free_transitions)),
      "", kDetail | kIfAny},
     {"output", GET(it.output_counts()), "in one period, by apgcode", kDetail},
     {"streams", GET(it.output), "the same, by direction"},
     {"ships", GET(it.ships), "the courses of those in ash, or of those that an engine sends out in a period",
      kDetail},
     {"census", GET(it.census), "of a pattern that settles", kDetail},
     {"names/", GET(names_in(it.census))}})

}  // namespace hashlife
