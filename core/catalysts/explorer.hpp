// The search is a tree, in which a child has one catalyst more than its parent. Each node runs its reaction
// ahead until some catalyst fails: say, it has been absent too long. Its children are the catalysts that come
// due before then (see contacts.hpp), since any that came later could not mend the failure.
//
// Nearly all nodes are leaves, which have the last catalyst that is allowed, and that one must mend the
// failure by itself. So it is listed only if light from it can get there in time, and is first given a quick
// trial that watches nothing else. Neither can lose a solution. The shortcuts that can are all under
// `is_quick`.
#pragma once

#include "catalysts/contacts.hpp"
#include "catalysts/trials.hpp"

namespace hashlife::catalysts {

class Explorer {
 public:
  /// Is given catalysts that have all recovered, and the first generation of their rest. They may come more
  /// than once. They may also be wrong, if two of them made a difference together before either was placed.
  using Found = std::function<void(std::span<const Placement>, int)>;

  Explorer(const Problem& problem, collisions::SmallWorld& world);

  /// A unit of work is a first catalyst; or in a deep search, a share of the second ones that go with it.
  /// Saved searches depend on their numbers.
  std::uint64_t units() const { return nodes_[0].children.due.size() * std::uint64_t{shares_}; }
  void explore(std::uint64_t unit, const Found& found);

 private:
  static constexpr int kNever = 1 << 20;

  struct Watch {
    std::int16_t since = 0;     // the start of its absence; 0 while it is present
    std::int16_t absences = 0;  // so far
    std::int16_t survivor = 0;  // the first of its cells that has not died in this absence
    bool is_transparent = false;
  };
  struct Moment {
    Frame frame;
    int contact = 0;  // the first; 0 until then
    int calm = 0;     // since when all have been present
    unsigned transparent = 0;
    int last_transparent = 0;  // when the latest became so
    std::array<Watch, CatalystJob::kMostCatalysts> watches;
  };
  struct Failure {
    int time = kNever;
    std::size_t culprit = 0;
    // A catalyst that is placed from then on is of no use unless the culprit's fate is changed.
    int binds_from = kNever;
    int overdue_since = 0;  // if it is not 0, the culprit must be present at some time from then
    bool is_final = false;  // a quick search gives it no help

    bool awaits_return(int placed) const { return overdue_since != 0 && placed >= binds_from; }
  };
  struct Node {
    explicit Node(Budget& budget) : moments(budget), children(budget) {}

    int start = 0;
    Frame still;             // its catalysts alone
    Vector<Moment> moments;  // from the start to just before the failure
    Failure failure;
    Box site;  // where the failure is
    int last_rested = 0;
    Contacts::List children;  // all, or those of one change
  };

  Failure observe(Moment& now, int time, int start) const;
  std::optional<Failure> observe_absent(Moment& now, std::size_t which, int time) const;
  bool has_just_vanished(Watch& watch, const Placement& place, int time) const;
  void run_ahead(Node& node, Moment now);
  Box cone(const Node& node, int time) const;
  Box reach(const Node& node, int time) const;
  void scan(const Node& node);
  bool is_too_soon(int time) const;
  bool passes_trial(const Node& node, const Contacts::Due& due);
  bool place(const Placement& added, Frame& frame, Frame& still);
  int visit(std::size_t depth, const Contacts::Due& due, int must_outlast = 0);
  int visit_children(std::size_t depth);
  int visit_leaves(std::size_t depth);

  const Problem& problem_;
  Budget& budget_;
  Film film_;
  Trials trials_;
  Contacts contacts_;
  unsigned shares_;
  std::vector<Node> nodes_;  // by depth
  Film::Length root_length_;
  Vector<Contacts::Change> root_changes_;

  // Of the path to the node in hand.
  std::vector<Placement> placed_;
  std::vector<unsigned> left_;  // how many more there may be, by kind
  std::vector<Frame> history_;  // by generation
  unsigned share_ = 0;
  const Found* found_ = nullptr;
};

}  // namespace hashlife::catalysts
