#include "circuit/circuit.hpp"

#include <boost/container/static_vector.hpp>
#include <unordered_map>

namespace hashlife {
namespace {

using Wire = Circuit::Wire;

// Up to three wires that between them decide another.
using GateCut = boost::container::static_vector<Wire, 6>;

bool is_shift(const Circuit::Gate& gate) { return gate.kind <= Circuit::Kind::kEast; }

Wire copy_cone(const Circuit& from, Wire wire, std::vector<Wire>& copies, Circuit& to) {
  if (wire < Circuit::kRows) return wire;
  if (copies[wire] != 0) return copies[wire];
  Circuit::Gate gate = from.gates[wire - Circuit::kRows];
  // The later wire is the deeper one.
  copy_cone(from, std::ranges::max(gate.inputs), copies, to);
  for (Wire& input : gate.inputs) input = copy_cone(from, input, copies, to);
  to.gates.push_back(gate);
  return copies[wire] = static_cast<Wire>(to.wires() - 1);
}

std::uint8_t truth_over(const Circuit& circuit, Wire wire, const GateCut& cut) {
  constexpr std::array<std::uint8_t, 3> kInputs{0xf0, 0xcc, 0xaa};
  if (const auto found = std::ranges::find(cut, wire); found != cut.end())
    return kInputs.at(found - cut.begin());
  const Circuit::Gate& gate = circuit.gates[wire - Circuit::kRows];
  return apply_gate(gate.kind, truth_over(circuit, gate.inputs[0], cut),
                    truth_over(circuit, gate.inputs[1], cut));
}

// For each wire its cuts, of which the first is the wire itself.
std::vector<std::vector<GateCut>> all_cuts(const Circuit& circuit) {
  std::vector<std::vector<GateCut>> cuts(circuit.wires());
  for (std::size_t wire = 0; wire < cuts.size(); ++wire) {
    cuts[wire].push_back({static_cast<Wire>(wire)});
    if (wire < Circuit::kRows || is_shift(circuit.gates[wire - Circuit::kRows])) continue;
    const auto& inputs = circuit.gates[wire - Circuit::kRows].inputs;
    for (const GateCut& a : cuts[inputs[0]]) {
      for (const GateCut& b : cuts[inputs[1]]) {
        GateCut both;
        std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
        if (both.size() <= 3 && std::ranges::count(cuts[wire], both) == 0) cuts[wire].push_back(both);
      }
    }
  }
  return cuts;
}

// A wire for the first 2^cells entries of a table, whose first is 0; none if all are. Expanded by its highest
// cell x, the table is `low ^ (x & (low ^ high))`.
std::optional<Wire> wire_for(const Rule::Table& table, unsigned cells, Circuit& circuit,
                             std::array<std::unordered_map<Rule::Table, Wire>, 10>& known) {
  if (table.none()) return std::nullopt;
  if (const auto found = known[cells].find(table); found != known[cells].end()) return found->second;
  const unsigned half = 1U << (cells - 1);
  const Rule::Table ones = ~Rule::Table() >> (512 - half);
  const Rule::Table change = (table ^ table >> half) & ones;
  std::optional<Wire> wire = wire_for(table & ones, cells - 1, circuit, known);
  if (change.any()) {
    const auto row = static_cast<Wire>(2 - (cells - 1) / 3);
    const Wire cell =
        cells % 3 == 2 ? row : static_cast<Wire>(Circuit::kRows + 2 * row + (cells % 3 == 0 ? 0 : 1));
    const std::optional<Wire> other = wire_for(change[0] ? change ^ ones : change, cells - 1, circuit, known);
    const Wire term =
        other ? circuit.add(change[0] ? Circuit::Kind::kAndNot : Circuit::Kind::kAnd, *other, cell) : cell;
    wire = wire ? circuit.add(Circuit::Kind::kXor, *wire, term) : term;
  }
  known[cells][table] = wire.value_or(0);
  return wire;
}

}  // namespace

Circuit expand(const Rule::Table& table) {
  Circuit circuit;
  for (Wire row = 0; row < Circuit::kRows; ++row) {
    circuit.add(Circuit::Kind::kWest, row, row);
    circuit.add(Circuit::Kind::kEast, row, row);
  }
  std::array<std::unordered_map<Rule::Table, Wire>, 10> known;
  const std::optional<Wire> output = wire_for(table, 9, circuit, known);
  circuit.output = output ? *output : circuit.add(Circuit::Kind::kXor, 0, 0);
  return circuit.pruned();
}

Circuit Circuit::pruned() const {
  Circuit result;
  std::vector<Wire> copies(wires());
  result.output = copy_cone(*this, output, copies, result);
  return result;
}

// Each wire takes the cut that is cheapest, the cost of a wire being shared among those that read it.
Circuit Circuit::with_ternary_gates() const {
  const std::vector<std::vector<GateCut>> cuts = all_cuts(*this);
  std::vector<double> readers(wires());
  for (const Gate& gate : gates) {
    readers[gate.inputs[0]] += 1;
    readers[gate.inputs[1]] += is_shift(gate) ? 0 : 1;
  }
  std::vector<double> shares(wires());
  Circuit merged = *this;
  for (std::size_t wire = kRows; wire < wires(); ++wire) {
    Gate& gate = merged.gates[wire - kRows];
    if (is_shift(gate)) continue;
    const auto cost = [&](const GateCut& cut) {
      double sum = 1;
      for (const Wire input : cut) sum += shares[input];
      return sum;
    };
    const GateCut& cut = *std::ranges::min_element(cuts[wire].begin() + 1, cuts[wire].end(), {}, cost);
    shares[wire] = cost(cut) / std::max(1.0, readers[wire]);
    gate = {Kind::kTernary,
            {cut[0], cut[std::min<std::size_t>(1, cut.size() - 1)], cut.back()},
            truth_over(*this, static_cast<Wire>(wire), cut)};
  }
  return merged.pruned();
}

}  // namespace hashlife
