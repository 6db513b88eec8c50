#include "opencl/device_hashlife.hpp"

#include "rule/model.hpp"
#include "step/step_plan.hpp"

namespace hashlife {
namespace {

// The most items that one work-group takes on, and its size. Neither has been tuned on a card.
constexpr std::size_t kMostNarrow = 512;
constexpr std::size_t kLeadGroup = 256;
// A round is the launches between two looks by the host. It ends early if it has done so much work, which
// keeps every launch well within a display's watchdog.
constexpr std::size_t kLongestRound = 128;
constexpr std::size_t kItemsPerUnitInRound = 1 << 21;
constexpr std::size_t kNarrowOperationsInRound = 4096;

cl_uint pace_code(Pace pace) {
  return pace == Pace::kFull        ? layout::kFullPace
         : pace == Pace::kRemainder ? layout::kRestPace
                                    : layout::kNoPace;
}

}  // namespace

void DeviceHashlife::begin_leap(DeviceTable& table, const BigInt& generations, bool odd) {
  const unsigned shift = RuleModel::of(memo_.device.rule()).cell_shift();
  const BigInt ticks = generations << shift;
  const StepPlan plan(ticks, {});
  // The device trims the root first, so it may need fewer.
  const std::size_t top = plan.top_level(table.root_level);
  check_depth(top);
  layout::LeapState& state = table.state();
  table.make_room(4 * top);
  table.reset_frames(top);
  for (unsigned level = layout::kBaseLevel + 1; level <= top; ++level) {
    const auto [first, second] = plan.halves(level, Pace::kRemainder);
    table.frames()[level].first_pace = pace_code(first);
    table.frames()[level].second_pace = pace_code(second);
  }
  const BigInt rest = odd ? -ticks : ticks;
  if (std::exchange(memo_.rest, rest) != rest && ++state.epoch == 0)
    throw DeviceError("it has made 2^32 leaps");
  state.rests = state.claims = 0;
  state.status = layout::kRunning;
  state.rest_generations = plan.ticks(layout::kBaseLevel, Pace::kRemainder).low_bits() >> shift;
  state.odd = odd ? 1 : 0;
  state.narrow = std::min(kMostNarrow, 2 * table.chunk());
}

void DeviceHashlife::count_work(DeviceTable& table) {
  memo_.levels.resize(std::max(memo_.levels.size(), table.frames().size() - kLeafLevel));
  for (std::size_t level = layout::kBaseLevel; level < table.frames().size(); ++level) {
    layout::LevelFrame& frame = table.frames()[level];
    work_.total += frame.computed;
    memo_.device.stats().squares += frame.computed;
    memo_.levels[level - kLeafLevel].computed += std::exchange(frame.computed, 0);
    memo_.levels[level - kLeafLevel].lookups += std::exchange(frame.lookups, 0);
    memo_.levels[level - kLeafLevel].batches += std::exchange(frame.batches, 0);
  }
  work_.on_short_steps = table.state().rests;
}

DeviceHashlife::Outcome DeviceHashlife::leap(DeviceTable& table, const Turn& turn, const BigInt& generations,
                                             bool odd) {
  Device& device = memo_.device;
  layout::LeapState& state = table.state();
  begin_leap(table, generations, odd);
  work_ = {};
  const double length = generations.to_double();
  for (bool is_first = true;; is_first = false) {
    const std::size_t items =
        std::min<std::size_t>(device.found().info.compute_units, 1024) * kItemsPerUnitInRound;
    state.allowance = items;
    state.narrow_cost = items / kNarrowOperationsInRound;
    state.wide_operations = state.leaves = 0;
    const std::size_t size = state.size;
    table.push();
    table.expect_changes();
    if (is_first) {
      const StepPlan plan(memo_.rest.abs(), {});
      table.launch("begin_leap", Device::one_group(1), table.root_level, plan.top_level(0));
    }
    for (std::size_t i = 0; i < memo_.round; ++i) {
      table.launch("lead", Device::one_group(std::min<std::size_t>(kLeadGroup, state.narrow)));
      for (const bool is_second : {false, true})
        table.launch("wide_phase", device.spread(9 * table.chunk()), is_second);
    }
    if (!device.watch([&] { return turn.report({.under_way = length}); })) return Outcome::kStopped;
    table.pull();
    count_work(table);
    const bool was_short = state.status == layout::kRunning && state.wide_operations == memo_.round;
    if (state.status != layout::kFull)
      memo_.round = std::min(
          kLongestRound,
          was_short ? 8 * memo_.round : std::max<std::size_t>(state.wide_operations + 1, memo_.round / 2));
    const bool has_landed = state.status == layout::kFinished;
    const bool may_go_on =
        turn.report({has_landed ? length : 0, has_landed ? 0 : length, state.size - size, state.leaves});
    if (has_landed) return Outcome::kLanded;
    if (!may_go_on) return Outcome::kStopped;
    if (slicer_.overruns(work_)) return Outcome::kTooLong;
    if (state.status == layout::kFull) {
      const layout::LevelFrame& frame = table.frames()[state.level];
      table.make_room(9 * std::min(frame.chunk, frame.count - frame.done));
      state.status = layout::kRunning;
    }
  }
}

Moment DeviceHashlife::advance(const Turn& turn) {
  DeviceTable& table = memo_.table ? *memo_.table : memo_.table.emplace(memo_.device, memo_.bytes);
  retrying(store_, [&] { table.load(store_, turn.from.root); });
  if (left_ != turn.most) slicer_ = first_slicer_;
  slicer_.set_beat(1, left_ = turn.most);
  table.set_twin(nullptr);
  const double seconds = handover_.slice_seconds(turn);
  for (const Stopwatch clock; left_ > 0 && (left_ == turn.most || clock.seconds() < seconds);) {
    // The memo's steps of a rule that strobes start from even generations.
    const bool odd = memo_.device.rule().strobes() && (turn.from.generation + turn.most - left_).is_odd();
    const BigInt length = odd ? 1 : slicer_.next(left_);
    const Outcome outcome = leap(table, turn, length, odd);
    // A round that was not watched to its end may have landed, and so changed the root.
    if (outcome == Outcome::kStopped) return turn.from;
    if (outcome == Outcome::kTooLong) {
      table.state().status = layout::kFinished;
      slicer_.shorten(length);
      continue;
    }
    table.root_level = table.state().top - 1;
    left_ -= length;
    slicer_.record(left_, work_, table.root_level);
  }
  const Root root = handover_.take([&] { return table.fetch(store_); });
  table.set_twin(root);
  return {root, turn.from.generation + turn.most - left_};
}

}  // namespace hashlife
