// The library's way from a pattern to its tree, and from a universe to its store and its budget.
#pragma once

#include "hashlife/universe.hpp"
#include "kernel/program.hpp"
#include "store/collector.hpp"
#include "tree/digest.hpp"
#include "tree/states.hpp"

namespace hashlife {

struct Hashlife;

/// Whatever a higher layer has learnt and would keep with a universe, until that is collected.
struct Cache {
  virtual ~Cache() = default;
};

/// While one lives, the universe is this thread's. A function that takes a `Control` opens one first, and all
/// that it calls is then stopped by that control, through the budget.
class Access {
 public:
  explicit Access(const Universe& universe, const std::function<bool()>& should_stop = kNever,
                  bool is_shield = false);
  explicit Access(const Pattern& pattern);
  Access(const Pattern& pattern, const Control& control);

  Store& store() const;
  Budget& budget() const { return store().budget(); }
  std::unique_ptr<Cache>& cache() const;
  std::shared_ptr<const Program> program(const Rule& rule) const;
  /// Made ready for this rule, for those who would follow its recursion.
  Hashlife& hashlife(const Rule& rule) const;
  EngineKind engine() const;
  bool may_use_tiles() const { return engine() == EngineKind::kAuto || engine() == EngineKind::kTiles; }
  /// The squares and tiles that all steppers have computed.
  std::uint64_t work() const;

  static const Root& held_root(const Pattern& pattern);
  static Digest digest(const Pattern& pattern);
  /// All else comes from `like`.
  static Pattern with_root(const Pattern& like, Root root, BigInt generation);
  static Pattern recoded(const Pattern& pattern, Rule rule, const StateMap& map);

 private:
  static inline const std::function<bool()> kNever;

  Universe::Core& core_;
  std::lock_guard<std::recursive_mutex> lock_;
  Budget::Stop stop_;
};

/// Valid while there is an `Access`, and nothing collects.
inline Node root_of(const Pattern& pattern) { return *Access::held_root(pattern); }
inline Coding coding_of(const Pattern& pattern) { return Coding::of(pattern.rule()); }
/// Throws `Cancelled` if the work in its universe should stop.
inline void check_stop(const Pattern& pattern) { Access(pattern).budget().check(); }

/// Runs `operation(store)`, and again after collecting if memory runs out.
template <class Owner, class Operation>
auto with_store(const Owner& owner, const Operation& operation) {
  const Access access(owner);
  return retrying(access.store(), [&] { return operation(access.store()); });
}

/// Runs `measure(store, root)` on a pattern's tree.
template <class Measure>
auto measured(const Pattern& pattern, const Measure& measure) {
  return with_store(pattern, [&](Store& store) { return measure(store, root_of(pattern)); });
}

/// A pattern like `like`, whose cells are the tree that `build(store)` returns.
template <class Build>
Pattern with_tree(const Pattern& like, const Build& build) {
  return Access::with_root(like, with_store(like, [&](Store& store) { return store.hold(build(store)); }),
                           like.generation());
}

inline Pattern with_cells(const Pattern& like, const std::vector<Cell>& cells) {
  return with_tree(like, [&](Store& store) { return tree_of_cells(store, cells, coding_of(like)); });
}

}  // namespace hashlife
