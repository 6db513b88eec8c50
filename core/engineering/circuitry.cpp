// If the circuit is not restored by itself, its output may be a Herschel, which would turn back and wreck it.
// So each Herschel that appears is deleted in turn, to see if that leaves the circuit whole. One that is
// midway along a track would do so too. It is known by what it does next: it runs into a part that nothing
// has yet touched.

#include "hashlife/circuitry.hpp"

#include <boost/algorithm/string/join.hpp>
#include <cmath>
#include <deque>
#include <limits>
#include <numbers>

#include "ash/closed_up.hpp"
#include "base/text.hpp"
#include "collisions/small_patterns.hpp"
#include "engineering/circuit_runs.hpp"
#include "engineering/signal_forms.hpp"
#include "hashlife/object_names.hpp"
#include "pattern/describe.hpp"
#include "pattern/placing.hpp"
#include "pattern/two_state.hpp"

namespace hashlife::engineering {
namespace {

constexpr std::array<std::string_view, 3> kOutputRules{"free", "erase", "keep-glider"};
constexpr int kMostCircuitCells = 100'000;
constexpr int kWidestCircuit = 100'000;
// An input counts as a Herschel if it becomes one so soon, as that of a dependent conduit does.
constexpr std::int64_t kEarliestSignal = 8;
// A Herschel that reaches an untouched part so soon is on its way through the circuit.
constexpr std::int64_t kOnwardTime = 64;
// Below the repeat time a third input may meet what the first left, so such a spacing must bear a stream.
constexpr std::int64_t kInputsInStream = 6;
// Sets of outputs after which yet another is looked for.
constexpr std::size_t kMostOutputTrials = 24;

// One input's way through the circuit.
struct Passage {
  OutputRule rule = OutputRule::kFree;
  std::vector<Sighting> signals;  // those that come out
  CircuitEdits edits;
  CircuitEnd end;
  std::vector<std::int64_t> touched;  // by part of the circuit: when first, or `kNeverTouched`
  std::int64_t recovery = 0;
  Box area;  // of the circuit, and all that was active
};

constexpr std::int64_t kNeverTouched = std::numeric_limits<std::int64_t>::max();

class CircuitGauge {
 public:
  CircuitGauge(const Pattern& whole, const std::optional<Spots>& input, const Spots& signal,
               const CircuitOptions& options)
      : options_(options),
        corner_(extent_or_none(whole).corner()),
        start_(whole.generation()),
        program_(Access(whole).program(whole.rule())),
        settler_(program_, Access(whole).budget()),
        range_(whole.rule().range()),
        parts_(spots_from(whole.state_cells(), corner_), input, settler_),
        forms_(signal, settler_.shapes()),
        runs_(parts_, *program_, settler_) {
    if (options.outputs == OutputRule::kKeepGlider && !forms_.has_glider()) {
      throw InputError("the signal has no glider to keep after " + with_commas(SignalForms::kGliderTime) +
                       " generations in " + whole.rule().name());
    }
    for (const Spots& phase : parts_.idle.phases) ground_ = cells_joined(ground_, phase);
    part_of_ = clusters(ground_, range_, settler_.shapes().budget());
    find_origin();
  }

  CircuitReport measure() {
    CircuitReport report{.period = parts_.idle.phases.size(), .rule = settler_.shapes().rule()};
    report.origin = origin_ ? point_of(origin_->centre) + corner_ : Point();
    report.input = origin_       ? signal_name()
                   : parts_.ship ? course_seen(*parts_.ship, 0).name()
                                 : rle_of(shape_of(parts_.input));
    add_stage(report, "input", cells_joined(parts_.idle_at(0), parts_.input));
    const std::optional<CircuitEnd> free = runs_.finish({}, options_.most);
    std::optional<Passage> passage =
        free && free->is_restored() ? traced({.end = *free}) : with_signals_out();
    if (!passage || (passage->rule != OutputRule::kFree && options_.outputs == OutputRule::kFree)) {
      report.fault =
          fault_of(free) + (passage ? "; it is restored if its " + signal_name() + " is taken out" : "");
      if (free)
        add_stage(report, "not restored: generation " + with_commas(start_ + free->time), free->cells);
      return report;
    }
    if (std::ranges::min(passage->touched) == kNeverTouched) {
      report.fault = "the input never touches the circuit";
      return report;
    }
    report.output_rule = passage->rule;
    report.recovery = passage->recovery;
    add_outputs(report, *passage);
    if (!options_.with_repeat_time) return report;
    add_repeat_time(report, *passage);
    if (options_.outputs || passage->rule != OutputRule::kErase) return report;
    if (const std::optional<Passage> kept = restored_by(passage->signals, OutputRule::kKeepGlider)) {
      CircuitReport other;
      add_repeat_time(other, *kept);
      if (other.repeat_time != report.repeat_time) report.repeat_time_with_glider = other.repeat_time;
    }
    return report;
  }

