#pragma once

#include <mutex>

#include "drive/driver.hpp"
#include "hashlife/universe.hpp"
#include "tree/digest.hpp"

namespace hashlife {

struct Universe::Core {
  explicit Core(const UniverseOptions& options);

  Store store;
  Engines engines;
  std::shared_ptr<void> settler;  // of objects/, which keeps what it has learnt of shapes here
  std::recursive_mutex mutex;     // recursive, since `Control::reached` may use the universe
};

struct Pattern::Data {
  // The cells, and what has been measured of them. Guarded by the universe's mutex.
  struct Cells {
    Root root;
    std::optional<BigInt> population;
    std::optional<Digest> digest;
  };

  Universe universe;
  std::shared_ptr<Cells> cells;
  std::shared_ptr<const Rule> rule;
  BigInt generation;
  std::shared_ptr<const std::vector<std::string>> comments;
};

/// The library's own way into universes and patterns.
struct Internals {
  using Core = Universe::Core;
  using Data = Pattern::Data;

  static Core& core(const Universe& universe) { return *universe.core_; }
  static Core& core(const Pattern& pattern) { return core(pattern.data_->universe); }
  static const Data& data(const Pattern& pattern) { return *pattern.data_; }
  /// Valid while the universe is locked and nothing collects.
  static Node root(const Pattern& pattern) { return *pattern.data_->cells->root; }
  static Coding coding(const Pattern& pattern) { return Coding::of(pattern.rule()); }
  static Pattern make(Data data) { return Pattern(std::make_shared<const Data>(std::move(data))); }

  /// Runs `operation(store)` with the universe locked, again after collecting if memory runs out.
  template <class Owner, class Operation>
  static auto with_store(const Owner& owner, const Operation& operation) {
    Core& locked = core(owner);
    const std::lock_guard lock(locked.mutex);
    return retrying(locked.store, [&] { return operation(locked.store); });
  }

  /// Runs `measure(store, root)` on a pattern's tree.
  template <class Measure>
  static auto measured(const Pattern& pattern, const Measure& measure) {
    return with_store(pattern, [&](Store& store) { return measure(store, root(pattern)); });
  }

  static Pattern with_root(const Pattern& like, Root root, BigInt generation) {
    const Data& old = data(like);
    return make({old.universe, std::make_shared<Data::Cells>(Data::Cells{std::move(root), {}, {}}), old.rule,
                 std::move(generation), old.comments});
  }

  /// A pattern like `like`, whose cells are the tree that `build(store)` returns.
  template <class Build>
  static Pattern with_tree(const Pattern& like, const Build& build) {
    return with_root(like, with_store(like, [&](Store& store) { return store.hold(build(store)); }),
                     like.generation());
  }

  static Pattern with_cells(const Pattern& like, std::span<const Point> cells);
  static Pattern with_cells(const Pattern& like, const std::vector<Cell>& cells);
  static Pattern recoded(const Pattern& pattern, Rule rule, const StateMap& map);
  static Digest digest(const Pattern& pattern);
};

}  // namespace hashlife
