#include "hashing/steppers.hpp"

#include "hashing/layers.hpp"
#include "hashing/wide_recursion.hpp"

namespace hashlife {
namespace {

// The nodes and the leaves in the store. The levels of a very deep tree hold too few to be worth counting.
Cost stored(const Store& store) {
  Cost cost{.leaves = store.size(kLeafLevel)};
  for (unsigned level = kLeafLevel; level <= std::min(store.top_level(), 64U); ++level)
    cost.nodes += store.size(level);
  return cost;
}

Root leap_by(const Leap::Maker& maker, Hashlife& engine, const Root& root, const BigInt& generations,
             bool odd, const std::function<bool()>& should_stop) {
  if (!root || root->id == 0 || generations.is_zero()) return root;
  return Leap(engine, maker, generations, odd, should_stop).run(root);
}

}  // namespace

Leap::Maker plain_recursion(const Program& program) {
  return program.wide ? Leap::by<WideRecursion>() : Leap::by<Recursion>();
}

Root leap_plainly(Hashlife& engine, const Moment& from, const BigInt& generations,
                  const std::function<bool()>& should_stop) {
  // The memo's steps of a rule that strobes start from even generations.
  const int first_leap =
      engine.program->rule.strobes() && generations > 0 && from.generation.is_odd() ? 1 : 0;
  const Leap::Maker maker = plain_recursion(*engine.program);
  const Root at_even = leap_by(maker, engine, from.root, first_leap, true, should_stop);
  return leap_by(maker, engine, at_even, generations - first_leap, false, should_stop);
}

Moment HashlifeStepper::advance(const Turn& turn) {
  engine_.use(program_);  // each time, since whoever is told of progress may run another rule meanwhile
  engine_.set_beat(turn.beat);
  slicer_.set_beat(turn.beat >> std::countr_zero(turn.beat), turn.most);
  const BigInt length = slicer_.next(turn.most);
  const Work before = engine_.work();
  Cost last = stored(engine_.store);
  const auto report = [&](double generations, double under_way) {
    const Cost was = std::exchange(last, stored(engine_.store));
    const bool has_collected = last.nodes < was.nodes || last.leaves < was.leaves;
    return turn.report({generations, under_way, has_collected ? 0 : last.nodes - was.nodes,
                        has_collected ? 0 : last.leaves - was.leaves});
  };
  const Root root = leap(turn.from, length, [&, under_way = length.to_double()] {
    if (!report(0, under_way)) return true;
    if (!slicer_.overruns(engine_.work() - before)) return false;
    slicer_.shorten(length);
    return true;
  });
  if (!root) return turn.from;
  slicer_.record(turn.most - length, engine_.work() - before, root->level);
  report(length.to_double(), 0);
  return {root, turn.from.generation + length};
}

Root HashlifeStepper::leap(const Moment& from, const BigInt& generations,
                           const std::function<bool()>& should_stop) {
  return leap_plainly(engine_, from, generations, should_stop);
}

Root StreamStepper::leap(const Moment& from, const BigInt& generations,
                         const std::function<bool()>& should_stop) {
  const BigInt whole = generations >> (kLeastMergedLevel - 2) << (kLeastMergedLevel - 2);
  engine_.layered_leaps += whole.is_zero() ? 0 : 1;
  const Root most = leap_by(Leap::by<LayeredRecursion>(), engine_, from.root, whole, false, should_stop);
  return leap_by(Leap::by<Recursion>(), engine_, most, generations - whole, false, should_stop);
}

}  // namespace hashlife
