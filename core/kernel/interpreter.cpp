// Each gate is applied to a band of many words, so that decoding it costs little beside its work.
#include "kernel/interpreter.hpp"

#include "platform/thread.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kPiece = 16;  // bytes
constexpr std::size_t kPiecesInBand = 16;
using WordBand = std::array<std::uint64_t, kPiecesInBand * kPiece / 8>;

void run_gates(const Circuit& circuit, WordBand* wires) {
  WordBand* next = wires + Circuit::kRows;
  for (const Circuit::Gate& gate : circuit.gates) {
    const auto apply = [&](const auto& operation) {
      const std::uint64_t* __restrict const a = wires[gate.inputs[0]].data();
      const std::uint64_t* __restrict const b = wires[gate.inputs[1]].data();
      std::uint64_t* __restrict const result = next++->data();
      for (std::size_t i = 0; i < WordBand().size(); ++i) result[i] = operation(a[i], b[i]);
    };
    switch (gate.kind) {
      case Circuit::Kind::kWest: apply([](auto a, auto) { return a << 1; }); break;
      case Circuit::Kind::kEast: apply([](auto a, auto) { return a >> 1; }); break;
      case Circuit::Kind::kAnd: apply(std::bit_and()); break;
      case Circuit::Kind::kOr: apply(std::bit_or()); break;
      case Circuit::Kind::kXor: apply(std::bit_xor()); break;
      default: apply([](auto a, auto b) { return ~a & b; });
    }
  }
}

}  // namespace

void interpret(const Circuit& circuit, const Columns& columns) {
  auto& wires = platform::of_this_thread<std::vector<WordBand>>();
  wires.resize(std::max(wires.size(), circuit.wires()));
  WordBand* const bands = wires.data();
  std::array<std::byte*, kPiecesInBand> places{};
  std::size_t size = 0;
  const auto finish_band = [&] {
    run_gates(circuit, bands);
    for (std::size_t i = 0; i < size; ++i)
      std::memcpy(places[i], &bands[circuit.output][i * kPiece / 8], kPiece);
    size = 0;
  };
  for (std::size_t column = 0; column < columns.count; ++column) {
    for (std::size_t at = 0; at < columns.length; at += kPiece) {
      places[size] = columns.first + column * columns.stride + at;
      for (std::size_t row = 0; row < Circuit::kRows; ++row)
        std::memcpy(&bands[row][size * kPiece / 8], places[size] + row * columns.pitch, kPiece);
      if (++size == kPiecesInBand) finish_band();
    }
  }
  if (size > 0) finish_band();
}

}  // namespace hashlife
