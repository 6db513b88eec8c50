#include "rule/circuit.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

namespace hashlife {
namespace {

using Order = std::vector<Circuit::Wire>;  // inputs, the one asked last first

// Builds the reduced decision diagram bottom up, with a fresh wire for each gate.
Circuit diagram(Circuit::Kind kind, const Rule::Table& truth, const Order& order) {
  std::vector<unsigned> index{0};
  for (const Circuit::Wire input : order) {
    for (std::size_t i = 0, half = index.size(); i < half; ++i) index.push_back(index[i] | 1U << input);
  }
  std::vector<Circuit::Wire> wires(index.size());
  std::ranges::transform(index, wires.begin(),
                         [&](unsigned i) { return truth[i] ? Circuit::kOne : Circuit::kZero; });

  Circuit circuit{kind, {}, 0};
  for (const Circuit::Wire input : order) {
    const std::size_t first = circuit.gates.size();
    const auto choose = [&](Circuit::Wire if_zero, Circuit::Wire if_one) {
      if (if_zero == if_one) return if_zero;
      if (if_zero == Circuit::kZero && if_one == Circuit::kOne) return input;
      for (std::size_t g = first; g < circuit.gates.size(); ++g) {
        const Circuit::Gate& gate = circuit.gates[g];
        if (gate.if_zero == if_zero && gate.if_one == if_one) return gate.output;
      }
      const auto output = static_cast<Circuit::Wire>(Circuit::kFirstGateWire + circuit.gates.size());
      circuit.gates.push_back({input, if_one, if_zero, output});
      return output;
    };
    for (std::size_t i = 0; i < wires.size() / 2; ++i) wires[i] = choose(wires[2 * i], wires[2 * i + 1]);
    wires.resize(wires.size() / 2);
  }
  circuit.output = wires[0];
  return circuit;
}

// Gives the wire of a gate that has been read for the last time to a later one: fewer wires stay in cache.
void reuse_wires(Circuit& circuit) {
  std::array<std::size_t, Circuit::kMostWires> last_reader{};
  for (std::size_t g = 0; g < circuit.gates.size(); ++g) {
    last_reader[circuit.gates[g].if_one] = last_reader[circuit.gates[g].if_zero] = g;
  }
  std::array<Circuit::Wire, Circuit::kMostWires> renamed{};
  std::iota(renamed.begin(), renamed.end(), 0);
  std::vector<Circuit::Wire> spare;
  Circuit::Wire next = Circuit::kFirstGateWire;
  for (std::size_t g = 0; g < circuit.gates.size(); ++g) {
    Circuit::Gate& gate = circuit.gates[g];
    for (Circuit::Wire* read : {&gate.if_one, &gate.if_zero}) {
      if (*read >= Circuit::kFirstGateWire && last_reader[*read] == g) spare.push_back(renamed[*read]);
      *read = renamed[*read];
    }
    if (spare.empty()) spare.push_back(next++);
    gate.output = renamed[gate.output] = spare.back();
    spare.pop_back();
  }
  circuit.output = renamed[circuit.output];
}

// The table by live count and centre, if those decide it.
std::optional<Rule::Table> by_counts(const Rule::Table& table) {
  Rule::Table truth;
  Rule::Table seen;
  for (unsigned block = 0; block < 512; ++block) {
    const unsigned index = static_cast<unsigned>(std::popcount(block)) | (block & Rule::kCentre);
    if (seen[index] && truth[index] != table[block]) return std::nullopt;
    seen[index] = true;
    truth[index] = table[block];
  }
  // Counts that cannot occur copy a neighbouring entry, which lets the diagram drop its gate.
  truth[9] = truth[8];
  truth[16] = truth[17];
  for (unsigned index = 0; index < 32; ++index) {
    if (index % 16 > 9) truth[index] = truth[index & 0b11001U];
  }
  return truth;
}

Circuit compile_step(const Rule& rule, int generation) {
  const unsigned background = rule.background(generation) ? 511 : 0;
  Rule::Table table;
  for (unsigned block = 0; block < 512; ++block) {
    table[block] = rule.table()[block ^ background] != rule.background(generation + 1);
  }
  if (table == Rule().table()) return {};
  const auto counts = by_counts(table);
  Circuit circuit = counts ? diagram(Circuit::Kind::kCounts, *counts, {4, 0, 1, 2, 3})
                           : diagram(Circuit::Kind::kCells, table, {0, 1, 2, 5, 8, 7, 6, 3, 4});
  for (unsigned block = 0; block < 512; ++block) {
    const auto row = [&](unsigned shift) {
      return (block >> shift & 1U) << 2 | (block >> shift & 2U) | (block >> shift & 4U) >> 2;
    };
    circuit.lookup[row(6) << 3 | row(3)] |= (table[block] ? 1U : 0U) << row(0);
  }
  reuse_wires(circuit);
  return circuit;
}

}  // namespace

Circuits compile(const Rule& rule) {
  const Circuit even = compile_step(rule, 0);
  return {even, rule.strobes() ? compile_step(rule, 1) : even};
}

}  // namespace hashlife
