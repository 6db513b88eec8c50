// Finds a small circuit for a rule. Blocks that agree in a set of features (see features.hpp) are one case,
// and a set is used if it decides the rule in at most 128 cases. The rule is then written as a list of tests:
//
//     if one neighbour and not the centre: dead;  else if not four or more and two: alive;  else ...
//
// A test is a conjunction of features under which all the cases that are still open go one way, and costs a
// gate for each feature. The test that closes most cases for its cost comes next. That is greedy, so the list
// is made many times with some noise in the choice, and the best is kept. The noise is seeded: a rule always
// gets the same circuit.
#include <map>
#include <random>
#include <span>

#include "base/cells.hpp"
#include "circuit/features.hpp"

namespace hashlife {
namespace {

// A bit for each case.
using Cases = Uint128;

// In tests considered.
constexpr std::size_t kSynthesisEffort = 400'000;

unsigned count_cases(Cases cases) {
  return count_bits(static_cast<std::uint64_t>(cases)) + count_bits(static_cast<std::uint64_t>(cases >> 64));
}

// What each wire carries at the centre of each block.
std::vector<Rule::Table> wire_tables(const Circuit& circuit) {
  std::vector<std::array<Rule::Table, 3>> columns(circuit.wires());  // west to east
  for (unsigned block = 0; block < 512; ++block) {
    for (unsigned cell = 0; cell < 9; ++cell)
      columns[cell / 3][cell % 3][block] = (block >> (8 - cell)) % 2 == 1;
  }
  for (std::size_t wire = Circuit::kRows; wire < circuit.wires(); ++wire) {
    const auto& [kind, inputs, truth] = circuit.gates[wire - Circuit::kRows];
    const auto& first = columns[inputs[0]];
    for (std::size_t x = 0; x < 3; ++x) {
      columns[wire][x] = kind == Circuit::Kind::kWest   ? first[0]
                         : kind == Circuit::Kind::kEast ? first[2]
                                                        : apply_gate(kind, first[x], columns[inputs[1]][x]);
    }
  }
  std::vector<Rule::Table> centres(columns.size());
  std::ranges::transform(columns, centres.begin(), [](const auto& wire) { return wire[1]; });
  return centres;
}

// A wire or its opposite. Every wire is 0 in empty space, so no gate needs a NOT.
struct Literal {
  Circuit::Wire wire;
  bool negated;
  Cases cases;

  Literal operator~() const { return {wire, !negated, ~cases}; }
};

class ListMaker {
 public:
  // None if the features do not decide the table in few enough cases.
  static std::optional<ListMaker> of(const Features& features, const Rule::Table& table) {
    const std::vector<Rule::Table> tables = wire_tables(features.circuit);
    ListMaker maker;
    maker.front_ = features.circuit;
    for (const Circuit::Wire wire : features.wires) maker.features_.push_back({wire, false, 0});
    std::map<std::uint64_t, bool> seen;
    for (unsigned block = 0; block < 512; ++block) {
      std::uint64_t values = 0;
      for (const Circuit::Wire wire : features.wires) values = 2 * values + (tables[wire][block] ? 1 : 0);
      const auto [entry, is_new] = seen.emplace(values, table[block]);
      if (entry->second != table[block] || seen.size() > 128) return std::nullopt;
      if (!is_new) continue;
      const Cases own = Cases{1} << (seen.size() - 1);
      maker.all_ |= own;
      maker.alive_ |= table[block] ? own : 0;
      for (Literal& feature : maker.features_) feature.cases |= tables[feature.wire][block] ? own : 0;
    }
    return maker;
  }

  std::size_t effort() const { return effort_; }

  Circuit make() {
    circuit_ = front_;
    is_paid_.assign(front_.wires(), false);
    literals_.clear();
    for (const Literal& feature : features_) add_literal(feature);
    thrift_ = static_cast<float>(random_() % 8) / 16;
    effort_ += 2000;
    circuit_.output = alive_ == 0 ? circuit_.add(Circuit::Kind::kXor, 0, 0) : list(alive_, all_).wire;
    return circuit_.pruned();
  }

 private:
  struct Test {
    std::vector<Literal> terms;
    float worth = 0;
  };

  void add_literal(const Literal& literal) { literals_.insert(literals_.end(), {literal, ~literal}); }

  // Counts the gates that a wire needs and that nothing else has yet.
  unsigned pay_for(Circuit::Wire wire, std::vector<bool>& is_paid) const {
    if (wire < Circuit::kRows || wire >= is_paid.size() || is_paid[wire]) return 0;
    is_paid[wire] = true;
    const auto& inputs = circuit_.gates[wire - Circuit::kRows].inputs;
    return 1 + pay_for(inputs[0], is_paid) + pay_for(inputs[1], is_paid);
  }

  Literal both(Literal a, Literal b) {
    if (b.negated) std::swap(a, b);
    const Circuit::Kind kind = b.negated   ? Circuit::Kind::kOr
                               : a.negated ? Circuit::Kind::kAndNot
                                           : Circuit::Kind::kAnd;
    return {circuit_.add(kind, a.wire, b.wire), b.negated, a.cases & b.cases};
  }
  Literal differ(const Literal& a, const Literal& b) {
    return {circuit_.add(Circuit::Kind::kXor, a.wire, b.wire), a.negated != b.negated, a.cases ^ b.cases};
  }

