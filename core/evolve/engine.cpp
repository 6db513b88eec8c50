#include "evolve/engine.hpp"

#include <limits>

#include "evolve/batches.hpp"
#include "tree/coding.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kSquaresPerPoll = 16384;
constexpr unsigned kLevelsPerStackCheck = 64;
constexpr std::size_t kStackBetweenChecks = std::size_t{256} << 10;

// Each leap in layers first sorts the whole pattern, which a shorter one does not repay.
constexpr int kShortestLayeredLeap = 1024;

struct ChangeOfEngine : std::exception {};

// Squares of one level that go down the recursion together. All levels' chunks must fit under the cap at
// once. When the memo is short of room, smaller chunks come back to its entries before they are dropped.
std::size_t chunk_size(std::size_t memory, unsigned threads, bool has_collected) {
  const std::size_t ideal = threads == 1 ? 512 : 1024 * std::size_t{threads};
  return std::clamp<std::size_t>(memory >> (has_collected ? 19 : 17), 8, ideal);
}

}  // namespace

Engine::Engine(Store& store, const Kernel& kernel, Tuning tuning)
    : store_(store), kernel_(kernel), tuning_(tuning) {
  if (store.pool().size() == 1) tuning_.wide_batch = std::numeric_limits<std::size_t>::max();
}

void Engine::use(const Rule& rule) {
  if (rule_ && rule_->acts_like(rule)) return;
  rule_.reset();
  circuits_ = compile(rule);
  states_.reset();
  if (rule.many_states()) states_.emplace(rule, Coding::of(rule).shift);
  store_.forget_results();
  rule_ = rule;
  base_chooser_ = BaseChooser(kernel_.lanes, steps(0));
}

bool Engine::has_streams(const Rule& rule) { return !rule.many_states() && !rule.strobes(); }

bool Engine::prefers_layers(const BigInt& generations) const {
  if (tuning_.streams == Streams::kNever || !rule_ || !has_streams(*rule_)) return false;
  if (tuning_.streams == Streams::kAlways) return generations.bit_length() > kMergedLevel - 2;
  return stream_chooser_.prefers_streams() && generations >= kShortestLayeredLeap;
}

Root Engine::leap(const Root& root, const BigInt& generations, bool odd, const Poll& poll) {
  poll_ = &poll;
  odd_ = odd;
  for (;;) {
    try {
      may_change_engine_ = true;
      if (!prefers_layers(generations)) return leap_once(root, generations, false);
      // Layers take only whole steps of their merged squares.
      const BigInt whole = generations >> (kMergedLevel - 2) << (kMergedLevel - 2);
      const Root most = leap_once(root, whole, true);
      may_change_engine_ = false;
      return leap_once(most, generations - whole, false);
    } catch (const ChangeOfEngine&) {
      continue;
    }
  }
}

Root Engine::leap_once(const Root& root, const BigInt& generations, bool layered) {
  if (root->id == 0 || generations.is_zero()) return root;
  generations_ = generations << (states_ ? states_->shift : 0);
  idle_bits_ = generations_.trailing_zeros();
  layered_ = layered;
  layered_leaps_ += layered ? 1 : 0;
  for (int idle_attempts = 0;;) {
    const std::uint64_t work_before = work_.total;
    try {
      return store_.hold(attempt(*root));
    } catch (const MemoryError&) {
      const std::vector<InHand> in_hand = unwind();
      idle_attempts = work_.total == work_before ? idle_attempts + 1 : 0;
      if (idle_attempts == 4) throw;
      make_room(in_hand, idle_attempts);
    } catch (...) {
      unwind();
      throw;
    }
  }
}

Node Engine::attempt(Node root) {
  ++attempts_;
  root_ = root;
  chunk_ = chunk_size(store_.budget().limit(), store_.pool().size(), collections_ > 0);
  // The result is the middle half of the square. With the pattern in the middle quarter and the leap at most
  // an eighth of the side, even growth at the speed of light stays inside it.
  const std::size_t level = std::max<std::size_t>(root.level + 2, (generations_ - 1).bit_length() + 3);
  const Node top = padded(store_, root, level);
  while (frames_.size() <= top.level + 2) frames_.emplace_back(store_.budget());
  if (layered_) return trimmed(store_, attempt_in_layers(top));
  Half& half = frames_[top.level + 1].four;
  const Id result =
      solve_one(top.level, {Task::kStep, Pace::kRest}, half, store_.children(top.level, top.id));
  half.count = 0;
  return trimmed(store_, {top.level - 1, result});
}

