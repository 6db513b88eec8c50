#include "hashlife/split.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {

void bind_pieces(py::module_& module) {
  HASHLIFE_RECORD(module, "Piece", Piece, pattern, bounds, period, displacement, apgcode, name);
  module.def(
      "split",
      [](const Pattern& pattern, std::optional<unsigned> halo, const Control& control) {
        return split(pattern, {halo, control});
      },
      kUnlocked);
  module.def(
      "split_ash",
      [](const Pattern& ash, const BigInt& lifespan, const Control& control) {
        return split(Settled{lifespan, ash, {}}, control);
      },
      kUnlocked);
}

}  // namespace hashlife::python