  // Agrees with `wanted` in the `open` cases, of which some go each way.
  Literal list(Cases wanted, Cases open) {
    const auto fits = [&](Cases cases) { return ((cases ^ wanted) & open) == 0; };
    for (const Literal& literal : literals_) {
      if (fits(literal.cases)) return literal;
    }
    for (std::size_t i = 0; i < literals_.size(); ++i) {
      for (std::size_t j = 0; j < i; j += 2) {
        if (fits(literals_[i].cases ^ literals_[j].cases)) return differ(literals_[i], literals_[j]);
      }
    }
    if (random_() % (open == all_ ? 3 : 12) == 0) {
      const Literal flip = literals_[random_() % literals_.size()];
      pay_for(flip.wire, is_paid_);
      return differ(flip, list(wanted ^ flip.cases, open));
    }
    const Test test = best_test(wanted, open);
    Literal passed = test.terms[0];
    for (const Literal& term : test.terms) pay_for(term.wire, is_paid_);
    for (const Literal& term : std::span(test.terms).subspan(1)) add_literal(passed = both(passed, term));
    const bool gives_life = (passed.cases & open & wanted) != 0;
    const Literal alone = gives_life ? passed : ~passed;
    if (fits(alone.cases)) return alone;
    const Literal rest = list(wanted, open & ~passed.cases);
    return gives_life ? ~both(~passed, ~rest) : both(~passed, rest);
  }

  Test best_test(Cases wanted, Cases open) {
    std::vector<float> costs(literals_.size());
    for (std::size_t i = 0; i < costs.size(); i += 2) {
      std::vector<bool> is_paid = is_paid_;
      const auto gates = static_cast<float>(pay_for(literals_[i].wire, is_paid));
      costs[i] = costs[i + 1] = 1 + thrift_ * gates + static_cast<float>(random_() % 16) / 32;
      effort_ += 20;
    }
    Test best;
    // True if the cases go both ways, so that a longer test may part them.
    const auto consider = [&](Cases cases, std::initializer_list<std::size_t> terms) {
      ++effort_;
      if ((cases & wanted) != 0 && (cases & ~wanted) != 0) return true;
      float cost = 0;
      for (const std::size_t term : terms) cost += costs[term];
      // One that leaves no case on its side ends the list.
      const bool is_last = cases == (open & wanted) || cases == (open & ~wanted);
      const float worth = static_cast<float>(count_cases(is_last ? open : cases)) / cost;
      if (worth <= best.worth) return false;
      best = {{}, worth};
      for (const std::size_t term : terms) best.terms.push_back(literals_[term]);
      return false;
    };
    for (std::size_t i = 0; i < literals_.size(); ++i) {
      const Cases first = literals_[i].cases & open;
      if (!consider(first, {i})) continue;
      for (std::size_t j = 0; j < i; ++j) {
        const Cases second = first & literals_[j].cases;
        if (!consider(second, {i, j})) continue;
        const unsigned most = std::max(count_cases(second & wanted), count_cases(second & ~wanted));
        if (static_cast<float>(most) <= best.worth * (costs[i] + costs[j] + 1) || random_() % 8 != 0)
          continue;
        for (std::size_t k = 0; k < j; ++k) consider(second & literals_[k].cases, {i, j, k});
      }
    }
    if (best.terms.empty()) best.terms = narrowed(wanted, open);
    return best;
  }

  // A test of any length: each term halves the cases, or so.
  std::vector<Literal> narrowed(Cases wanted, Cases open) const {
    std::vector<Literal> terms;
    while ((open & wanted) != 0 && (open & ~wanted) != 0) {
      terms.push_back(std::ranges::min(literals_, {}, [&](const Literal& literal) {
        return (literal.cases & open & wanted) == 0
                   ? 2 * 128 * 128
                   : 128 * count_cases(literal.cases & open & ~wanted) + count_cases(literal.cases & open);
      }));
      open &= terms.back().cases;
    }
    return terms;
  }

  Circuit front_;
  std::vector<Literal> features_;
  Cases all_ = 0;
  Cases alive_ = 0;
  std::minstd_rand random_;
  std::size_t effort_ = 0;

  // Of the list that is being made.
  Circuit circuit_;
  std::vector<Literal> literals_;
  std::vector<bool> is_paid_;
  float thrift_ = 0;  // how much the gates of a feature that is not yet in use count against it
};

}  // namespace

std::optional<Circuit> synthesise(const Rule::Table& table, bool ternary) {
  std::vector<ListMaker> makers;
  for (const Features& features : feature_sets(table)) {
    if (makers.size() == 2) break;
    if (std::optional<ListMaker> maker = ListMaker::of(features, table)) makers.push_back(std::move(*maker));
  }
  std::optional<Circuit> best;
  for (ListMaker& maker : makers) {
    for (std::size_t fewest = ~0U; maker.effort() < kSynthesisEffort / makers.size();) {
      Circuit circuit = maker.make();
      fewest = std::min(fewest, circuit.gates.size());
      if (ternary && circuit.gates.size() > fewest + 1) continue;
      if (ternary) circuit = circuit.with_ternary_gates();
      if (!best || circuit.gates.size() < best->gates.size()) best = std::move(circuit);
    }
  }
  return best;
}

}  // namespace hashlife
