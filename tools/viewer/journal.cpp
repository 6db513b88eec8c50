#include "viewer/journal.hpp"

#include <algorithm>

namespace hashlife::cli {
namespace {

constexpr int kMostUndoSteps = 1000;  // of jumps, and as many of the rest
constexpr std::size_t kMostHeldSteps = 16;
constexpr int kLeastLargePopulation = 100'000;

bool is_jump(const Journal::Step& step) { return step.change.label == Change::kJump; }

}  // namespace

void Journal::record(const std::shared_ptr<const Line>& line, const Pattern& before, const Change& change) {
  if (!change.gesture.empty() && change.gesture == gesture_) return;
  gesture_ = change.gesture;
  std::deque<Step>& undone = steps_[kRedo];
  while (!undone.empty() && (change.label != Change::kJump || is_jump(undone.back()))) undone.pop_back();
  push(kUndo, {line, before.generation(), before, change});
}

std::optional<Journal::Step> Journal::next(Direction direction) const {
  return steps_[direction].empty() ? std::nullopt : std::optional(steps_[direction].back());
}

void Journal::take(Direction direction, const std::shared_ptr<const Line>& line, const Pattern& before) {
  std::deque<Step>& steps = steps_[direction];
  if (steps.empty()) return;
  push(direction == kUndo ? kRedo : kUndo, {line, before.generation(), before, steps.back().change});
  steps.pop_back();
  gesture_.clear();
}

bool Journal::shed(const Opened& current) {
  std::size_t dropped = 0;
  for (std::deque<Step>& steps : steps_) {
    dropped += std::erase_if(steps, [&](const Step& step) {
      return step.line->population >= kLeastLargePopulation && !step.line->is_edited &&
             step.line->opened.get() != &current;
    });
    for (Step& step : steps) {
      if (std::exchange(step.held, std::nullopt) && step.generation != step.line->start.generation())
        ++dropped;
    }
  }
  return dropped > 0;
}

void Journal::push(Direction direction, Step step) {
  std::deque<Step>& steps = steps_[direction];
  steps.push_back(std::move(step));
  if (steps.size() > kMostHeldSteps) steps[steps.size() - 1 - kMostHeldSteps].held.reset();
  const auto is_alike = [kind = is_jump(steps.back())](const Step& other) { return is_jump(other) == kind; };
  if (std::ranges::count_if(steps, is_alike) > kMostUndoSteps)
    steps.erase(std::ranges::find_if(steps, is_alike));
}

}  // namespace hashlife::cli