 private:
  std::string signal_name() const { return options_.signal ? "signal" : "Herschel"; }

  void find_origin() {
    std::vector<Sighting> seen;
    Spots alone = parts_.input;
    for (std::int64_t time = 0; time <= kEarliestSignal && seen.empty() && !parts_.ship; ++time) {
      forms_.sight(alone, alone, time, seen);
      alone = settler_.shapes().stepped(alone);
    }
    if (seen.size() == 1) origin_ = seen[0];
  }

  // Outputs are described as they look when the input is the standard Herschel, at (0,0) and generation 0.
  Spot turned_back(Spot step) const {
    const Symmetry own = origin_ ? SignalForms::symmetry_of(origin_->form) : Symmetry();
    return turned(step, {own.xx, own.yx, own.xy, own.yy});
  }
  Point place_seen(Spot place) const {
    return origin_ ? point_of(turned_back(place - origin_->centre)) : point_of(place) + corner_;
  }
  Course course_seen(Object ship, std::int64_t time) const {
    ship.travel = turned_back(ship.travel);
    for (Spots& phase : ship.phases) {
      for (Spot& cell : phase) cell = turned_back(cell);
      std::ranges::sort(phase);
    }
    return course_of(ship, place_seen(0), origin_ ? BigInt(time - origin_->time) : start_ + time);
  }
  std::string orientation_seen(const Sighting& signal) const {
    const auto is_same = [&](std::size_t form) {
      const Spot probe = spot_at(1, 2);
      return turned(probe, SignalForms::symmetry_of(form)) ==
             turned_back(turned(probe, SignalForms::symmetry_of(signal.form)));
    };
    std::size_t form = 0;
    while (!is_same(form)) ++form;
    return SignalForms::name_of(form);
  }

  // Fills in what is seen on the way to its end.
  Passage traced(Passage passage) {
    passage.touched.assign(std::ranges::max(part_of_) + 1, kNeverTouched);
    passage.area = Box::round(ground_);
    runs_.follow(passage.edits, passage.end.time, [&](std::int64_t time, const Spots& cells) {
      const Spots& idle = parts_.idle_at(time);
      Spots active;
      std::ranges::set_symmetric_difference(cells, idle, std::back_inserter(active));
      for_each_near(active, ground_, 2 * range_, [&](std::size_t /*active*/, std::size_t near) {
        passage.touched[part_of_[near]] = std::min(passage.touched[part_of_[near]], time);
      });
      for_each_near(active, idle, range_,
                    [&](std::size_t /*active*/, std::size_t /*idle*/) { passage.recovery = time + 1; });
      if (!active.empty()) passage.area = passage.area.joined(Box::round(active));
    });
    return passage;
  }

  CircuitEdits edits_for(const std::vector<Sighting>& signals, OutputRule rule) const {
    return each(signals, [&](const Sighting& signal) {
      return rule == OutputRule::kErase
                 ? CircuitEdit{signal.time, forms_.cells_of(signal)}
                 : CircuitEdit{signal.time + SignalForms::kGliderTime, forms_.debris_of(signal)};
    });
  }

