#include <xbyak/xbyak.h>

#include "kernel/kernel.hpp"
#include "kernel/registers.hpp"

namespace hashlife {
namespace {

class StepWriter : public Xbyak::CodeGenerator {
 public:
  StepWriter(const Circuit& circuit, unsigned vector_bytes, std::vector<std::uint8_t>& code)
      : CodeGenerator(code.size(), code.data()), bytes_(vector_bytes) {
    constexpr std::size_t kPage = 4096;
    const std::size_t frame = bytes_ * circuit.wires();
    push(rbp);
    mov(rbp, rsp);
    sub(rsp, static_cast<std::uint32_t>(frame));
    // Windows gives a stack its pages only if they are touched in order.
    for (std::size_t depth = kPage / 2; depth < frame; depth += kPage / 2) test(ptr[rbp - depth], eax);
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
    for (const Instruction& step : on_registers(circuit, bytes_ == 64 ? 32 : 16)) write(step);
    add(rax, bytes_);
    cmp(rax, rcx);
    jb(vector, T_NEAR);
    L(next);
    sub(r9, 1);
    jae(column, T_NEAR);
    leave();
    ret();
  }

 private:
  using Wire = Circuit::Wire;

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

  void write(const Instruction& step) {
    switch (step.kind) {
      case Instruction::Kind::kLoad: return copy(vector(step.target), home_of(step.wire));
      case Instruction::Kind::kSpill: return store(home_of(step.wire), vector(step.target));
      case Instruction::Kind::kResult: return store(ptr[rax], vector(step.target));
      case Instruction::Kind::kGate:
        return write_gate(step.gate, vector(step.target), vector(step.inputs[0]), vector(step.inputs[1]),
                          vector(step.inputs[2]));
    }
  }

  void write_gate(const Circuit::Gate& gate, const Xbyak::Xmm& to, const Xbyak::Xmm& a, const Xbyak::Xmm& b,
                  const Xbyak::Xmm& c) {
    using enum Circuit::Kind;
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

  unsigned bytes_;
};

}  // namespace

std::vector<std::uint8_t> assemble(const Circuit& circuit, unsigned vector_bytes) {
  std::vector<std::uint8_t> code(4096 + 64 * circuit.gates.size());
  const std::size_t size = StepWriter(circuit, vector_bytes, code).getSize();
  code.resize(size);
  return code;
}

}  // namespace hashlife
