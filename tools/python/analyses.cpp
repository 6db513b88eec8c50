#include <tuple>
#include "hashlife/chart.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/find.hpp"
#include "hashlife/metafy.hpp"
#include "hashlife/period.hpp"
#include "hashlife/series.hpp"
#include "hashlife/settle.hpp"
#include "hashlife/verify.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

struct SeriesResult {
  std::vector<std::tuple<BigInt, BigInt, std::optional<Rect>>> samples;  // as tuples, since they are many
  std::optional<double> exponent;
  Text svg;
};

SeriesResult series_of(const Pattern& pattern, const BigInt& generations, const BigInt& every,
                       bool logarithmic, const std::optional<Rect>& window, const Control& control) {
  SeriesResult result;
  GrowthPlot plot(pattern.generation(), generations, logarithmic);
  series(pattern, generations, {every, logarithmic, control, window}, [&](const Sample& sample) {
    result.samples.emplace_back(sample.generation, sample.population, sample.bounds);
    plot.add(sample);
  });
  result.exponent = plot.exponent();
  result.svg = {plot.svg(pattern.title("Population"))};
  return result;
}

Verdict verdict_of(const Pattern& pattern, const BigInt& generations, const std::optional<Pattern>& against,
                   bool spot, unsigned samples, const BigInt& seed, bool refuse_hours,
                   const Control& control) {
  return verify(pattern, generations, {against, spot, samples, seed.low_bits(), {}, control, refuse_hours});
}

std::optional<Move> move_of(const Pattern& from, const Pattern& to, bool any_orientation) {
  return find_move(from, to, any_orientation ? UpTo::kSymmetry : UpTo::kShift);
}

Found found_in(const Pattern& pattern, const Pattern& needle, bool any_orientation, bool any_phase,
               unsigned margin, const Control& control) {
  return find(pattern, needle, {any_orientation, any_phase, margin, control});
}

Pattern tiled(const Pattern& pattern, const Pattern& off, const Pattern& on, const std::optional<Rect>& area,
              const std::optional<BigInt>& side, unsigned times) {
  return metafy(pattern, off, on, {area, side, times});
}

}  // namespace

void bind_analyses(py::module_& module) {
  HASHLIFE_RECORD(module, "Period", Period, period, displacement, first)
      .def("kind", &Period::kind, kUnlocked)
      .def("speed", &Period::speed);
  HASHLIFE_RECORD(module, "Rotor", ObjectFacts::Rotor, rotor, stator, volatility, strict_volatility);
  HASHLIFE_RECORD(module, "ObjectFacts", ObjectFacts, apgcode, name, symmetry, mod, heat, rotor);
  HASHLIFE_RECORD(module, "CensusEntry", CensusEntry, apgcode, count);
  HASHLIFE_RECORD(module, "Settled", Settled, lifespan, ash, census);
  HASHLIFE_RECORD(module, "Series", SeriesResult, samples, exponent, svg);
  HASHLIFE_RECORD(module, "Mismatch", Mismatch, generation, cell, plain_state, other_state);
  HASHLIFE_RECORD(module, "Coverage", SpotCoverage, samples, windows, live_cells, window_side,
                  generations_each);
  HASHLIFE_RECORD(module, "Verdict", Verdict, mismatch, coverage);
  HASHLIFE_RECORD(module, "Move", Move, orientation, shift);
  HASHLIFE_RECORD(module, "Matches", Matches, orientation, phase, shape, corners);
  HASHLIFE_RECORD(module, "Found", Found, count, by_form);
  module.def("find_period", find_period, kUnlocked);
  module.def("check_period", check_period, kUnlocked);
  module.def("describe_object", describe_object, kUnlocked);
  module.def("settle", settle, kUnlocked);
  module.def("at_origin", at_origin, kUnlocked);
  module.def("turn_warning", turn_warning);
  module.def("check_combinable", check_combinable);
  module.def("series", series_of, kUnlocked);
  module.def("verify", verdict_of, kUnlocked);
  module.def("find_move", move_of, kUnlocked);
  module.def("centred", centred, kUnlocked);
  module.def("find", found_in, kUnlocked);
  module.def("replace", &hashlife::replace, kUnlocked);
  module.def("metafy", tiled, kUnlocked);
  module.def("common_name", common_name);
}

}  // namespace hashlife::python