  std::optional<Passage> restored_by(const std::vector<Sighting>& signals, OutputRule rule) {
    if (rule == OutputRule::kKeepGlider && !forms_.has_glider()) return std::nullopt;
    CircuitEdits edits = edits_for(signals, rule);
    std::optional<CircuitEnd> end = runs_.finish(edits, options_.most);
    if (!end || !end->is_restored()) return std::nullopt;
    return traced({rule, signals, std::move(edits), std::move(*end)});
  }

  // None unless these are all of its Herschels, under the rule that was asked for.
  std::optional<Passage> with_outputs(const std::vector<Sighting>& signals) {
    std::optional<Passage> erased = restored_by(signals, OutputRule::kErase);
    std::optional<Passage> kept = restored_by(signals, OutputRule::kKeepGlider);
    const auto uses = [](const std::optional<Passage>& passage, std::size_t part) {
      return passage && passage->touched[part] != kNeverTouched;
    };
    if (!erased && !kept) return std::nullopt;
    bool eats_glider = false;
    for (std::size_t i = 0; i < signals.size(); ++i) {
      std::vector<Sighting> others = signals;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      const Passage onward =
          traced({.edits = edits_for(others, erased ? OutputRule::kErase : OutputRule::kKeepGlider),
                  .end = {signals[i].time + kOnwardTime}});
      for (std::size_t part = 0; part < onward.touched.size(); ++part) {
        if (onward.touched[part] != kNeverTouched && !uses(erased, part) && !uses(kept, part))
          return std::nullopt;
        eats_glider = eats_glider || (uses(kept, part) && !uses(erased, part));
      }
    }
    if (options_.outputs == OutputRule::kErase && !erased) works_otherwise_ = OutputRule::kKeepGlider;
    if (options_.outputs == OutputRule::kKeepGlider && !kept) works_otherwise_ = OutputRule::kErase;
    if (options_.outputs == OutputRule::kErase) return erased;
    return options_.outputs == OutputRule::kKeepGlider || eats_glider ? kept : erased ? erased : kept;
  }

  // The fewest Herschels, and of those the latest.
  std::optional<Passage> with_signals_out() {
    std::deque<std::vector<Sighting>> waiting(1);
    for (std::size_t trial = 0; trial < kMostOutputTrials && !waiting.empty() && !works_otherwise_; ++trial) {
      const std::vector<Sighting> before = std::move(waiting.front());
      waiting.pop_front();
      const CircuitEdits edits = edits_for(
          before, options_.outputs == OutputRule::kKeepGlider ? OutputRule::kKeepGlider : OutputRule::kErase);
      const std::optional<CircuitEnd> end = runs_.finish(edits, options_.most);
      std::vector<Sighting> seen;
      runs_.follow(edits, end ? end->time : options_.most, [&](std::int64_t time, const Spots& cells) {
        if (time > (origin_ ? origin_->time : 0) && (before.empty() || time >= before.back().time))
          forms_.sight(cells_without(cells, parts_.idle_at(time)), cells, time, seen);
      });
      const std::size_t older = waiting.size();
      std::ranges::reverse(seen);
      for (const Sighting& last : seen) {
        std::vector<Sighting> signals = before;
        signals.push_back(last);
        if (std::optional<Passage> passage = with_outputs(signals)) return passage;
        waiting.insert(waiting.begin() + static_cast<std::ptrdiff_t>(older), std::move(signals));
      }
    }
    return std::nullopt;
  }

  std::string fault_of(const std::optional<CircuitEnd>& end) const {
    if (works_otherwise_)
      return "it is restored only if its outputs are treated as " + output_rule_name(*works_otherwise_);
    if (!end) return "it does not settle within " + with_commas(options_.most) + " generations";
    std::vector<std::string> faults;
    for (const auto& [cells, what] :
         {std::pair(&end->missing, " of its cells missing"), std::pair(&end->extra, " left over")}) {
      if (cells->empty()) continue;
      const Point first = point_of(cells->front()) + corner_;
      faults.push_back(with_commas(cells->size()) + what + ", the first at (" + first.x.to_string() + ", " +
                       first.y.to_string() + ")");
    }
    return "it settles at generation " + with_commas(start_ + end->time) + " with " +
           boost::join(faults, ", and ");
  }

