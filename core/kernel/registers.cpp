#include "kernel/registers.hpp"

#include <algorithm>
#include <utility>

namespace hashlife {
namespace {

class RegisterChooser {
 public:
  RegisterChooser(const Circuit& circuit, unsigned registers)
      : circuit_(circuit), holders_(registers, kNone), is_stored_(circuit.wires()) {}

  std::vector<Instruction> run() {
    for (; now_ < circuit_.gates.size(); ++now_) add_gate(circuit_.gates[now_]);
    const unsigned result = in_register(circuit_.output);
    steps_.push_back({Instruction::Kind::kResult, result});
    return std::move(steps_);
  }

 private:
  using Wire = Circuit::Wire;
  static constexpr Wire kNone = 0xffff;

  // The gate that reads a wire next, from `first` on; beyond the last if only the output does, and more if
  // none.
  std::size_t next_use(Wire wire, std::size_t first) const {
    while (first < circuit_.gates.size() && std::ranges::count(circuit_.gates[first].inputs, wire) == 0)
      ++first;
    return first < circuit_.gates.size() || wire == circuit_.output ? first : kNone;
  }

  // Frees the register whose wire is wanted latest.
  unsigned free_register() {
    const auto latest =
        std::ranges::max_element(holders_, {}, [&](Wire wire) { return next_use(wire, now_); });
    const unsigned index = latest - holders_.begin();
    if (next_use(*latest, now_) != kNone && *latest >= Circuit::kRows && !is_stored_[*latest]) {
      steps_.push_back({Instruction::Kind::kSpill, index, *latest});
      is_stored_[*latest] = true;
    }
    return index;
  }

  unsigned in_register(Wire wire) {
    unsigned index = std::ranges::find(holders_, wire) - holders_.begin();
    if (index == holders_.size()) {
      holders_[index = free_register()] = wire;
      steps_.push_back({Instruction::Kind::kLoad, index, wire});
    }
    return index;
  }

  // Most of x86's instructions overwrite their first input, so that should be one that is finished with.
  void put_spent_input_first(Circuit::Gate& gate) const {
    const auto is_spent = [&](std::size_t input) { return next_use(gate.inputs[input], now_ + 1) == kNone; };
    const std::size_t other = is_spent(1) ? 1 : 2;
    if (is_spent(0) || !is_spent(other) || gate.kind == Circuit::Kind::kAndNot) return;
    std::swap(gate.inputs[0], gate.inputs[other]);
    const unsigned bit = 4U >> other;
    const std::uint8_t truth = std::exchange(gate.truth, 0);
    for (unsigned row = 0; row < 8; ++row) {
      const bool differ = ((row & 4) != 0) != ((row & bit) != 0);
      gate.truth |= (truth >> (differ ? row ^ 4 ^ bit : row)) % 2 << row;
    }
  }

  void add_gate(Circuit::Gate gate) {
    put_spent_input_first(gate);
    const std::array inputs{in_register(gate.inputs[0]), in_register(gate.inputs[1]),
                            in_register(gate.inputs[2])};
    const unsigned target = next_use(gate.inputs[0], now_ + 1) == kNone ? inputs[0] : free_register();
    holders_[target] = static_cast<Wire>(Circuit::kRows + now_);
    steps_.push_back({Instruction::Kind::kGate, target, 0, gate, inputs});
  }

  const Circuit& circuit_;
  std::size_t now_ = 0;
  std::vector<Wire> holders_;  // by register
  std::vector<bool> is_stored_;
  std::vector<Instruction> steps_;
};

}  // namespace

std::vector<Instruction> on_registers(const Circuit& circuit, unsigned registers) {
  return RegisterChooser(circuit, registers).run();
}

}  // namespace hashlife
