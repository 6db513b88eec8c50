#include "tree/sample.hpp"

#include "tree/windows.hpp"

namespace hashlife {

Descent::Descent(const Store& store, Node root, std::minstd_rand& random)
    : ids(root.level + 1, root.id), squares(root.level + 1, 1) {
  for (unsigned level = root.level; level > kLeafLevel; --level) {
    const Quad children = store.children(level, ids[level]);
    std::size_t quadrant = 0;
    do quadrant = random() / 256 % 4;
    while (children[quadrant] == 0);
    ids[level - 1] = children[quadrant];
    squares[level - 1] = squares[level] * static_cast<double>(4 - std::ranges::count(children.child, 0));
    x = 2 * x + quadrant % 2;
    y = 2 * y + quadrant / 2;
  }
}

Vector<CountedWindow> windows_at(const Store& store, Node root, unsigned level) {
  Vector<CountedWindow> windows(store.budget());
  for (std::size_t q = 0; q < 4 && root.id != 0; ++q)
    windows.push_back({{}, 1}), windows[q].nodes[q] = root.id;
  for (unsigned at = root.level; at > level; --at) {
    Vector<CountedWindow> finer(store.budget());
    FlatMap<Quad, std::size_t> ends(store.budget());  // one past each window's place in the list
    for (const auto& [nodes, count] : windows) {
      store.budget().tick();
      for (std::size_t q = 0; q < 4; ++q) {
        const Quad inner = inner_window(store, at, nodes, q % 2, q / 2);
        if (inner.empty()) continue;
        std::size_t& end = ends[inner];
        if (end == 0) finer.push_back({inner, 0}), end = finer.size();
        finer[end - 1].count += count;
      }
    }
    windows = std::move(finer);
  }
  return windows;
}

}  // namespace hashlife