  static void add_stage(CircuitReport& report, const std::string& caption, const Spots& cells) {
    report.stages.emplace_back(caption, rle_of(shape_of(cells)));
  }

  CircuitOutput ship_output(const Object& ship, std::int64_t time) {
    const Course course = course_seen(ship, time);
    const std::string apgcode = ship.apgcode(settler_.shapes().lattice());
    const std::string name = name_in_rule(apgcode, settler_.shapes().rule());
    CircuitOutput output{course.name(), name.empty() ? apgcode : name,
                         course.timing() - (origin_ ? 0 : start_)};
    output.course = course;
    if (!parts_.ship) return output;
    const Course input = course_seen(*parts_.ship, 0);
    const auto angle_of = [](const Course& own) {
      return std::atan2(own.travel.y.to_double(), own.travel.x.to_double());
    };
    const auto turn = static_cast<unsigned>(
        std::lround(std::abs(angle_of(course) - angle_of(input)) * 180 / std::numbers::pi));
    output.delay = course.timing() - input.timing();
    output.turn = std::min(turn, 360 - turn);
    if (course.colour() && input.colour()) output.keeps_colour = course.colour() == input.colour();
    return output;
  }

  void add_outputs(CircuitReport& report, const Passage& passage) {
    for (const Sighting& signal : passage.signals) {
      const BigInt delay = signal.time - (origin_ ? origin_->time : 0);
      const std::string orientation = orientation_seen(signal);
      report.outputs.push_back({orientation + delay.to_string(), signal_name(), delay,
                                place_seen(signal.centre), start_ + signal.time, orientation});
    }
    runs_.follow(passage.edits, passage.end.time, [&](std::int64_t time, const Spots& cells) {
      for (std::size_t i = 0; i < passage.signals.size(); ++i) {
        if (passage.signals[i].time == time && (i == 0 || passage.signals[i - 1].time != time))
          add_stage(report, report.outputs[i].name + ": generation " + with_commas(start_ + time), cells);
      }
    });
    add_stage(report, "restored: generation " + with_commas(start_ + passage.end.time), passage.end.cells);
    for (const Object& ship : passage.end.ships)
      report.outputs.push_back(ship_output(ship, passage.end.time));
    std::ranges::sort(std::span(report.outputs).subspan(passage.signals.size()), {}, &CircuitOutput::name);
  }

  void add_repeat_time(CircuitReport& report, const Passage& passage) {
    const auto failing = runs_.failing_spacings(passage.edits, passage.end, passage.area);
    if (!failing) return;
    const std::int64_t period = parts_.idle.period();
    report.repeat_time = (failing->empty() ? 0 : failing->back()) + period;
    for (std::int64_t spacing = period; spacing < *report.repeat_time; spacing += period) {
      if (!std::ranges::binary_search(*failing, spacing) &&
          runs_.works_at(passage.edits, passage.end, spacing, kInputsInStream))
        report.also_works_at.push_back(spacing);
    }
  }

  const CircuitOptions& options_;
  Point corner_;  // of the pattern, which is (0,0) here
  BigInt start_;
  std::shared_ptr<const Program> program_;
  Settler settler_;
  std::int64_t range_;
  CircuitParts parts_;
  SignalForms forms_;
  CircuitRuns runs_;
  Spots ground_;                      // where the idle circuit ever has a cell
  std::vector<std::size_t> part_of_;  // each of those
  std::optional<Sighting> origin_;    // the input, if it is the signal
  std::optional<OutputRule> works_otherwise_;
};

}  // namespace
}  // namespace hashlife::engineering

