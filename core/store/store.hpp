#pragma once

#include "hashlife/big_int.hpp"
#include "store/table.hpp"

namespace hashlife {

struct Node {
  unsigned level = 0;
  Id id = 0;

  friend bool operator==(const Node&, const Node&) = default;
};

/// Keeps a node alive. The collector renumbers nodes, so read it afresh after anything that may collect.
using Root = std::shared_ptr<const Node>;

/// Owns every node, level by level, and the memo of what each becomes.
class Store {
 public:
  /// Recursions go a frame or two deeper for each level, so this also bounds the stack.
  static constexpr unsigned kMostLevels = 8192;

  /// What a memo is for. Plain Hashlife has only `kStep`; the next three are the stream engine's, and
  /// `kWatch` is for `when`. The results of the last two are leaves, and those of the others nodes of the
  /// level below.
  enum class Task : std::uint8_t { kStep, kPair, kMerge, kMotion, kWatch };

  /// The results of a step that is shorter than its level's own, or of a task of the stream engine.
  struct SideMemo {
    Task task;
    BigInt step;
    SquareTable table;
  };

  struct Level {
    SquareTable nodes;          ///< results here are for the level's full step
    List<SideMemo> side_memos;  ///< the most recently used first
  };

  struct AnnexOf {
    Store& host;
  };

  Store(std::size_t memory, unsigned threads, std::size_t most_ids = SquareTable::kMostIds);
  /// Tables of its own, under the cap and with the threads of a host, which has one annex at most. To collect
  /// either is to collect both.
  explicit Store(AnnexOf annex);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  /// Its annex or its host, if it has either.
  Store* partner() const { return partner_; }

  Budget& budget() const { return budget_; }
  WorkerPool& pool() { return pool_; }
  LeafTable& leaves() { return leaves_; }
  const LeafTable& leaves() const { return leaves_; }

  /// The highest level that has a table.
  unsigned top_level() const { return kLeafLevel + static_cast<unsigned>(levels_.size()); }
  /// Creates the level if need be. Throws `InputError` beyond `kMostLevels`.
  Level& level(unsigned level) {
    if (level > top_level()) add_levels(level);
    return *levels_[level - kLeafLevel - 1];
  }
  SquareTable& nodes(unsigned at) { return level(at).nodes; }
  /// The table for a task and a step at this level. Only the last few that were asked for are kept.
  SquareTable& side_memo(unsigned at, Task task, const BigInt& step);

  /// Calls visit(table, level) for every table of squares, from the lowest level up.
  template <class Visit>
  void for_tables(const Visit& visit) {
    for (unsigned at = kLeafLevel + 1; at <= top_level(); ++at) {
      visit(nodes(at), at);
      for (SideMemo& memo : level(at).side_memos) visit(memo.table, at);
    }
  }
  /// The entries of all those.
  std::size_t squares() {
    std::size_t count = 0;
    for_tables([&](const SquareTable& table, unsigned /*level*/) { count += table.size(); });
    return count;
  }

  Leaf leaf(Id id) const { return leaves_[id].key; }
  Quad children(unsigned at, Id id) const {
    return id == 0 ? Quad{} : levels_[at - kLeafLevel - 1]->nodes[id].key;
  }
  /// One past the highest id of a level.
  std::size_t size(unsigned at) const {
    return at == kLeafLevel   ? leaves_.size_now()
           : at > top_level() ? 1
                              : levels_[at - kLeafLevel - 1]->nodes.size_now();
  }
  Id make(const Leaf& leaf) { return leaves_.intern(leaf, pool_); }
  Id make(unsigned at, const Quad& children) { return nodes(at).intern(children, pool_); }

  Root hold(Node node);
  /// The nodes that are still held.
  std::vector<std::shared_ptr<Node>> roots();

  /// The collector's running estimate of the bytes that stay for each byte of entries that it chooses.
  double& kept_per_chosen() { return kept_per_chosen_; }

  /// Counts collections, after each of which ids that were noted earlier mean nothing.
  std::uint64_t& renumberings() { return renumberings_; }

  /// Forgets every result, as a change of rule requires.
  void forget_results();
  /// Forgets the results beside the nodes, from this level up.
  void forget_full_steps(unsigned from_level);

 private:
  void add_levels(unsigned top);

  std::optional<Budget> own_budget_;
  std::optional<WorkerPool> own_pool_;
  Budget& budget_;
  WorkerPool& pool_;
  Store* partner_ = nullptr;
  LeafTable leaves_;
  List<Level> level_storage_;
  std::vector<Level*> levels_;
  std::vector<std::weak_ptr<Node>> roots_;
  std::size_t most_ids_;
  double kept_per_chosen_ = 1.3;
  std::uint64_t renumberings_ = 0;
};

/// Throws `InputError` if a tree of this level would pass the depth limit.
void check_depth(std::size_t level);

}  // namespace hashlife
