// The parts of `Pattern` and `Universe` that tell one live state from another.

#include "tree/states.hpp"

#include "pattern/shared.hpp"

namespace hashlife {
namespace {

// A two-state pattern of the cells whose states are `wanted`.
template <class Predicate>
Pattern selected(const Pattern& pattern, const Predicate& wanted) {
  const Rule& rule = pattern.rule();
  const Rule two_state = !rule.base().many_states() ? rule.base() : Rule().on(rule.grid());
  return Access::recoded(pattern, two_state,
                         state_map([&](unsigned state) { return wanted(state) ? 1 : 0; }));
}

void check_state(unsigned state, const Rule& rule) {
  if (state < rule.states()) return;
  throw InputError("cell state " + std::to_string(state) + " does not exist in " + rule.name() +
                   ", which has " + std::to_string(rule.states()) + " states");
}

}  // namespace

Pattern Access::recoded(const Pattern& pattern, Rule rule, const StateMap& map) {
  Pattern::Data result = *with_tree(pattern, [&](Store& store) {
                            return coding_of(pattern).recoded(store, root_of(pattern), Coding::of(rule), map);
                          }).data_;
  result.rule = std::make_shared<const Rule>(std::move(rule));
  return Pattern(std::move(result));
}

Pattern Universe::from_states(std::span<const Cell> cells, const Rule& rule) const {
  for (const Cell& cell : cells) check_state(cell.state, rule);
  return with_cells(from_cells({}, rule), std::vector(cells.begin(), cells.end()));
}

Pattern Pattern::with_rule(Rule rule) const {
  const Rule& own = this->rule();
  if (own.has_marks() && !rule.many_states()) return live_cells().with_rule(std::move(rule));
  if (rule.states() < own.states()) {
    const std::vector<BigInt> counts = state_counts();
    for (unsigned state = 0; state < counts.size(); ++state) {
      if (!counts[state].is_zero()) check_state(state, rule);
    }
  }
  if (rule.many_states() || own.many_states())
    return Access::recoded(*this, std::move(rule), state_map(std::identity()));
  Data data = *data_;
  data.rule = std::make_shared<const Rule>(std::move(rule));
  return Pattern(std::move(data));
}

unsigned Pattern::state(const Point& cell) const {
  return measured(*this,
                  [&](Store& store, Node root) { return Coding::of(rule()).state(store, root, cell); });
}

std::vector<BigInt> Pattern::state_counts() const {
  if (!rule().many_states()) return {0, population()};
  return measured(*this, [&](Store& store, Node root) {
    return count_states(store, root, Coding::of(rule()), rule().states());
  });
}

std::vector<Cell> Pattern::state_cells() const {
  return measured(*this,
                  [&](Store& store, Node root) { return list_states(store, root, Coding::of(rule())); });
}

std::optional<Rect> Pattern::extent() const {
  return measured(*this, [&](Store& store, Node root) { return Coding::of(rule()).bounds(store, root); });
}

Pattern Pattern::live_cells() const {
  if (!rule().many_states()) return *this;
  return selected(*this, [&](unsigned state) { return rule().is_alive(state); });
}

Pattern Pattern::occupied() const {
  return !rule().many_states() ? *this : selected(*this, [](unsigned /*state*/) { return true; });
}

Pattern Pattern::in_state(unsigned state) const {
  if (state == 0) throw InputError("the cells in state 0 are without end");
  return selected(*this, [&](unsigned other) { return other == state; });
}

Pattern Pattern::plane(unsigned bit) const {
  return selected(*this, [&](unsigned state) { return bit < 8 && (state >> bit) % 2 == 1; });
}

}  // namespace hashlife
