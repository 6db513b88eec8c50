// Every instruction is one word: a pattern from Arm's manual, with registers in bits 0, 5 and 16.

#include <cstring>

#include "kernel/kernel.hpp"
#include "kernel/registers.hpp"

namespace hashlife {
namespace {

class NeonWriter {
 public:
  explicit NeonWriter(const Circuit& circuit) {
    const std::size_t frame_pages = (kVectorBytes * circuit.wires() + 4095) / 4096;
    put(kSubtractPages | frame_pages << 10, kStack, kStack);
    load_field(kFirst, offsetof(Columns, first));
    load_field(kCount, offsetof(Columns, count));
    load_field(kStride, offsetof(Columns, stride));
    load_field(kLength, offsetof(Columns, length));
    load_field(kPitch, offsetof(Columns, pitch));
    put(kAdd, kTwoPitches, kPitch, kPitch);
    const std::size_t entry = words.size();
    put(0);
    const std::size_t column = words.size();
    put(kAdd, kAt, kFirst, kZero);
    put(kAdd, kEnd, kFirst, kLength);
    put(kAdd, kFirst, kFirst, kStride);
    const std::size_t vector = words.size();
    for (const Instruction& step : on_registers(circuit, kVectors)) write(step);
    put(kCompare, kZero, kAt, kEnd);
    put(branch(kIfLower, words.size(), vector));
    words[entry] = branch(kAlways, entry, words.size());
    put(kCountDown, kCount, kCount);
    put(branch(kUnlessLower, words.size(), column));
    put(kAddPages | frame_pages << 10, kStack, kStack);
    put(kReturn);
  }

  std::vector<std::uint32_t> words;

 private:
  static constexpr std::size_t kVectorBytes = 16;
  static constexpr unsigned kVectors = 24;  // a caller expects v8 to v15 to be kept
  enum Register : std::uint8_t {
    kColumns,
    kFirst,
    kCount,
    kStride,
    kLength,
    kPitch,
    kTwoPitches,
    kAt,
    kEnd,
    kStack = 31,
    kZero = 31
  };
  enum Condition : std::uint8_t { kUnlessLower = 2, kIfLower = 3, kAlways = 14 };

  static constexpr std::uint32_t kAdd = 0x8b000000;
  static constexpr std::uint32_t kCompare = 0xeb000000;
  static constexpr std::uint32_t kCountDown = 0xf1000400;
  static constexpr std::uint32_t kAddPages = 0x91400000;
  static constexpr std::uint32_t kSubtractPages = 0xd1400000;
  static constexpr std::uint32_t kReturn = 0xd65f03c0;
  static constexpr std::uint32_t kLoadWord = 0xf9400000;  // these three take an index in bit 10
  static constexpr std::uint32_t kLoadVector = 0x3dc00000;
  static constexpr std::uint32_t kStoreVector = 0x3d800000;
  static constexpr std::uint32_t kLoadVectorAtSum = 0x3ce06800;
  static constexpr std::uint32_t kStoreVectorAndMoveOn = 0x3c810400;

  static unsigned vector_register(unsigned index) { return index < 8 ? index : index + 8; }
  static std::uint32_t branch(Condition condition, std::size_t from, std::size_t to) {
    return 0x54000000 | (to - from) % (1U << 19) << 5 | condition;
  }

  void put(std::uint32_t pattern, unsigned target = 0, unsigned first = 0, unsigned second = 0) {
    words.push_back(pattern | target | first << 5 | second << 16);
  }
  void load_field(Register target, std::size_t offset) {
    put(kLoadWord | offset / 8 << 10, target, kColumns);
  }

  void write(const Instruction& step) {
    const unsigned target = vector_register(step.target);
    switch (step.kind) {
      case Instruction::Kind::kLoad:
        if (step.wire >= Circuit::kRows) return put(kLoadVector | step.wire << 10, target, kStack);
        return put(kLoadVectorAtSum, target, kAt, std::array{kZero, kPitch, kTwoPitches}[step.wire]);
      case Instruction::Kind::kSpill: return put(kStoreVector | step.wire << 10, target, kStack);
      case Instruction::Kind::kResult: return put(kStoreVectorAndMoveOn, target, kAt);
      case Instruction::Kind::kGate:
        return write_gate(step.gate.kind, target, vector_register(step.inputs[0]),
                          vector_register(step.inputs[1]));
    }
  }

  void write_gate(Circuit::Kind kind, unsigned to, unsigned a, unsigned b) {
    switch (kind) {
      case Circuit::Kind::kWest: return put(0x4ee08400, to, a, a);  // add
      case Circuit::Kind::kEast: return put(0x6f7f0400, to, a);     // ushr 1
      case Circuit::Kind::kAnd: return put(0x4e201c00, to, a, b);
      case Circuit::Kind::kOr: return put(0x4ea01c00, to, a, b);
      case Circuit::Kind::kXor: return put(0x6e201c00, to, a, b);
      default: return put(0x4e601c00, to, b, a);  // bic
    }
  }
};

}  // namespace

std::vector<std::uint8_t> assemble(const Circuit& circuit, unsigned /*vector_bytes*/) {
  const std::vector<std::uint32_t> words = NeonWriter(circuit).words;
  std::vector<std::uint8_t> code(words.size() * sizeof words[0]);
  std::memcpy(code.data(), words.data(), code.size());
  return code;
}

}  // namespace hashlife
