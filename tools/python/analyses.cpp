#include <tuple>
#include "hashlife/algebra.hpp"
#include "hashlife/chart.hpp"
#include "hashlife/checkpoint.hpp"
#include "hashlife/circuitry.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/editing.hpp"
#include "hashlife/find.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/metafy.hpp"
#include "hashlife/rewind.hpp"
#include "hashlife/salvo.hpp"
#include "hashlife/split.hpp"
#include "hashlife/synthesis.hpp"
#include "hashlife/verify.hpp"
#include "hashlife/when.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

using Limit = std::optional<BigInt>;

Value period_of(const Pattern& pattern, const BigInt& most, const Limit& claim, const Control& control) {
  const std::optional<Period> found =
      claim ? check_period(pattern, *claim, control) : find_period(pattern, most, control);
  return found && found->period == claim.value_or(found->period) ? described(with_facts(*found, control))
                                                                 : Value();
}

// The samples, the exponent and the plot. The samples are tuples, since they are many.
auto series_of(const Pattern& pattern, const BigInt& generations, const BigInt& every, bool logarithmic,
               const std::optional<Rect>& window, const Control& control) {
  std::vector<std::tuple<BigInt, BigInt, std::optional<Rect>>> samples;
  GrowthPlot plot(pattern.generation(), generations, logarithmic);
  series(pattern, generations, {every, logarithmic, control, window}, [&](const Sample& sample) {
    samples.emplace_back(sample.generation, sample.population, sample.bounds);
    plot.add(sample);
  });
  return std::tuple(std::move(samples), plot.exponent(), Text{plot.svg(pattern.title("Population"))});
}

Value events_of(const Pattern& start, int kind, const Rect& window, const BigInt& population,
                const std::optional<Pattern>& needle, bool any_orientation, bool any_phase, const Limit& most,
                std::size_t count, const std::function<void(const BigInt&)>& found,
                const std::optional<std::string>& checkpoint, double interval, const Control& control) {
  const Condition condition{
      static_cast<Condition::Kind>(kind), window, population, needle, any_orientation, any_phase};
  Events events{{}, start, {}};
  const auto search = [&](const Pattern& from, const Control& own) {
    events = when(start, condition, {most, count, found, from, own});
    return events.before;
  };
  checkpoint ? Keeper(*checkpoint, start, interval, condition.name()).keep(search, control)
             : search(start, control);
  return events.generations.empty() ? Value() : described(events);
}

void bind_engineering(py::module_& module) {
  using Given = const std::optional<Pattern>&;
  add(module, "course",
      [](const Pattern& ship, const Control& control) { return described(course_of(ship, control)); });
  add(module, "measure_circuit",
      [](const Pattern& circuit, Given input, Given signal, const std::optional<std::string>& outputs,
         std::int64_t most, bool with_repeat_time, const Control& control) {
        const auto rule = outputs ? std::optional(output_rule_named(*outputs)) : std::nullopt;
        return described(measure_circuit(circuit, {input, rule, signal, most, with_repeat_time, control}));
      });
  add(module, "read_recipe",
      [](const Pattern& pattern, const std::string& lane, Given ship, const Control& control) {
        return described(read_recipe(pattern, {lane, ship, control}));
      });
  add(module, "build_recipe",
      [](const Pattern& like, const std::string& text, const std::string& lane, Given ship,
         const BigInt& spacing, const Control& control) {
        return build_recipe(like, ShipRecipe::parse(text), {lane, ship, control}, spacing);
      });
  add(module, "run_salvo",
      [](const Pattern& target, const std::string& text, Given ship, const std::string& channel,
         std::uint64_t most_lifespan, const Control& control) {
        return described(
            run_salvo(target, ShipRecipe::parse(text), {ship, Shot::parse(channel), most_lifespan, control}));
      });
}

}  // namespace

void bind_analyses(py::module_& module) {
  bind_engineering(module);
  add(module, "period", period_of);
  add(module, "settle", describing(settle));
  add(module, "rule_range", describing(rule_range));
  add(module, "check_synthesis", describing(check_synthesis));
  add(module, "identify",
      [](const Pattern& pattern, const Limit& most, const Limit& hint, bool with_rules,
         const Control& control) { return described(identify(pattern, {most, hint, with_rules, control})); });
  add(module, "split", [](const Pattern& pattern, std::optional<unsigned> halo, const Control& control) {
    return described(split(pattern, {halo, control}));
  });
  add(module, "split_ash", [](const Pattern& ash, const BigInt& lifespan) {
    return described(split(Settled{lifespan, ash, {}}));
  });
  add(module, "series", series_of);
  add(module, "when", events_of);
  add(module, "verify",
      [](const Pattern& pattern, const BigInt& generations, const std::optional<Pattern>& against, bool spot,
         unsigned samples, const BigInt& seed, std::optional<double> time_limit) {
        return described(
            verify(pattern, generations, {against, spot, samples, seed.low_bits(), {}, {}, time_limit}));
      });

  py::class_<FindOptions>(module, "FindOptions").def(py::init<bool, bool, unsigned, Control>());
  add(module, "find", describing(&hashlife::find));
  add(module, "replace",
      [](const Pattern& pattern, const Pattern& needle, const Pattern& other, const FindOptions& options) {
        return replace(pattern, find(pattern, needle, options), needle, other, options.control);
      });
  add(module, "find_move", [](const Pattern& from, const Pattern& to, bool any_orientation) {
    return described(find_move(from, to, any_orientation ? UpTo::kSymmetry : UpTo::kShift));
  });
  add(module, "metafy",
      [](const Pattern& pattern, const Pattern& off, const Pattern& on, const std::optional<Rect>& area,
         const Limit& side, unsigned times) { return metafy(pattern, off, on, {area, side, times}); });
  add(module, "demetafy",
      [](const Pattern& pattern, const Pattern& off, const Pattern& on, const Limit& side) {
        return demetafy(pattern, off, on, side);
      });
  add(module, "ship_stream",
      [](const Pattern& ship, const std::vector<BigInt>& gaps, const Control& control) {
        return ship_stream(ship, gaps, control);
      });
  add(module, "at_origin", at_origin);
  add(module, "centred", centred);
  add(module, "rewind", &hashlife::rewind);
  add(module, "refitted", refitted);
  add(module, "moved", moved);
  add(module, "turned", turned);
  add(module, "ships_on_lane", ships_on_lane);
  add(module, "stream_gaps", stream_gaps);
  add(module, "convolve", convolve);
  add(module, "match", match);
  add(module, "component_containing", component_containing);
  add(module, "components", components);
  add(module, "is_subset", is_subset);
  add(module, "octodigest", octodigest);
  add(module, "wechsler", wechsler);
  module.def("turn_warning", turn_warning);
  module.def("check_combinable", check_combinable);
  module.def("as_bits", as_bits);
  module.attr("most_events") = kMostEvents;
}

}  // namespace hashlife::python
