#pragma once

// Hashlife in batches. The result of a square of side 2^L is its centre, up to 2^(L-2) generations on, and is
// made from the results of thirteen squares of the level below (see loops.hpp). The textbook recursion solves
// one square at a time and waits for memory at every look-up. This one recurses on an array of squares of one
// level, so look-ups are independent: they overlap in the memory system, and wide batches go to many threads.
//
// One pass leaps any number of generations N. At level L it advances by the rest, N mod 2^(L-2): the nine
// squares take a full step if the top bit of that rest is set, and none if it is clear, and the four squares
// take what remains. Full steps are remembered beside the nodes, whatever N is; rests in tables of their own.
//
// The stream engine, in layers.cpp, is three more tasks for the same batches.

#include <functional>
#include <optional>

#include "evolve/base_chooser.hpp"
#include "evolve/stream_chooser.hpp"
#include "hashlife/stats.hpp"
#include "kernel/kernel.hpp"
#include "store/collector.hpp"

namespace hashlife {

class Engine {
 public:
  enum class Streams : std::uint8_t { kWhenCheaper, kNever, kAlways };

  struct Tuning {
    unsigned base_side = 0;       ///< 32 or 64 to fix the base case, 0 to choose it as the run goes
    std::size_t wide_batch = 64;  ///< batches of this many squares or more are shared among threads
    Streams streams = Streams::kWhenCheaper;
  };

  /// Squares computed so far. `on_short_steps` is the part that a longer leap would have saved.
  struct Work {
    std::uint64_t total = 0;
    std::uint64_t on_short_steps = 0;
  };

  /// Called every few milliseconds during a leap; it may throw to abandon the leap.
  using Poll = std::function<void()>;

  Engine(Store& store, const Kernel& kernel, Tuning tuning);

  /// False for the rules that only Hashlife can run.
  static bool has_streams(const Rule& rule);

  /// Sets the rule for later leaps, on the open plane. The memo serves one rule at a time.
  void use(const Rule& rule);

  /// The pattern `generations` later. If the rule strobes, a leap from an `odd` generation must be of one.
  /// Collects as needed; throws `MemoryError` if the cap leaves too little room to go on.
  Root leap(const Root& root, const BigInt& generations, bool odd, const Poll& poll);

  Store& store() { return store_; }
  const Kernel& kernel() const { return kernel_; }
  Work work() const { return work_; }
  Stats stats() const;

 private:
  enum class Pace : std::uint8_t { kFull, kRest, kNone };

  using Task = Store::Task;

  struct Job {
    Task task;
    Pace pace = Pace::kFull;
  };

  // The smaller squares that one stage of a batch needs solved.
  struct Half {
    explicit Half(MemoryBudget& budget) : ids(budget), claimed(budget) {}
    Id result(std::size_t i) const { return (*table)[ids[i]].result; }

    Array<Id> ids;
    Array<Id> claimed;
    SquareTable* table = nullptr;
    std::size_t count = 0;  // not 0 while they are in hand
  };

  struct Frame {
    explicit Frame(MemoryBudget& budget) : nine(budget), four(budget), chosen(budget) {}

    Half nine;
    Half four;
    Array<Id> chosen;
    // By task and pace, each with the attempt in which it was looked up.
    std::array<std::array<std::pair<SquareTable*, std::uint64_t>, 3>, 4> memos{};
    std::uint64_t full_steps = 0;  // under plain Hashlife
    LevelStats stats;
  };

  static constexpr unsigned kLevel32 = 5;
  static constexpr unsigned kLevel64 = 6;

  bool prefers_layers(const BigInt& generations) const;
  Root leap_once(const Root& root, const BigInt& generations, bool layered);
  Node attempt(Node root);
  Id solve_one(unsigned level, Job job, Half& half, const Quad& key);
  void solve(unsigned level, Job job, SquareTable& memo, const Id* ids, std::size_t count);
  void compute(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void recurse(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void step_directly(Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  template <class Fill>
  void solve_half(unsigned level, Job job, Half& half, std::size_t count, std::size_t per_square,
                  const Fill& fill);
  template <class Body>
  void for_blocks(std::size_t count, const Body& body);
  template <class Entry>
  void reserve(Table<Entry>& table, std::size_t count, std::size_t per_square);

  // In layers.cpp.
  Node attempt_in_layers(Node top);
  void compute_pairs(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void step_layers_alone(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void recurse_on_pairs(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count);
  void step_merged(unsigned level, SquareTable& memo, const Id* ids, std::size_t count);
  template <class Result>
  void finish_pairs(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count,
                    const Result& result_of_nine);
  void sort_ships(SquareTable& memo, const Id* ids, std::size_t count);
  template <class Pair>
  void merge(unsigned level, Half& half, std::size_t count, std::size_t per_square, const Pair& pair);
  static Id union_of(const Quad& pair, const Half& merged, std::size_t i);
  void compute_merges(unsigned level, SquareTable& memo, const Id* ids, std::size_t count);
  void compute_motions(unsigned level, SquareTable& memo, const Id* ids, std::size_t count);
  void combine_motions(unsigned level, SquareTable& memo, const Id* ids, std::size_t count);
  void film_motions(SquareTable& memo, const Id* ids, std::size_t count);

  bool is_wide(std::size_t count) const { return count >= tuning_.wide_batch; }
  Pace rest_at(unsigned level) const { return level - 2 <= idle_bits_ ? Pace::kNone : Pace::kRest; }
  std::pair<Pace, Pace> paces_of_halves(unsigned level, Pace pace) const;
  SquareTable& memo_for(unsigned level, Job job);
  Steps steps(unsigned generations, bool odd = false) const {
    return {&circuits_, generations, odd, states_ ? &*states_ : nullptr};
  }
  void tick();
  void review_engine();
  std::vector<InHand> unwind();
  void make_room(std::span<const InHand> in_hand, int idle_attempts);

  Store& store_;
  const Kernel& kernel_;
  Tuning tuning_;
  std::optional<Rule> rule_;
  Circuits circuits_;
  std::optional<StateProgram> states_;
  BaseChooser base_chooser_;
  StreamChooser stream_chooser_;
  std::vector<Frame> frames_;  // by level; a level has one batch in progress at most
  std::vector<std::size_t> claims_by_block_;
  std::size_t chunk_ = 0;
  Work work_;
  std::uint64_t work_at_collection_ = 0;
  std::uint8_t clock_ = 0;  // for `Table::touch`; 0 while the cap is too far off to be worth the cost
  std::uint64_t next_poll_ = 0;
  std::uint64_t attempts_ = 0;
  std::uint64_t collections_ = 0;
  std::uint64_t direct_squares_ = 0;
  std::uint64_t layered_leaps_ = 0;
  std::uint64_t passing_pairs_ = 0;

  // The leap in progress.
  Node root_;
  BigInt generations_;         // times the bits that a cell is wide
  std::size_t idle_bits_ = 0;  // the trailing zeros of `generations_`
  bool odd_ = false;
  bool layered_ = false;
  bool may_change_engine_ = false;
  const Poll* poll_ = nullptr;
};

}  // namespace hashlife
