#include "hashlife/algebra.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/rewind.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

Identity identity_of(const Pattern& pattern, const std::optional<BigInt>& most,
                     const std::optional<BigInt>& hint, bool with_rules, const Control& control) {
  return identify(pattern, {most, hint, with_rules, control});
}

Pattern stream_of(const Pattern& ship, const std::vector<BigInt>& gaps, const Control& control) {
  return ship_stream(ship, gaps, control);
}

}  // namespace

void bind_identity(py::module_& module) {
  HASHLIFE_RECORD(module, "RuleRange", RuleRange, min_rule, max_rule, free_transitions, generations);
  HASHLIFE_RECORD(module, "Output", Output, apgcode, name, count, direction, speed, eaten);
  HASHLIFE_RECORD(module, "Identity", Identity, kind, proved, sentence, period, displacement, speed, apgcode,
                  name, output, census, exponent, rules)
      .def_readonly("onset", &Identity::from)
      .def("output_counts", &Identity::output_counts);
  module.def("identify", identity_of, kUnlocked);
  module.def("rule_range", rule_range, kUnlocked);
  module.def("rewind", &hashlife::rewind, kUnlocked);
  module.def("ship_stream", stream_of, kUnlocked);
  module.def("stream_gaps", stream_gaps, kUnlocked);
  module.def("convolve", convolve, kUnlocked);
  module.def("match", match, kUnlocked);
  module.def("component_containing", component_containing, kUnlocked);
  module.def("components", components, kUnlocked);
  module.def("is_subset", is_subset, kUnlocked);
  module.def("octodigest", octodigest, kUnlocked);
  module.def("wechsler", wechsler, kUnlocked);
}

}  // namespace hashlife::python
