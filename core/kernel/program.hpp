#pragma once

#include <atomic>

#include "kernel/machine_code.hpp"
#include "rule/decision_tree.hpp"
#include "rule/model.hpp"

namespace hashlife {

struct Kernel;
struct WideStep;
struct WideWindow;

/// What becomes, from this generation, of the cells that differ from the background.
Rule::Table table_at(const Rule& rule, int generation);

/// One generation of a two-state rule. It works on the cells that differ from the background, so it never
/// fills empty space. Finding a rule's circuit takes milliseconds, so it starts by looking cells up in its
/// table, and changes to its quickest form once that has cost as much.
class BitStep {
 public:
  enum class Way : std::uint8_t {
    kLife,     ///< B3/S23, which the kernels have by hand
    kCode,     ///< the circuit, as machine code
    kCircuit,  ///< the circuit, gate by gate
    kLookup    ///< the table itself
  };
  struct Form {
    Way way = Way::kLookup;
    Circuit circuit;
    MachineCode code;
  };
  static constexpr std::size_t kVectorsBeforeCompiling = std::size_t{1} << 17;

  BitStep(const Rule::Table& table, const Kernel& kernel);
  /// The last few are kept, with what they have compiled.
  static std::shared_ptr<const BitStep> of(const Rule::Table& table, const Kernel& kernel);

  /// The form in which to step this many vectors. Any thread may ask.
  const Form& form_for(std::size_t vectors) const {
    return is_compiled_.load(std::memory_order_acquire) ? quickest_ : form_so_far(vectors);
  }

  /// From bit 5 down, a byte's index is NE N NW E centre W, and a bit's is SE S SW.
  alignas(16) std::array<std::uint8_t, 64> lookup{};

 private:
  const Form& form_so_far(std::size_t vectors) const;
  void compile() const;

  Rule::Table table_;
  const Kernel& kernel_;
  mutable Form quickest_;
  mutable std::atomic<bool> is_compiled_ = false;
  mutable std::atomic<std::size_t> looked_up_ = 0;
};

/// A rule, made ready for one kernel.
struct Program {
  using Stepping = RuleModel::Stepping;

  /// The two cells that a byte from each of two rows of bits holds, in the widest coding.
  struct Unpacked {
    std::array<std::uint8_t, 2> states;
    /// A bit for each cell that is not quiet, and from bit 16 up for each that is not inert.
    std::uint32_t flags;
  };

  Program(const Rule& source, const Kernel& on);

  const Kernel& kernel;
  Rule rule;  ///< on the open plane
  Stepping stepping;
  unsigned states;
  unsigned planes;  ///< bits in a state
  unsigned shift;   ///< in a tree, a cell is 2^shift bits wide
  /// In a generation, a signal moves by at most 2^tick_shift bits.
  unsigned tick_shift;
  /// From an even and from an odd generation. They differ only if the rule strobes.
  std::array<std::shared_ptr<const BitStep>, 2> steps;

  // For stepping cell by cell.
  const DecisionTree* tree = nullptr;
  std::vector<Unpacked> unpacked;  ///< by the first byte, plus 256 times the second

  std::shared_ptr<const WideStep> wide;  ///< for a wide rule
};

}  // namespace hashlife
