#include "viewer/journal.hpp"

#include <cmath>

namespace hashlife::cli {
namespace {

constexpr std::size_t kMostUndoSteps = 1000;
constexpr std::size_t kMostHeldSteps = 16;
constexpr std::size_t kMostHistory = 300;
constexpr int kLeastLargePopulation = 100'000;

// Drops the sample whose neighbours are closest, on a linear and a logarithmic axis together.
void thin_history(std::vector<Sample>& samples) {
  std::vector<double> logs;
  logs.reserve(samples.size());
  for (const Sample& sample : samples) logs.push_back((sample.generation - samples[0].generation + 1).log2());
  const auto place = [&](std::size_t i) {
    return logs[i] / logs.back() / 4 + std::exp2(logs[i] - logs.back());
  };
  std::size_t closest = 1;
  for (std::size_t i = 2; i + 1 < samples.size(); ++i) {
    if (place(i + 1) - place(i - 1) < place(closest + 1) - place(closest - 1)) closest = i;
  }
  samples.erase(samples.begin() + static_cast<std::ptrdiff_t>(closest));
}

}  // namespace

void Journal::record(const std::shared_ptr<const Line>& line, const Pattern& before, const Change& change) {
  if (!change.gesture.empty() && change.gesture == gesture_) return;
  gesture_ = change.gesture;
  steps_[kRedo].clear();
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
  if (steps.size() > kMostUndoSteps) steps.pop_front();
}

void add_to_plot(std::vector<Sample>& samples, const Sample& sample) {
  const auto place = std::ranges::lower_bound(samples, sample.generation, {}, &Sample::generation);
  if (place != samples.end() && place->generation == sample.generation) return;
  samples.insert(place, sample);
  if (samples.size() > kMostHistory) thin_history(samples);
}

}  // namespace hashlife::cli
