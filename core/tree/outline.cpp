#include "tree/outline.hpp"

namespace hashlife {

void Outline::Layer::add(Id id) {
  if (id == 0) return;
  Id& place = by_id.size() > 0 ? by_id[id] : sparse[id];
  if (place != 0) return;
  place = static_cast<Id>(ids.size());
  ids.push_back(id);
}

Outline::Layer& Outline::add_layer(unsigned level, std::size_t parents) {
  Budget& budget = store_.budget();
  const std::size_t dense_size = store_.size(level) <= 32 * parents ? store_.size(level) : 0;
  layers_.push_back(
      {Vector<Id>(1, 0, budget), Array<Id>(budget, dense_size), FlatMap<std::uint64_t, Id>(budget)});
  return layers_.back();
}

Outline::Outline(const Store& store, Node root) : store_(store), root_(root) {
  layers_.reserve(root.level);
  add_layer(root.level, 1).add(root.id);
  for (unsigned level = root.level; level > kLeafLevel; --level) {
    const Vector<Id>& parents = layers_.back().ids;
    Layer& layer = add_layer(level - 1, parents.size());
    for (const Id parent : parents) {
      store.budget().tick();
      for (const Id child : store.children(level, parent).child) layer.add(child);
    }
  }
}

}  // namespace hashlife
