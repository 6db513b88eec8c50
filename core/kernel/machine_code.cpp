#include "kernel/machine_code.hpp"

#if defined(__x86_64__)
#define XBYAK_USE_MMAP_ALLOCATOR
#include <xbyak/xbyak.h>

#include "kernel/kernel.hpp"

namespace hashlife {
namespace {

class StepWriter : public Xbyak::CodeGenerator {
 public:
  StepWriter(const Circuit& circuit, unsigned vector_bytes)
      : CodeGenerator(4096 + 64 * circuit.gates.size(), Xbyak::DontSetProtectRWE),
        circuit_(circuit),
        bytes_(vector_bytes),
        holders_(vector_bytes == 64 ? 32 : 16, kNone),
        is_stored_(circuit.wires()) {
    nop(kEntry);
    push(rbp);
    mov(rbp, rsp);
    sub(rsp, static_cast<std::uint32_t>(bytes_ * circuit.wires()));
    and_(rsp, -64);
    mov(r8, ptr[rdi + offsetof(Columns, first)]);
    mov(r9, ptr[rdi + offsetof(Columns, count)]);
    mov(rdx, ptr[rdi + offsetof(Columns, pitch)]);
    Xbyak::Label column;
    Xbyak::Label vector;
    Xbyak::Label next;
    jmp(next, T_NEAR);
    L(column);
    mov(rax, r8);
    mov(rcx, ptr[rdi + offsetof(Columns, length)]);
    add(rcx, r8);
    add(r8, ptr[rdi + offsetof(Columns, stride)]);
    L(vector);
    for (; now_ < circuit.gates.size(); ++now_) write_gate(circuit.gates[now_]);
    store(ptr[rax], in_register(circuit.output));
    add(rax, bytes_);
    cmp(rax, rcx);
    jb(vector, T_NEAR);
    L(next);
    sub(r9, 1);
    jae(column, T_NEAR);
    leave();
    ret();
    setProtectModeRE();
  }

  // Sanitizers read the bytes before a function.
  static constexpr std::size_t kEntry = 16;

 private:
  using Wire = Circuit::Wire;
  static constexpr Wire kNone = 0xffff;

  Xbyak::Xmm vector(std::size_t index) const {
    return Xbyak::Xmm(static_cast<int>(index),
                      bytes_ == 64   ? Xbyak::Operand::ZMM
                      : bytes_ == 32 ? Xbyak::Operand::YMM
                                     : Xbyak::Operand::XMM,
                      static_cast<int>(8 * bytes_));
  }
  Xbyak::Address home_of(Wire wire) const {
    return wire == 0               ? ptr[rax]
           : wire < Circuit::kRows ? ptr[rax + rdx * wire]
                                   : ptr[rsp + std::size_t{bytes_} * wire];
  }
  void copy(const Xbyak::Xmm& to, const Xbyak::Operand& from) {
    bytes_ == 16 ? movups(to, from) : vmovups(to, from);
  }
  void store(const Xbyak::Address& to, const Xbyak::Xmm& from) {
    bytes_ == 16 ? movups(to, from) : vmovups(to, from);
  }

  // The gate that reads a wire next, from `first` on; beyond the last if only the output does, and more if
  // none.
  std::size_t next_use(Wire wire, std::size_t first) const {
    while (first < circuit_.gates.size() && std::ranges::count(circuit_.gates[first].inputs, wire) == 0)
      ++first;
    return first < circuit_.gates.size() || wire == circuit_.output ? first : kNone;
  }

  // Frees the register whose wire is wanted latest.
  std::size_t free_register() {
    const auto latest =
        std::ranges::max_element(holders_, {}, [&](Wire wire) { return next_use(wire, now_); });
    const std::size_t index = latest - holders_.begin();
    if (next_use(*latest, now_) != kNone && *latest >= Circuit::kRows && !is_stored_[*latest]) {
      store(home_of(*latest), vector(index));
      is_stored_[*latest] = true;
    }
    return index;
  }

  Xbyak::Xmm in_register(Wire wire) {
    std::size_t index = std::ranges::find(holders_, wire) - holders_.begin();
    if (index == holders_.size()) {
      holders_[index = free_register()] = wire;
      copy(vector(index), home_of(wire));
    }
    return vector(index);
  }

  // Most of these instructions overwrite their first input, so that should be one that is finished with.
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

  void write_gate(Circuit::Gate gate) {
    using enum Circuit::Kind;
    put_spent_input_first(gate);
    const Xbyak::Xmm a = in_register(gate.inputs[0]);
    const Xbyak::Xmm b = in_register(gate.inputs[1]);
    const Xbyak::Xmm c = in_register(gate.inputs[2]);
    const std::size_t index = next_use(gate.inputs[0], now_ + 1) == kNone ? a.getIdx() : free_register();
    const Xbyak::Xmm to = vector(index);
    holders_[index] = static_cast<Wire>(Circuit::kRows + now_);
    const bool is_sse = bytes_ == 16;
    if ((is_sse || gate.kind == kTernary) && to.getIdx() != a.getIdx()) copy(to, a);
    switch (gate.kind) {
      case kWest: return is_sse ? paddq(to, to) : vpaddq(to, a, a);
      case kEast: return is_sse ? psrlq(to, 1) : vpsrlq(to, a, 1);
      case kAnd: return is_sse ? pand(to, b) : vpand(to, a, b);
      case kOr: return is_sse ? por(to, b) : vpor(to, a, b);
      case kXor: return is_sse ? pxor(to, b) : vpxor(to, a, b);
      case kAndNot: return is_sse ? pandn(to, b) : vpandn(to, a, b);
      case kTernary: return vpternlogq(to, b, c, gate.truth);
    }
  }

  const Circuit& circuit_;
  unsigned bytes_;
  std::size_t now_ = 0;
  std::vector<Wire> holders_;  // by register
  std::vector<bool> is_stored_;
};

}  // namespace

MachineCode MachineCode::of(const Circuit& circuit, unsigned vector_bytes) {
  try {
    const auto writer = std::make_shared<StepWriter>(circuit, vector_bytes);
    return {
        reinterpret_cast<decltype(step)>(const_cast<std::uint8_t*>(writer->getCode()) + StepWriter::kEntry),
        writer};
  } catch (const Xbyak::Error& error) {
    if (static_cast<int>(error) != Xbyak::ERR_CANT_PROTECT) throw;
    return {};
  }
}

}  // namespace hashlife
#else
hashlife::MachineCode hashlife::MachineCode::of(const Circuit& /*circuit*/, unsigned /*vector_bytes*/) {
  return {};
}
#endif
