#pragma once

#include "hashing/steppers.hpp"
#include "metacell/slow_machine.hpp"

namespace hashlife::metacell {

/// What the metacell engine keeps from one jump to the next.
struct State {
  /// Where the last slice left the machine. `tiles` are less than a period before `delivered`.
  struct Position {
    Moment tiles;
    Moment delivered;
  };

  /// Its squares, and no others.
  std::uint64_t work() const { return past_work + (machine ? machine->slow_engine().work().total : 0); }
  void drop_machine();
  void add_to(Stats& stats) const;

  std::unique_ptr<Machine> machine;
  std::shared_ptr<const Program> program;  ///< that the machine runs
  std::uint64_t beat = 1;                  ///< that its courses are cut by
  std::optional<Position> position;
  unsigned attempts = 0;  ///< that have failed
  /// After a failure it does not try again until Hashlife has computed so many squares.
  std::uint64_t rests_until = 0;
  std::uint64_t past_work = 0;
  std::uint64_t leaps = 0;
  std::uint64_t failures = 0;
};

/// The metacell engine (see slow_machine.hpp). It leaves to Hashlife what is less than a whole period.
class MetacellStepper final : public HashlifeStepper {
 public:
  /// After a failure, Hashlife does `patience` times the work that was lost before this tries again.
  MetacellStepper(Hashlife& engine, std::shared_ptr<const Program> program, Slicer& slicer, State& state,
                  std::uint64_t patience);

  bool suits(const Rule& rule, Node root) const override {
    return !rule.many_states() && engine_.work().total >= state_.rests_until &&
           HashlifeStepper::suits(rule, root);
  }
  /// It gets nowhere if it fails.
  Moment advance(const Turn& turn) override;

 private:
  void build_machine(const Turn& turn, const std::function<bool()>& should_stop);
  Moment advance_machine(Turn turn);
  Moment leap_periods(const Turn& turn, const BigInt& most_periods, State::Position& now);

  State& state_;
  const std::uint64_t patience_;
  std::optional<Slicer> periods_;
};

}  // namespace hashlife::metacell
