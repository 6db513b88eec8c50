#include "tree/states.hpp"

#include "hashlife/error.hpp"
#include "tree/measure.hpp"
#include "tree/runs.hpp"

namespace hashlife {

void StateBuilder::add_to_planes(const BigInt& x, const BigInt& y, const BigInt& length, unsigned state) {
  for (std::size_t bit = 0; state >> bit != 0; ++bit) {
    if (bit == planes_.size()) planes_.emplace_back(store_);
    if ((state >> bit) % 2 == 1) planes_[bit].add_run(x, y, length);
  }
}

Node StateBuilder::finish(Coding coding) {
  std::vector<Node> roots;
  roots.reserve(planes_.size());
  for (TreeBuilder& plane : planes_) roots.push_back(plane.finish());
  return coding.from_planes(store_, roots);
}

Node tree_of_cells(Store& store, std::vector<Cell> cells, Coding coding) {
  if (!std::ranges::is_sorted(cells)) std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  if (const auto twice = std::ranges::adjacent_find(cells, {}, &Cell::place); twice != cells.end()) {
    throw InputError("the cell (" + twice->place.x.to_string() + "," + twice->place.y.to_string() +
                     ") is given two different states");
  }
  StateBuilder builder(store);
  for (const Cell& cell : cells) builder.add_run(cell.place.x, cell.place.y, 1, cell.state);
  return builder.finish(coding);
}

std::vector<BigInt> count_states(const Store& store, Node root, Coding coding, unsigned states) {
  // From the root down, how often each distinct node occurs.
  const Outline outline(store, root);
  Vector<BigInt> times(outline.size(root.level), 1, store.budget());
  for (unsigned level = root.level; level > kLeafLevel; --level) {
    Vector<BigInt> below(outline.size(level - 1), store.budget());
    for (std::size_t i = 1; i < times.size(); ++i) {
      for (const Id child : store.children(level, outline.id(level, i)).child) {
        if (child != 0) below[outline.position(level - 1, child)] += times[i];
      }
    }
    times = std::move(below);
  }
  std::vector<BigInt> counts(states);
  const unsigned side = coding.cells_in_leaf_row();
  for (std::size_t i = 1; i < times.size(); ++i) {
    const Leaf leaf = store.leaf(outline.id(kLeafLevel, i));
    for (unsigned cell = 0; cell < side * side; ++cell) {
      if (const unsigned state = coding.state(leaf, cell % side, cell / side); state != 0)
        counts.at(state) += times[i];
    }
  }
  return counts;
}

std::vector<Cell> list_states(const Store& store, Node root, Coding coding) {
  std::vector<Cell> cells;
  cells.reserve(checked_list_size(population(Outline(store, root), coding)));
  for_each_run(store, root, coding,
               [&](const BigInt& x, const BigInt& y, std::uint64_t length, unsigned state) {
                 for (std::uint64_t i = 0; i < length; ++i)
                   cells.push_back({{x + i, y}, static_cast<std::uint8_t>(state)});
               });
  return cells;
}

}  // namespace hashlife
