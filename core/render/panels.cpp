// What goes into a figure: the frames of an animation, envelopes and the periods of cells.

#include "hashlife/error.hpp"
#include "hashlife/figure.hpp"
#include "hashlife/period.hpp"
#include "render/frames.hpp"

namespace hashlife {
namespace {

unsigned period_to_map(const Pattern& pattern, const Control& control) {
  const auto refuse = [](const std::string& why) {
    return InputError("a map of periods needs an oscillator, and " + why);
  };
  if (pattern.rule().strobes()) throw refuse("under this rule the whole background oscillates too");
  const std::optional<Period> found = find_period(pattern, kMostMappedPeriod, control);
  if (!found) throw refuse("this has no period up to " + with_commas(kMostMappedPeriod));
  if (found->displacement != Point{}) throw refuse("this moves");
  if (found->first.generation() != pattern.generation())
    throw refuse("this settles only at generation " + with_commas(found->first.generation()));
  return found->period.low_bits();
}

}  // namespace

std::vector<FollowedFrame> followed_frames(const Pattern& pattern, const Animation& animation,
                                           const Control& control) {
  std::vector<FollowedFrame> frames{{pattern, {}}};
  const auto next = [&] { return frames.back().pattern.advance(animation.step, control); };
  while (frames.size() < animation.frames) frames.push_back({next(), {}});
  if (!animation.follow) return frames;
  const std::optional<Rect> first = pattern.bounds();
  const std::optional<Rect> after = next().bounds();
  if (!first || !after) return frames;
  // The travel of the middle of the bounds, in half cells, is spread evenly: the view does not shake with the
  // phases.
  const Point travel{after->x + after->right() - first->x - first->right(),
                     after->y + after->bottom() - first->y - first->bottom()};
  for (std::size_t i = 0; i < frames.size(); ++i)
    frames[i].move = {-(travel.x * i / (2 * frames.size())), -(travel.y * i / (2 * frames.size()))};
  return frames;
}

std::vector<Pattern> animation_frames(const Pattern& pattern, const Animation& animation,
                                      const Control& control) {
  std::vector<Pattern> frames;
  for (const auto& [frame, move] : followed_frames(pattern, animation, control))
    frames.push_back(move == Point{} ? frame : frame.shifted(move));
  return frames;
}

std::vector<CellPeriod> cell_periods(const Pattern& pattern, const Control& control) {
  const unsigned period = period_to_map(pattern, control);
  std::vector<Pattern> phases;
  Pattern unplaced = pattern.live_cells();
  for (Pattern phase = pattern; phases.size() < period; phase = phase.advance(1, control)) {
    phases.push_back(pattern.rule().has_marks() ? phase.live_cells() : phase);
    unplaced = unplaced | phase.live_cells();
  }
  // A cell's period is the least divisor after which it always repeats.
  std::vector<CellPeriod> periods;
  for (unsigned divisor = 1; divisor <= period; ++divisor) {
    if (period % divisor != 0) continue;
    Pattern cells = unplaced;
    for (unsigned i = divisor; i < period && !cells.empty(); ++i) {
      control.check();
      cells = cells - (phases[i] ^ phases[i - divisor]).occupied();
    }
    if (!cells.empty()) periods.push_back({divisor, cells});
    unplaced = unplaced - cells;
  }
  return periods;
}

Pattern envelope_of(const Pattern& pattern, const BigInt& generations, const Control& control) {
  const Rule& rule = pattern.rule();
  const auto all_that_lived = [&](const Pattern& history) {
    return history.advance(generations, control).occupied();
  };
  // A History rule keeps the envelope through a jump of any length.
  const bool is_wolfram = rule.name().starts_with('W');  // those have none
  if (rule.family() == Rule::Family::kTwoState && rule.range() == 1 && !rule.table()[0] && !is_wolfram)
    return all_that_lived(pattern.with_rule(Rule::parse(rule.on({}).name() + "History").on(rule.grid())));
  if (rule.family() == Rule::Family::kHistory && pattern.in_state(Rule::kBoundary).empty())
    return all_that_lived(pattern.live_cells().with_rule(rule));
  Pattern cells = pattern.live_cells();
  for (Pattern phase = pattern; phase.generation() - pattern.generation() < generations;) {
    control.check();
    phase = phase.advance(1, control);
    cells = cells | phase.live_cells();
  }
  return cells;
}

std::vector<Panel> panels_of(const Pattern& pattern, const Animation& animation,
                             const Annotations& annotations, const Control& control) {
  if (annotations.periods && animation.frames > 1)
    throw InputError("a map of periods is one picture, not a sheet or an animation");
  std::optional<Pattern> envelope;
  if (annotations.envelope) envelope = envelope_of(pattern, *annotations.envelope, control);
  std::vector<Panel> panels;
  for (const FollowedFrame& frame : followed_frames(pattern, animation, control)) {
    const auto moved = [&](const Pattern& cells) {
      return frame.move == Point{} ? cells : cells.shifted(frame.move);
    };
    Panel panel{
        .pattern = moved(frame.pattern), .label = annotations.caption, .callouts = annotations.callouts};
    if (annotations.generation)
      panel.label +=
          (panel.label.empty() ? "generation " : "\ngeneration ") + with_commas(frame.pattern.generation());
    if (annotations.highlight) panel.highlight = moved(*annotations.highlight);
    if (envelope) panel.envelope = moved(*envelope);
    if (annotations.periods) panel.periods = cell_periods(pattern, control);
    panels.push_back(std::move(panel));
  }
  return panels;
}

}  // namespace hashlife