Id Engine::solve_one(unsigned level, Job job, Half& half, const Quad& key) {
  solve_half(level, job, half, 1, 1, [&](std::size_t, std::size_t, Id* id, Id* claimed, auto caller) {
    return half.table->intern<true>(&key, 1, id, claimed, caller);
  });
  return half.result(0);
}

SquareTable& Engine::memo_for(unsigned level, Job job) {
  if (job.task == Task::kStep && job.pace == Pace::kFull) return store_.nodes(level);
  auto& [table, attempt] =
      frames_[level].memos[static_cast<std::size_t>(job.task)][static_cast<std::size_t>(job.pace)];
  if (attempt != attempts_) {
    const unsigned bits = level - (job.task == Task::kPair ? 3 : 2);
    const BigInt step = job.pace == Pace::kFull   ? BigInt::power_of_two(bits)
                        : job.pace == Pace::kNone ? 0
                                                  : generations_ - ((generations_ >> bits) << bits);
    table = &store_.side_memo(level, job.task, odd_ ? -step : step);
    attempt = attempts_;
  }
  return *table;
}

std::pair<Engine::Pace, Engine::Pace> Engine::paces_of_halves(unsigned level, Pace pace) const {
  if (pace == Pace::kFull) return {pace, pace};
  return {generations_.bit(level - 3) ? Pace::kFull : Pace::kNone, rest_at(level - 1)};
}

void Engine::solve(unsigned level, Job job, SquareTable& memo, const Id* ids, std::size_t count) {
  if (level % kLevelsPerStackCheck == 0) require_stack(kStackBetweenChecks);
  const std::size_t chunks = count <= chunk_ ? 1 : (count + chunk_ - 1) / chunk_;
  const std::size_t even_size = chunks == 1 ? count : (count + chunks - 1) / chunks;
  for (std::size_t first = 0; first < count; first += even_size) {
    const std::size_t size = std::min(even_size, count - first);
    if (work_.total >= next_poll_) tick();
    switch (job.task) {
      case Task::kStep: compute(level, job.pace, memo, ids + first, size); break;
      case Task::kPair: compute_pairs(level, job.pace, memo, ids + first, size); break;
      case Task::kMerge: compute_merges(level, memo, ids + first, size); break;
      case Task::kMotion: compute_motions(level, memo, ids + first, size); break;
    }
    work_.total += size;
    work_.on_short_steps += job.pace == Pace::kFull ? 0 : size;
    frames_[level].full_steps += job.pace == Pace::kFull && !layered_ ? size : 0;
    frames_[level].stats.computed += size;
    frames_[level].stats.batches += 1;
  }
}

void Engine::compute(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count) {
  if (level == kLevel32) {
    reserve(store_.leaves(), count, 1);
    for_blocks(count, [&](std::size_t first, std::size_t size, auto caller) {
      loops::step_32({memo, ids + first, size}, kernel_, steps(8), store_.leaves(), caller);
    });
  } else if (level == kLevel64) {
    const bool direct = tuning_.base_side == 0 ? base_chooser_.direct() : tuning_.base_side == 64;
    if (direct || pace != Pace::kFull) {
      step_directly(pace, memo, ids, count);
      return;
    }
    const std::uint64_t before = work_.total;
    const std::size_t leaves_before = store_.leaves().size();
    recurse(level, pace, memo, ids, count);
    base_chooser_.count_memoised(count, work_.total - before, store_.leaves().size() - leaves_before);
  } else if (pace == Pace::kNone) {
    SquareTable& nodes = store_.nodes(level - 1);
    reserve(nodes, count, 1);
    for_blocks(count, [&](std::size_t first, std::size_t size, auto caller) {
      loops::centre({memo, ids + first, size}, nodes, caller);
    });
  } else {
    recurse(level, pace, memo, ids, count);
  }
}

void Engine::step_directly(Pace pace, SquareTable& memo, const Id* ids, std::size_t count) {
  const auto rest = static_cast<unsigned>(generations_.low_bits() % 16);
  const Steps whole = pace == Pace::kFull ? steps(16) : steps(pace == Pace::kRest ? rest : 0, odd_);
  SquareTable& nodes = store_.nodes(kLevel32);
  reserve(nodes, count, 1);
  reserve(store_.leaves(), count, 4);
  for_blocks(count, [&](std::size_t first, std::size_t size, auto caller) {
    loops::step_64({memo, ids + first, size}, kernel_, whole, nodes, store_.leaves(), caller);
  });
  direct_squares_ += count;
  if (pace == Pace::kFull) base_chooser_.count_direct(count);
}

