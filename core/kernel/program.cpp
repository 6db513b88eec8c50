#include "kernel/program.hpp"

#include <bit>

#include "rule/families/rule_file.hpp"

namespace hashlife {

Program::Program(const Rule& source, const Kernel& on)
    : kernel(on),
      rule(source.on({})),
      stepping(RuleModel::of(rule).stepping),
      states(rule.states()),
      planes(std::bit_width(states - 1)),
      shift(RuleModel::of(rule).cell_shift()),
      circuits(compile(rule)) {
  if (stepping != Stepping::kCellByCell) return;
  tree = &RuleFile::of(rule)->tree;
  const StateSet quiet = tree->quiet_states();
  const StateSet inert = tree->inert_states();
  unpacked.resize(std::size_t{1} << 16);
  for (unsigned bytes = 0; bytes < unpacked.size(); ++bytes) {
    for (unsigned cell = 0; cell < 2; ++cell) {
      const auto part = [&](unsigned row) { return (bytes >> (8 * row + 4 * cell)) % 16; };
      const unsigned state = part(0) | part(1) << 4;
      unpacked[bytes].states[cell] = static_cast<std::uint8_t>(state);
      unpacked[bytes].flags |= ((quiet[state] ? 0U : 1U) | (inert[state] ? 0U : 1U << 16)) << cell;
    }
  }
}

}  // namespace hashlife
