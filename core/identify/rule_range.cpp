// Every cell of every generation of a jump is in the middle of one of the 64x64 squares that Hashlife steps.
// So the jump is made with an empty memo, and each such square is also stepped under a second rule, which
// gives life wherever a transition occurs that has not been seen yet. That is nearly always nowhere.

#include "hashlife/rule_range.hpp"

#include "hashing/leap.hpp"
#include "kernel/bit_square.hpp"
#include "pattern/access.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

// The transitions that have not occurred. Threads share it.
class Unseen {
 public:
  explicit Unseen(const Kernel& kernel) : kernel_(kernel) { blocks_.set().reset(0); }

  Rule::Table blocks() const {
    const std::lock_guard lock(mutex_);
    return blocks_;
  }

  // A rule that gives life at least where one occurs. Making one takes as long as reading the cells of many
  // squares, so there is none at first, and it is made anew only when the old one has cost that much.
  std::shared_ptr<const BitStep> alarm() {
    constexpr unsigned kReadingsPerAlarm = 1024;
    const std::lock_guard lock(mutex_);
    if (readings_ >= kReadingsPerAlarm) {
      alarm_ = BitStep::of(blocks_, kernel_);
      readings_ = 0;
    }
    return alarm_;
  }

  // Notes the transitions of the middle 32 columns of 34 rows, at the bits of `where` if that is given.
  void read(const std::uint64_t* rows, const std::uint64_t* where) {
    const std::lock_guard lock(mutex_);
    ++readings_;
    for (std::size_t y = 0; y < 32; ++y) {
      const std::uint64_t any = rows[y] | rows[y + 1] | rows[y + 2];
      for (std::uint64_t bits = (where != nullptr ? where[y] : any | any << 1 | any >> 1) & kMiddle;
           bits != 0; bits &= bits - 1) {
        // This is the block's mirror image, which is the same transition.
        const auto part = [&](std::size_t row) {
          return (rows[y + row] >> (std::countr_zero(bits) - 1)) % 8;
        };
        const std::size_t block = part(0) << 6 | part(1) << 3 | part(2);
        if (!blocks_[block]) continue;
        for (std::size_t other = 0; other < blocks_.size(); ++other) {
          if (transition_at(other) == transition_at(block)) blocks_.reset(other);
        }
      }
    }
  }

  static constexpr std::uint64_t kMiddle = 0x0000ffffffff0000;

 private:
  const Kernel& kernel_;
  mutable std::mutex mutex_;
  Rule::Table blocks_;
  std::shared_ptr<const BitStep> alarm_;
  unsigned readings_ = 0;
};

class NotingRecursion : public Recursion {
 public:
  NotingRecursion(Leap& leap, Stack& stack, Unseen& unseen) : Recursion(leap, stack), unseen_(unseen) {}

 protected:
  void compute(unsigned level, Job job, const Squares& squares) override {
    if (level == kLevel64) {
      const std::size_t generations = plan_.ticks(level, job.pace).low_bits();
      for (std::size_t first = 0; first < squares.count && generations > 0; first += kAtOnce)
        note(squares.part(first, std::min(kAtOnce, squares.count - first)), generations);
    }
    Recursion::compute(level, job, squares);
  }

 private:
  static constexpr std::size_t kAtOnce = 8;
  static constexpr std::size_t kSide = 64;
  static constexpr std::size_t kWord = sizeof(std::uint64_t);

  void note(const Squares& squares, std::size_t generations) {
    for (std::size_t i = 0; i < squares.count; ++i) {
      std::array<Quad, 4> quadrants{};
      for (std::size_t q = 0; q < 4; ++q) quadrants[q] = store_.children(kLevel32, squares.key(i)[q]);
      read_square<kSide>(&store_.leaves().entries()->key, quadrants.data(), &rows_[i * kSide]);
    }
    const Program& program = *engine_.program;
    const auto step = [&](const BitStep& rule, std::uint64_t* first, std::size_t length) {
      program.kernel.step_columns(
          rule, {reinterpret_cast<std::byte*>(first), squares.count, kSide * kWord, length * kWord, kWord});
    };
    const std::shared_ptr<const BitStep> alarm = unseen_.alarm();
    // A step moves the rows up by one.
    for (std::size_t done = 0; done < generations; ++done) {
      const auto middle = [&](std::size_t i) { return &rows_[i * kSide + 15 - done]; };
      if (alarm) {
        for (std::size_t i = 0; i < squares.count; ++i) std::copy_n(middle(i), 34, &flags_[i * kSide]);
        step(*alarm, flags_.data(), 32);
      }
      for (std::size_t i = 0; i < squares.count; ++i) {
        std::uint64_t any = 0;
        for (std::size_t y = 0; y < 32; ++y) any |= flags_[i * kSide + y];
        if (!alarm || (any & Unseen::kMiddle) != 0)
          unseen_.read(middle(i), alarm ? &flags_[i * kSide] : nullptr);
      }
      if (done + 1 < generations) step(*program.steps[0], rows_.data(), kSide - 2 * (done + 1));
    }
  }

  Unseen& unseen_;
  alignas(64) std::array<std::uint64_t, (kAtOnce + 1) * kSide> rows_{};
  alignas(64) std::array<std::uint64_t, (kAtOnce + 1) * kSide> flags_{};
};

// The jump is made in a universe of its own, within what is left of the cap, so that the pattern's keeps its
// memo.
Rule::Table unseen_blocks(const Pattern& pattern, const BigInt& generations) {
  const Access home(pattern);
  const Budget& budget = home.budget();
  if (budget.room() < budget.limit() / 4 * 3) pattern.universe().collect();
  const Kernel& kernel = home.program(pattern.rule())->kernel;
  const Universe scratch({.threads = home.store().pool().size(),
                          .memory = std::max<std::size_t>(budget.room(), 1),
                          .kernel = std::string(kernel.name),
                          .base_side = 64,
                          .beat = 1});
  const Pattern copy = scratch.adopt(pattern);
  const Access access(copy);
  Hashlife& engine = access.hashlife(pattern.rule());
  Unseen unseen(kernel);
  const std::function<bool()> should_stop = [&] {
    home.budget().check();
    return unseen.blocks().none();
  };
  if (!generations.is_zero() && !copy.empty())
    Leap(engine, Leap::by<NotingRecursion>(unseen), generations, false, should_stop)
        .run(Access::held_root(copy));
  return unseen.blocks();
}

}  // namespace

bool has_rule_range(const Rule& rule) {
  const std::optional<TransitionSet> transitions = transitions_if_isotropic(rule);
  return transitions && !(*transitions)[0] && !rule.grid().bounded();
}

RuleRange rule_range(const Pattern& pattern, const BigInt& generations, const Control& control) {
  const Access access(pattern, control);
  if (!has_rule_range(pattern.rule())) {
    throw InputError(
        "a rule range is defined for isotropic two-state rules of range 1 without B0, on the open "
        "plane, which " +
        pattern.rule().name() + " is not");
  }
  if (generations.is_negative()) throw InputError("a rule range needs 0 generations or more");
  const Pattern start = as_two_state(pattern, "a rule range");
  const Rule::Table unseen = unseen_blocks(start, generations);
  TransitionSet free;
  for (std::size_t block = 0; block < unseen.size(); ++block) free[transition_at(block)] = unseen[block];
  const TransitionSet own = transitions_of(start.rule());
  RuleRange range = RuleRange::between(own & ~free, own | free);
  range.generations = generations;
  return range;
}

}  // namespace hashlife
