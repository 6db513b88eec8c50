#include "kernel/program.hpp"

#include "kernel/kernel.hpp"
#include "kernel/wide_step.hpp"
#include "platform/thread.hpp"

namespace hashlife {

Rule::Table table_at(const Rule& rule, int generation) {
  if (RuleModel::of(rule).stepping == RuleModel::Stepping::kCellByCell || rule.is_wide())
    return Rule().table();
  const unsigned background = rule.background(generation) ? 511 : 0;
  const bool next_background = rule.background(generation + 1);
  Rule::Table table;
  for (unsigned block = 0; block < 512; ++block)
    table[block] = rule.table()[block ^ background] != next_background;
  return table;
}

BitStep::BitStep(const Rule::Table& table, const Kernel& kernel) : table_(table), kernel_(kernel) {
  if (table == Rule().table()) {
    quickest_.way = Way::kLife;
    is_compiled_ = true;
    return;
  }
  for (unsigned block = 0; block < 512; ++block) {
    const auto row = [&](unsigned shift) {
      return (block >> shift & 1U) << 2 | (block >> shift & 2U) | (block >> shift & 4U) >> 2;
    };
    lookup[row(6) << 3 | row(3)] |= (table[block] ? 1U : 0U) << row(0);
  }
  if (!kernel.has_lookup) compile();
}

// The thread that passes the mark compiles, and the others go on looking up meanwhile.
const BitStep::Form& BitStep::form_so_far(std::size_t vectors) const {
  static const Form looking_up;
  const std::size_t before = looked_up_.fetch_add(vectors, std::memory_order_relaxed);
  if (before >= kVectorsBeforeCompiling || before + vectors < kVectorsBeforeCompiling) return looking_up;
  compile();
  return quickest_;
}

void BitStep::compile() const {
  std::optional<Circuit> circuit = synthesise(table_, kernel_.code_bytes == 64);
  if (circuit && kernel_.code_bytes > 0) quickest_.code = MachineCode::of(*circuit, kernel_.code_bytes);
  // Beyond this many gates the look-up is quicker than the interpreter.
  constexpr std::size_t kMostInterpreted = 56;
  const bool is_short = circuit && kernel_.code_bytes != 64 && circuit->gates.size() <= kMostInterpreted;
  quickest_.way = quickest_.code.step != nullptr    ? Way::kCode
                  : is_short || !kernel_.has_lookup ? Way::kCircuit
                                                    : Way::kLookup;
  if (quickest_.way == Way::kCircuit) quickest_.circuit = circuit ? std::move(*circuit) : expand(table_);
  is_compiled_.store(true, std::memory_order_release);
}

std::shared_ptr<const BitStep> BitStep::of(const Rule::Table& table, const Kernel& kernel) {
  struct Kept {
    Rule::Table table;
    const Kernel* kernel;
    std::shared_ptr<const BitStep> step;
  };
  auto& kept = platform::of_this_thread<std::array<Kept, 8>>();
  thread_local std::size_t made = 0;
  for (const Kept& old : kept) {
    if (old.kernel == &kernel && old.table == table) return old.step;
  }
  return (kept[made++ % kept.size()] = {table, &kernel, std::make_shared<BitStep>(table, kernel)}).step;
}

Program::Program(const Rule& source, const Kernel& on)
    : kernel(on),
      rule(source.on({})),
      stepping(RuleModel::of(rule).stepping),
      states(rule.states()),
      planes(std::bit_width(states - 1)),
      shift(RuleModel::of(rule).cell_shift()),
      tick_shift(shift + std::bit_width(rule.range() - 1)),
      steps{BitStep::of(table_at(rule, 0), on), BitStep::of(table_at(rule, 1), on)} {
  if (rule.is_wide()) wide = std::make_shared<WideStep>(LargerThanLife::of(rule));
  if (stepping != Stepping::kCellByCell) return;
  tree = RuleModel::of(rule).decision_tree();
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
