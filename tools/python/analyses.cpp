// Results cross as tuples, in the order of the fields of the package's classes.

#include "hashlife/chart.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/find.hpp"
#include "hashlife/metafy.hpp"
#include "hashlife/period.hpp"
#include "hashlife/render.hpp"
#include "hashlife/series.hpp"
#include "hashlife/settle.hpp"
#include "hashlife/verify.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

template <class Value, class Convert>
auto if_any(const std::optional<Value>& value, const Convert& convert) {
  return value ? std::optional(convert(*value)) : std::nullopt;
}

auto period_of(const Pattern& pattern, const BigInt& most, bool claimed, const Control& control) {
  const auto facts_of = [](const ObjectFacts& facts) {
    return std::tuple(std::tuple(facts.apgcode, facts.name, facts.symmetry, facts.mod, facts.heat),
                      if_any(facts.rotor, [](const ObjectFacts::Rotor& cells) {
                        return std::tuple(cells.volatility, cells.strict_volatility, cells.rotor,
                                          cells.stator);
                      }));
  };
  return if_any(claimed ? check_period(pattern, most, control) : find_period(pattern, most, control),
                [&](const Period& found) {
                  return std::tuple(found.period, found.displacement, found.kind(), found.speed(),
                                    found.first, if_any(describe_object(found, control), facts_of));
                });
}

auto settled_of(const Pattern& pattern, const BigInt& most, const Control& control) {
  return if_any(settle(pattern, most, control), [](const Settled& settled) {
    return std::tuple(settled.lifespan, settled.ash, each_of(settled.census, [](const CensusEntry& entry) {
                        return std::pair(entry.apgcode, entry.count);
                      }));
  });
}

auto series_of(const Pattern& pattern, const BigInt& generations, const BigInt& every, bool logarithmic,
               const std::string& title, const Control& control) {
  std::vector<std::tuple<BigInt, BigInt, std::optional<Rect>>> samples;
  GrowthPlot plot(pattern.generation(), generations, logarithmic);
  series(pattern, generations, {every, logarithmic, control}, [&](const Sample& sample) {
    samples.emplace_back(sample.generation, sample.population, sample.bounds);
    plot.add(sample);
  });
  return std::tuple(std::move(samples), plot.exponent(), Text{plot.svg(title)});
}

auto verdict_of(const Pattern& pattern, const BigInt& generations, const std::optional<Pattern>& against,
                bool spot, unsigned samples, const BigInt& seed, const Control& control) {
  const Verdict verdict =
      verify(pattern, generations, {against, spot, samples, seed.low_bits(), {}, control});
  return std::pair(if_any(verdict.mismatch,
                          [](const Mismatch& wrong) {
                            return std::tuple(wrong.generation, wrong.cell, wrong.plain_state,
                                              wrong.other_state);
                          }),
                   if_any(verdict.coverage, [](const SpotCoverage& covered) {
                     return std::tuple(covered.samples, covered.windows, covered.live_cells,
                                       covered.window_side, covered.generations_each);
                   }));
}

auto move_of(const Pattern& from, const Pattern& to, bool any_orientation) {
  return if_any(find_move(from, to, any_orientation ? UpTo::kSymmetry : UpTo::kShift),
                [](const Move& move) { return std::pair(move.orientation, move.shift); });
}

Found found_in(const Pattern& pattern, const Pattern& needle, bool any_orientation, bool any_phase,
               unsigned margin, const Control& control) {
  return find(pattern, needle, {any_orientation, any_phase, margin, control});
}

auto forms_of(const Found& found) {
  return each_of(found.by_form, [](const Matches& form) {
    return std::tuple(form.orientation, form.phase, form.shape, form.corners);
  });
}

Pattern tiled(const Pattern& pattern, const Pattern& off, const Pattern& on, const std::optional<Rect>& area,
              const std::optional<BigInt>& side, unsigned times) {
  return metafy(pattern, off, on, {area, side, times});
}

void bind_pictures(py::module_& module) {
  py::class_<Viewport>(module, "Viewport")
      .def(py::init(&Viewport::fitting))
      .def_readonly("width", &Viewport::width)
      .def_readonly("height", &Viewport::height)
      .def_readwrite("shrink", &Viewport::shrink)
      .def_readwrite("magnify", &Viewport::magnify)
      .def("area", &Viewport::area)
      .def("centred_on", &Viewport::centred_on)
      .def("sized_to", &Viewport::sized_to);
  module.def(
      "draw",
      [](const Pattern& pattern, const Viewport& view, bool as_text) {
        const Picture picture = render(pattern, view);
        return Bytes{as_text ? picture.text() : picture.png()};
      },
      kUnlocked);
  module.def(
      "frames",
      [](const Pattern& pattern, unsigned frames, const BigInt& step, bool follow, const Control& control) {
        return animation_frames(pattern, {frames, step, follow}, control);
      },
      kUnlocked);
  module.def(
      "gif",
      [](const std::vector<Pattern>& frames, const Viewport& view, unsigned delay, const Control& control) {
        return Bytes{gif(frames, view, delay, control)};
      },
      kUnlocked);
}

}  // namespace

void bind_analyses(py::module_& module) {
  py::class_<Found>(module, "Found").def_readonly("count", &Found::count).def("forms", forms_of);
  module.def("period", period_of, kUnlocked);
  module.def("settle", settled_of, kUnlocked);
  module.def("series", series_of, kUnlocked);
  module.def("verify", verdict_of, kUnlocked);
  module.def("find_move", move_of, kUnlocked);
  module.def("centred", centred, kUnlocked);
  module.def("find", found_in, kUnlocked);
  module.def("replace", &hashlife::replace, kUnlocked);
  module.def("metafy", tiled, kUnlocked);
  module.def("common_name", common_name);
  bind_pictures(module);
}

}  // namespace hashlife::python