namespace hashlife {

OutputRule output_rule_named(std::string_view name) {
  const auto found = std::ranges::find(engineering::kOutputRules, name);
  if (found == engineering::kOutputRules.end())
    throw InputError("outputs are treated as free, erase or keep-glider, not " + in_quotes(name));
  return static_cast<OutputRule>(found - engineering::kOutputRules.begin());
}

std::string output_rule_name(OutputRule rule) {
  return std::string(engineering::kOutputRules.at(static_cast<std::size_t>(rule)));
}

std::string CircuitReport::name() const { return boost::join(each(outputs, GET(it.name)), "_"); }

CircuitReport measure_circuit(const Pattern& pattern, const CircuitOptions& options) {
  using engineering::kMostCircuitCells;
  using engineering::kWidestCircuit;
  const auto own = [&](const Pattern& other) {
    return pattern.universe().adopt(as_two_state(other, "a circuit"));
  };
  const Pattern circuit = own(pattern);
  const std::optional<Pattern> input = options.input ? std::optional(own(*options.input)) : std::nullopt;
  const Spots signal = options.signal ? collisions::listed_cells(own(*options.signal))
                                      : collisions::cells_of_rle("o$obo$3o$2bo!");
  const Access access(pattern, options.control);
  if (const std::string why = Settler::objection(circuit.rule()); !why.empty())
    throw InputError("cannot measure a circuit: " + why);
  if (circuit.empty() || signal.empty())
    throw InputError(std::string("the ") + (signal.empty() ? "signal" : "circuit") + " is empty");
  const Pattern all = input ? circuit | *input : circuit;
  if (all.population() > kMostCircuitCells || span_of(all) > kWidestCircuit) {
    throw InputError("a circuit with its input may have up to " + with_commas(kMostCircuitCells) +
                     " cells, and be " + with_commas(kWidestCircuit) + " across");
  }
  if (options.most < 1 || options.most > kSpotReach / 64)
    throw InputError("the most generations must be from 1 to " + with_commas(kSpotReach / 64));
  const std::optional<Spots> apart =
      input ? std::optional(spots_from(input->state_cells(), extent_or_none(circuit).corner()))
            : std::nullopt;
  return with_store(circuit, [&](Store& /*store*/) {
    return engineering::CircuitGauge(circuit, apart, signal, options).measure();
  });
}

DESCRIBE(CircuitOutput, {"CircuitOutput", "A ship or a Herschel that comes out of a circuit."},
         {{"name", GET(it.name), "such as Fx77 or NW31T120"},
          {"object", GET(it.object), "Herschel, signal, or a ship's common name or apgcode"},
          {"delay", GET(it.delay), "since the input; of a ship, its timing less the input's"},
          {"offset", GET(it.offset), "of a Herschel's centre"},
          {"generation", GET(it.generation), "at which a Herschel appears"},
          {"orientation", GET(if_any(it.orientation)), "of a Herschel: F, R, B or L, and perhaps x"},
          {"/course", GET(it.course), "of a ship"},
          {GET(inlined(it.course)), kIfAny},
          {"turn", GET(it.turn), "from one ship to another, in degrees either way", kIfAny},
          {"keeps_colour", GET(it.keeps_colour), "", kIfAny}})

DESCRIBE(CircuitReport, {"Circuit", "What a reflector, conduit or converter does."},
         {{"restored", GET(it.fault.empty())},
          {"fault", GET(if_any(it.fault)), "why it does not work", kDetail},
          {"name", GET(if_any(it.name())), "those of its outputs, joined by underscores"},
          {"input", GET(it.input), "Herschel, a ship's course, or RLE"},
          {"origin", GET(it.origin), "from which the outputs are measured"},
          {"period", GET(it.period)},
          {"output_rule", GET(only_if(it.fault.empty(), output_rule_name(it.output_rule))),
           "free, erase or keep-glider"},
          {"recovery", GET(it.recovery), "the generations after which nothing more touches the circuit"},
          {"repeat_time", GET(it.repeat_time),
           "the least spacing of inputs from which every larger one works"},
          {"also_works_at", GET(it.also_works_at), "smaller spacings"},
          {"repeat_time_with_glider", GET(it.repeat_time_with_glider),
           "if outputs were erased by default, and keeping their gliders gives another", kIfAny},
          {"outputs", GET(it.outputs), "Herschels first", kDetail},
          {"stages", GET(it.stages), "RLE by caption: the start, each Herschel that comes out, and the end",
           kDetail},
          {"rule", GET(it.rule), "", kDetail}})

}  // namespace hashlife
