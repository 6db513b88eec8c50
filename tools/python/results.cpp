// Results cross as `Value`s, which are made without the GIL, and become Python's own objects afterwards. The
// classes are written from the same descriptions, by `write_results.py`.

#include <tuple>
#include "hashlife/catalyses.hpp"
#include "hashlife/circuitry.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/devices.hpp"
#include "hashlife/find.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/rule_space.hpp"
#include "hashlife/rule_survey.hpp"
#include "hashlife/salvo.hpp"
#include "hashlife/series.hpp"
#include "hashlife/soup.hpp"
#include "hashlife/spark.hpp"
#include "hashlife/split.hpp"
#include "hashlife/synthesis.hpp"
#include "hashlife/verify.hpp"
#include "hashlife/when.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

template <class... Results>
auto descriptions_of() {
  return each_of(std::vector<const Description*>{&Results::fields()...}, [](const Description* own) {
    const auto fields = each_of(own->fields, [](const Description::Field& field) {
      return std::tuple(field.name(Audience::kPython), field.type, field.meaning);
    });
    return std::tuple(own->name, own->meaning, static_cast<int>(own->form), fields);
  });
}

struct Converter {
  py::object like;  // makes the package's pattern from a native one
  py::module_ package = py::module_::import("hashlife");
  py::object counter = py::module_::import("collections").attr("Counter");

  // The lists of a record are tuples, since it cannot be changed.
  py::object operator()(const Value& value, bool is_in_record = false) const {
    using Object = py::object;
    return value.visit(
        [](std::monostate) -> Object { return py::none(); },
        [](const auto& plain) { return py::cast(plain); },
        [](const std::string& text) -> Object { return str_of(text); },
        [&](const Point& point) { return package.attr("Point")(point.x, point.y); },
        [&](const Rect& box) { return package.attr("Rect")(box.x, box.y, box.width, box.height); },
        [](const Range& range) {
          return py::module_::import("builtins").attr("range")(range.start, range.end());
        },
        [&](const Rule& rule) { return package.attr("Rule").attr("_of")(Rule(rule)); },
        [&](const Pattern& pattern) { return like(Pattern(pattern)); },
        [&](const std::vector<CensusEntry>& census) {
          Object counts = counter();
          for (const CensusEntry& entry : census) counts[str_of(entry.apgcode)] = entry.count;
          return counts;
        },
        [&](const std::vector<Value>& values) {
          py::list all;
          for (const Value& own : values) all.append((*this)(own));
          return is_in_record ? Object(py::tuple(all)) : Object(all);
        },
        [&](const Named<Value>& values) {
          Object all = py::dict();
          for (const auto& [key, own] : values) all[str_of(key)] = (*this)(own);
          return all;
        },
        [&](const Record& record) {
          py::list fields;
          for (std::size_t i = 0; i < record.values.size(); ++i) {
            if (!record.description->fields[i].name(Audience::kPython).empty())
              fields.append((*this)(record.values[i], true));
          }
          return package.attr(record.description->name.c_str())(*fields);
        });
  }
};

}  // namespace

void bind_results(py::module_& module) {
  py::class_<Value>(module, "Value")
      .def(
          "taken", [](const Value& value, const py::object& like) { return Converter{like}(value); },
          py::arg("like") = py::none());
  module.def("descriptions",
             descriptions_of<Census, DeviceInfo, DeviceStats, Events, Findings, Found, Identity, LevelStats,
                             Loaded, LongLived, Match, Matches, Mismatch, Move, Output, PeriodFacts, Piece,
                             RecipeClash, RuledFinding, RuleRange, Sample, Settled, SparkSource, SpotCoverage,
                             Stats, SynthesisCheck, Verdict, CommonObject, RuleSpace, RuleSurvey, Solution,
                             SpeedTotal, CircuitOutput, CircuitReport, Course, Lane, LaneReading, Salvo,
                             Salvos, Absence, Catalyses, PlacedCatalyst, RuledCatalysis, Sighting>);
}

}  // namespace hashlife::python
