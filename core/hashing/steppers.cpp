#include "hashing/steppers.hpp"

#include "hashing/layers.hpp"
#include "hashing/wide_leap.hpp"

namespace hashlife {
namespace {

// Each leap in layers first sorts the whole pattern, which a shorter one does not repay.
constexpr int kShortestLayeredLeap = 1024;

template <class Kind>
Root leap_by(Workshop& shop, const Root& root, const BigInt& generations, bool odd,
             const std::function<bool()>& should_stop) {
  if (!root || root->id == 0 || generations.is_zero()) return root;
  return Kind(shop, generations, odd, should_stop).run(root);
}

}  // namespace

Moment HashlifeStepper::advance(const Turn& turn) {
  shop_.use(program_);  // each time, since whoever is told of progress may run another rule meanwhile
  const std::uint64_t beat = choose_beat();
  shop_.set_beat(beat);
  slicer_.set_beat(beat >> std::countr_zero(beat), turn.most);
  const BigInt length = slicer_.next(turn.most);
  const Work before = shop_.work;
  const Root root = leap(turn.from, length, [&] {
    if (turn.should_yield() || choose_beat() != beat) return true;
    if (!slicer_.overruns(shop_.work - before)) return false;
    slicer_.shorten(length);
    return true;
  });
  if (!root) return turn.from;
  slicer_.record(turn.most - length, shop_.work - before, root->level);
  return {root, turn.from.generation + length};
}

Root HashlifeStepper::leap(const Moment& from, const BigInt& generations,
                           const std::function<bool()>& should_stop) {
  // The memo's steps of a rule that strobes start from even generations.
  const int odd = program_->rule.strobes() && from.generation.is_odd() ? 1 : 0;
  const auto by = program_->wide ? leap_by<WideLeap> : leap_by<Leap>;
  return by(shop_, by(shop_, from.root, odd, true, should_stop), generations - odd, false, should_stop);
}

bool StreamStepper::wants(const Turn& turn) {
  if (slicer_.next(turn.most) < kShortestLayeredLeap || shop_.tuning.beat > 1 || shop_.found_beat > 1)
    return false;
  StreamChooser& chooser = shop_.stream_chooser;
  if (chooser.is_due(shop_.work.total) && shop_.program == program_) {
    std::vector<std::uint64_t> full_steps(shop_.frames.size());
    std::ranges::transform(shop_.frames, full_steps.begin(), &Frame::full_steps);
    if (chooser.prefers_streams()) {
      chooser.review_streams(shop_.work.total, shop_.passing_pairs, full_steps);
    } else {
      chooser.review_hashlife(shop_.work.total, full_steps, *turn.from.root, shop_.store, *program_);
    }
  }
  return chooser.prefers_streams();
}

Root StreamStepper::leap(const Moment& from, const BigInt& generations,
                         const std::function<bool()>& should_stop) {
  const BigInt whole = generations >> (kMergedLevel - 2) << (kMergedLevel - 2);
  shop_.layered_leaps += whole.is_zero() ? 0 : 1;
  const Root most = leap_by<LayeredLeap>(shop_, from.root, whole, false, should_stop);
  return leap_by<Leap>(shop_, most, generations - whole, false, should_stop);
}

}  // namespace hashlife
