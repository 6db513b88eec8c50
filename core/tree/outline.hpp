#pragma once

#include "base/flat_map.hpp"
#include "store/store.hpp"

namespace hashlife {

/// The distinct nodes of one tree, listed level by level, for work that visits each of them once. Its cost
/// follows the tree, not the store. Each level's list starts with empty space.
class Outline {
 public:
  Outline(const Store& store, Node root);

  unsigned root_level() const { return root_.level; }
  std::size_t size(unsigned level) const { return layers_[root_.level - level].ids.size(); }
  Id id(unsigned level, std::size_t position) const { return layers_[root_.level - level].ids[position]; }
  /// Where a node of the tree stands in its level's list.
  Id position(unsigned level, Id id) const { return layers_[root_.level - level].position(id); }

  /// The root's value, computed from the leaves up by `of_leaf(leaf)` and `of_node(level, nw, ne, sw, se)`.
  /// Empty space has the value `Value{}`.
  template <class Value, class OfLeaf, class OfNode>
  Value fold(const OfLeaf& of_leaf, const OfNode& of_node) const {
    Vector<Value> below(store_.budget());
    for (unsigned level = kLeafLevel; level <= root_.level; ++level) {
      const Vector<Id>& ids = layers_[root_.level - level].ids;
      Vector<Value> values(ids.size(), store_.budget());
      for (std::size_t i = 1; i < ids.size(); ++i) {
        store_.budget().tick();
        if (level == kLeafLevel) {
          values[i] = of_leaf(store_.leaf(ids[i]));
        } else {
          const Quad children = store_.children(level, ids[i]);
          const auto value = [&](Quadrant q) -> const Value& {
            return below[position(level - 1, children[q])];
          };
          values[i] = of_node(level, value(kNW), value(kNE), value(kSW), value(kSE));
        }
      }
      below = std::move(values);
    }
    return below.back();
  }

 private:
  // Positions are kept in an array by id when the tree has a fair share of the level's nodes, else in a map.
  struct Layer {
    Vector<Id> ids;
    Array<Id> by_id;
    FlatMap<std::uint64_t, Id> sparse;

    Id position(Id id) const { return by_id.size() > 0 ? by_id[id] : id == 0 ? 0 : *sparse.find(id); }
    void add(Id id);
  };

  Layer& add_layer(unsigned level, std::size_t parents);

  const Store& store_;
  Node root_;
  std::vector<Layer> layers_;  // from the root down
};

}  // namespace hashlife
