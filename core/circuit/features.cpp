#include "circuit/features.hpp"

namespace hashlife {
namespace {

// A wire that adds gates to its circuit as it is computed with.
struct Signal {
  Circuit* circuit;
  Circuit::Wire wire;

  Signal gate(Circuit::Kind kind, Signal other) const {
    const auto same = std::ranges::find_if(circuit->gates, [&](const Circuit::Gate& gate) {
      return gate.kind == kind && gate.inputs[0] == wire && gate.inputs[1] == other.wire;
    });
    if (same == circuit->gates.end()) return {circuit, circuit->add(kind, wire, other.wire)};
    return {circuit, static_cast<Circuit::Wire>(Circuit::kRows + (same - circuit->gates.begin()))};
  }
  Signal west() const { return gate(Circuit::Kind::kWest, *this); }
  Signal east() const { return gate(Circuit::Kind::kEast, *this); }
  Signal operator&(Signal other) const { return gate(Circuit::Kind::kAnd, other); }
  Signal operator|(Signal other) const { return gate(Circuit::Kind::kOr, other); }
  Signal operator^(Signal other) const { return gate(Circuit::Kind::kXor, other); }
  Signal without(Signal other) const { return other.gate(Circuit::Kind::kAndNot, *this); }
};

using Signals = std::vector<Signal>;

struct Digits {
  Signal ones;
  Signal twos;
};

Digits sum_of(Signal a, Signal b, Signal c) { return {a ^ b ^ c, (a & b) | ((a ^ b) & c)}; }
Digits sum_across(Signal row) { return sum_of(row.west(), row.east(), row); }

// Counts of all nine cells, which suit gates of three inputs.
Signals block_counts(Signal above, Signal level, Signal below) {
  const Digits column = sum_of(above, below, level);
  const Digits low = sum_across(column.ones);
  const Digits high = sum_across(column.twos);
  const Signal twos = low.twos ^ high.ones;
  const Signal carry = low.twos & high.ones;
  return {level,          low.ones, low.twos,          high.ones,        high.twos,
          twos,           carry,    high.twos ^ carry, low.ones ^ level, low.twos | high.ones,
          low.ones ^ twos};
}

// Counts of the eight neighbours, which take fewer gates of two inputs.
Signals neighbour_counts(Signal above, Signal level, Signal below) {
  const Digits column = sum_of(above, below, level);
  const Digits low = sum_of(column.ones.west(), column.ones.east(), above ^ below);
  const Signal west = column.twos.west();
  const Signal east = column.twos.east();
  const Signal both = above & below;
  const Signal twos = (west ^ east) ^ (both ^ low.twos);
  const Signal any = (west | east) ^ (both | low.twos);
  const Signal all = (west & east) ^ (both & low.twos);
  return {level,
          low.ones,
          west ^ east,
          west & east,
          west | east,
          both ^ low.twos,
          both & low.twos,
          both | low.twos,
          twos,
          any,
          all,
          all | ((west ^ east) & (both ^ low.twos)),
          low.ones ^ level,
          low.ones ^ twos,
          low.ones | level,
          twos ^ level};
}

// Each of these is the same in all eight orientations, and together they tell the 51 arrangements apart.
Signals arrangements(Signal north, Signal level, Signal south) {
  const Signal west = level.west();
  const Signal east = level.east();
  const std::array corners{north.west(), north.east(), south.east(), south.west()};
  const std::array edges{north, east, south, west};  // each lies between its own corner and the next
  Signals all{level};
  const auto describe = [&](const std::array<Signal, 4>& ring) {
    const Signal odd_a = ring[0] ^ ring[2];
    const Signal odd_b = ring[1] ^ ring[3];
    const Signal both_a = ring[0] & ring[2];
    const Signal both_b = ring[1] & ring[3];
    const Digits count{odd_a ^ odd_b, (both_a ^ both_b) | (odd_a & odd_b)};
    all.insert(all.end(),
               {count.ones, count.twos, odd_a & odd_b, odd_a | odd_b, both_a | both_b, both_a & both_b});
    return count;
  };
  const Digits at_edges = describe(edges);
  const Digits at_corners = describe(corners);
  const Digits twos = sum_of(at_edges.twos, at_corners.twos, at_edges.ones & at_corners.ones);
  all.insert(all.end(), {at_edges.ones ^ at_corners.ones, twos.ones, twos.twos});
  const auto side = [&](const auto& meet) {
    return std::array{meet(edges[0], corners[0], corners[1]), meet(edges[1], corners[1], corners[2]),
                      meet(edges[2], corners[2], corners[3]), meet(edges[3], corners[3], corners[0])};
  };
  const auto any = [](const std::array<Signal, 4>& four) { return four[0] | four[1] | four[2] | four[3]; };
  const auto beside_one = side([](Signal edge, Signal a, Signal b) { return edge & (a ^ b); });
  all.insert(all.end(), {(north & ((corners[0] & west) | (corners[1] & east))) |
                             (south & ((corners[3] & west) | (corners[2] & east))),
                         (north & ((corners[2] & west) | (corners[3] & east))) |
                             (south & ((corners[1] & west) | (corners[0] & east))),
                         beside_one[0] ^ beside_one[1] ^ beside_one[2] ^ beside_one[3], any(beside_one),
                         any(side([](Signal edge, Signal a, Signal b) { return edge & (a & b); })),
                         any(side([](Signal edge, Signal a, Signal b) { return edge.without(a | b); }))});
  return all;
}

// The neighbours that the table depends on, and with `counted` their number instead.
Signals seen_cells(const Rule::Table& table, const std::array<Signal, 3>& rows, bool counted) {
  Signals cells;
  for (unsigned bit = 0; bit < 9; ++bit) {
    bool matters = false;
    for (unsigned block = 0; block < 512; ++block)
      matters = matters || table[block] != table[block ^ 1U << bit];
    const Signal row = rows[2 - bit / 3];
    if (matters && bit != 4) cells.push_back(bit % 3 == 0 ? row.east() : bit % 3 == 1 ? row : row.west());
  }
  if (cells.size() == 6 && counted) {
    const Digits first = sum_of(cells[0], cells[1], cells[2]);
    const Digits second = sum_of(cells[3], cells[4], cells[5]);
    const Digits twos = sum_of(first.twos, second.twos, first.ones & second.ones);
    cells = {first.ones ^ second.ones, twos.ones, twos.twos, first.ones & second.ones,
             first.twos ^ second.twos};
  }
  for (std::size_t i = 0, size = cells.size(); i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) cells.push_back(cells[i] ^ cells[j]);
  }
  cells.push_back(rows[1]);
  return cells;
}

}  // namespace

std::vector<Features> feature_sets(const Rule::Table& table) {
  std::vector<Features> sets(5);
  for (std::size_t kind = 0; kind < sets.size(); ++kind) {
    Circuit* const circuit = &sets[kind].circuit;
    const std::array<Signal, 3> rows{{{circuit, 0}, {circuit, 1}, {circuit, 2}}};
    const Signals signals = kind == 0   ? neighbour_counts(rows[0], rows[1], rows[2])
                            : kind == 1 ? block_counts(rows[0], rows[1], rows[2])
                            : kind < 4  ? seen_cells(table, rows, kind == 2)
                                        : arrangements(rows[0], rows[1], rows[2]);
    for (const Signal signal : signals) sets[kind].wires.push_back(signal.wire);
  }
  return sets;
}

}  // namespace hashlife
