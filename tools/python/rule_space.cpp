#include "hashlife/rule_space.hpp"

#include "hashlife/object_names.hpp"
#include "hashlife/rule_survey.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

Rule rule_with_names(const std::vector<std::string>& names) {
  TransitionSet transitions;
  for (const std::string& name : names) transitions |= transitions_named(name);
  return rule_with(transitions);
}

std::unique_ptr<RuleSearch> rule_search(const Pattern& pattern, const RuleQuery& query,
                                        const SearchOptions& options, const std::string& path,
                                        const std::string& format, const std::function<void(Value)>& each) {
  SolutionOutput output{path, format};
  if (each) output.listener = [each](const Solution& solution) { each(described(solution)); };
  return std::make_unique<RuleSearch>(pattern, query, options, std::move(output));
}

}  // namespace

void bind_rule_space(py::module_& module) {
  module.def("name_in_rule", name_in_rule);
  module.def("rule_with", rule_with_names);
  module.def("transitions_of", [](const Rule& rule) { return transition_names(transitions_of(rule)); });

  Bound<RuleRange>(module, "RuleRange")
      .add("sample", &RuleRange::sample)
      .def(py::init([](const Rule& least, const Rule& most) { return RuleRange::between(least, most); }))
      .def("ends",
           [](const RuleRange& own) {
             return py::make_tuple(own.min_rule, own.max_rule, own.free_transitions);
           })
      .def("contains", &RuleRange::contains)
      .def("at", &RuleRange::at)
      .def("shared_with", [](const RuleRange& a, const RuleRange& b) { return a & b; });

  using Limit = std::optional<std::uint64_t>;
  py::class_<RuleQuery>(module, "RuleQuery")
      .def(py::init<unsigned, unsigned, Limit, Between, Between, std::vector<std::string>, RuleRange, bool,
                    std::optional<std::string>, Limit>());
  Bound<RuleSearch, Search>(module, "RuleSearch").add("so_far", &RuleSearch::so_far);
  add(module, "rule_search", rule_search);
  add(module, "survey",
      [](const Universe& universe, const Rule& rule, Limit soups, const std::string& seed,
         const Control& control) { return described(survey_rule(universe, rule, {soups, seed}, control)); });
}

}  // namespace hashlife::python