void Engine::recurse(unsigned level, Pace pace, SquareTable& memo, const Id* ids, std::size_t count) {
  Frame& frame = frames_[level];
  SquareTable& nodes = store_.nodes(level - 1);
  const auto [first_pace, second_pace] = paces_of_halves(level, pace);

  solve_half(level - 1, {Task::kStep, first_pace}, frame.nine, count, 9,
             [&](std::size_t first, std::size_t size, Id* nine, Id* claimed, auto caller) {
               return loops::split({memo, ids + first, size}, nodes, *frame.nine.table, nine, claimed,
                                   caller);
             });
  solve_half(level - 1, {Task::kStep, second_pace}, frame.four, count, 4,
             [&](std::size_t first, std::size_t size, Id* four, Id* claimed, auto caller) {
               return loops::regroup(size, *frame.nine.table, &frame.nine.ids[9 * first], *frame.four.table,
                                     four, claimed, caller);
             });
  reserve(nodes, count, 1);
  for_blocks(count, [&](std::size_t first, std::size_t size, auto caller) {
    loops::join({memo, ids + first, size}, *frame.four.table, &frame.four.ids[4 * first], nodes, caller);
  });
  frame.nine.count = frame.four.count = 0;
}

void Engine::tick() {
  next_poll_ = work_.total + kSquaresPerPoll;
  const MemoryBudget& budget = store_.budget();
  if (collections_ > 0 || budget.used() > budget.limit() / 8) {
    // 128 ticks are about as many squares as the cap can hold.
    constexpr std::size_t kBytesPerSquare = 32;
    clock_ = 128 + std::min<std::size_t>(
                       127, (work_.total - work_at_collection_) * 128 * kBytesPerSquare / budget.limit());
  }
  (*poll_)();
  if (tuning_.streams == Streams::kWhenCheaper && stream_chooser_.is_due(work_.total)) review_engine();
}

void Engine::review_engine() {
  if (!may_change_engine_ || generations_ < kShortestLayeredLeap || !rule_ || !has_streams(*rule_)) return;
  if (layered_) {
    stream_chooser_.review_streams(work_.total, passing_pairs_);
  } else {
    std::vector<std::uint64_t> full_steps(frames_.size());
    std::ranges::transform(frames_, full_steps.begin(), &Frame::full_steps);
    stream_chooser_.review_hashlife(work_.total, full_steps, root_, store_, kernel_, circuits_[0]);
  }
  if (stream_chooser_.prefers_streams() != layered_) throw ChangeOfEngine();
}

// Gives up every claim of an interrupted leap, and returns the squares that it had in hand.
std::vector<InHand> Engine::unwind() {
  std::vector<InHand> in_hand;
  for (Frame& frame : frames_) {
    for (Half* half : {&frame.nine, &frame.four}) {
      if (half->count == 0) continue;
      in_hand.push_back({half->table, {half->ids.data(), std::exchange(half->count, 0)}});
      for (const Id id : in_hand.back().ids) {
        Square& square = (*half->table)[id];
        if (!square.solved()) square.result = Square::kUnknown;
      }
    }
  }
  return in_hand;
}

void Engine::make_room(std::span<const InHand> in_hand, int idle_attempts) {
  const MemoryBudget& budget = store_.budget();
  // Keeping more saves recomputing but collects more often; five eighths did best on the speed suite.
  // If that leaves too little room to get any further, less is kept.
  const std::size_t eighths = std::max(0, 5 - 2 * idle_attempts);
  const auto [dropped, kept_memo] =
      collect(store_, std::min(budget.used(), budget.limit()) / 8 * eighths, in_hand);
  work_at_collection_ = work_.total;
  next_poll_ = 0;
  ++collections_;
  for (std::size_t level = 0; level < std::min(dropped.size(), frames_.size()); ++level) {
    frames_[level].stats.collected += dropped[level];
  }
  // With less room than this the run would do little but collect.
  if (!kept_memo && budget.room() < budget.limit() / 4) {
    throw MemoryError("out of memory: the pattern and the squares being worked on take " +
                      size_text(budget.used()) + " of the " + size_text(budget.limit()) +
                      " that tables may take");
  }
}

Stats Engine::stats() const {
  const MemoryBudget& budget = store_.budget();
  Stats stats{{},
              std::string(kernel_.name),
              store_.pool().size(),
              collections_,
              direct_squares_,
              budget.used(),
              budget.peak(),
              budget.limit(),
              layered_leaps_};
  for (unsigned level = kLeafLevel; level <= store_.top_level(); ++level) {
    LevelStats row = level < frames_.size() ? frames_[level].stats : LevelStats{};
    row.level = level;
    row.nodes = store_.size(level) - 1;
    stats.levels.push_back(row);
  }
  return stats;
}

}  // namespace hashlife
