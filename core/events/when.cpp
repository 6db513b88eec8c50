// The pattern is jumped as by `run`. After each slice of the jump, the generations in it are searched: on the
// tree if the condition is on a window (watch.hpp), and otherwise one by one.

#include "hashlife/when.hpp"

#include "events/repeats.hpp"
#include "events/watch.hpp"
#include "hashlife/error.hpp"
#include "hashlife/series.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "step/cycle_finder.hpp"

namespace hashlife {
namespace {

class EventSearch {
 public:
  EventSearch(const Pattern& from, const Condition& condition, BigInt end, const WhenOptions& options)
      : condition_(condition), end_(std::move(end)), options_(options), events_{{}, from, {}}, now_(from) {}

  Events run() {
    try {
      if (holds(now_, now_)) note(now_.generation());
      deliver();
      if (WindowWatch::suits(now_, condition_)) {
        watch_window();
      } else {
        step_through();
      }
    } catch (const Cancelled&) {
      deliver();
      if (!has_enough()) throw;
    }
    return std::move(events_);
  }

 private:
  using Kind = Condition::Kind;

  bool has_enough() const { return events_.generations.size() >= options_.events; }

  bool holds_for(const BigInt& population) const {
    return condition_.kind == Kind::kPopulationAbove ? population > condition_.population
                                                     : population < condition_.population;
  }

  bool holds(const Pattern& before, const Pattern& now) const {
    if (condition_.kind > Kind::kLeaves) return holds_for(now.population());
    const auto seen = [&](const Pattern& pattern) {
      const Pattern part = pattern.cropped(condition_.window);
      return part.rule().has_marks() ? part.live_cells() : part;
    };
    if (condition_.kind == Kind::kTouches) return !seen(now).empty();
    if (condition_.kind == Kind::kChanges) return seen(before) != seen(now);
    const std::optional<Rect> box = now.bounds();
    return box && !condition_.window.contains(*box);
  }

  // The condition holds at this generation. Returns whether to go on.
  bool note(const BigInt& generation) {
    if (!has_enough() && (condition_.kind == Kind::kChanges || last_held_ != generation - 1))
      events_.generations.push_back(generation);
    last_held_ = generation;
    return !has_enough();
  }

  void deliver() {
    while (options_.found && delivered_ < events_.generations.size())
      options_.found(events_.generations[delivered_++]);
  }

  // Every generation up to this pattern's has been searched.
  void pass(const Pattern& reached) {
    deliver();
    if (has_enough()) throw Cancelled();
    now_ = reached;
    if (options_.looked) options_.looked(reached.generation());
    if (!events_.generations.empty()) return;
    events_.before = reached;
    if (options_.control.reached) options_.control.reached(reached);
  }

  void watch_window() {
    const WindowWatch watch(condition_);
    const auto reach = [&](const Pattern& reached) {
      watch.watch(now_, reached.generation() - now_.generation(), [&](const BigInt& at) { return note(at); });
      pass(reached);
    };
    if (has_enough()) return;
    reach(Pattern(now_).advance(end_ - now_.generation(), {.reached = reach}));
  }

  void step_through() {
    constexpr int kLongestStretch = 1 << 16;
    CycleFinder cycles(std::pair(now_, false));
    for (BigInt length = 64; now_.generation() < end_ && !has_enough();
         length = std::min<BigInt>(2 * length, kLongestStretch)) {
      const BigInt stretch = std::min(length, end_ - now_.generation());
      if (condition_.kind > Kind::kLeaves) {
        series(now_, stretch, {}, [&](const Sample& sample) {
          if (sample.generation > now_.generation() && holds_for(sample.population) &&
              !note(sample.generation))
            throw Cancelled();
          if (options_.looked) options_.looked(sample.generation);
        });
        pass(now_.advance(stretch));
        continue;
      }
      const Pattern next = now_.advance(1);
      check_stop(next);
      if (holds(now_, next)) note(next.generation());
      // A cycle in which nothing happened will bring nothing later.
      BigInt generation = next.generation();
      if (!last_held_)
        cycles.skip_cycles(std::pair(next, next.rule().background(generation)), generation, end_);
      pass(next.with_generation(generation));
    }
  }

  const Condition& condition_;
  const BigInt end_;
  const WhenOptions& options_;
  Events events_;
  Pattern now_;
  std::optional<BigInt> last_held_;
  std::size_t delivered_ = 0;
};

}  // namespace

std::string Condition::name() const {
  constexpr std::array kNames{
      "touches:", "changes:", "leaves:", "population-above:", "population-below:", "repeats"};
  const std::string name = kNames.at(static_cast<std::size_t>(kind));
  if (kind > Kind::kLeaves) return kind == Kind::kRepeats ? name : name + population.to_string();
  return name + window.x.to_string() + "," + window.y.to_string() + "," + window.width.to_string() + "," +
         window.height.to_string();
}

bool Condition::is_stepwise(const Pattern& pattern) const {
  return kind != Kind::kRepeats && !WindowWatch::suits(pattern, *this);
}

BigInt Condition::default_most(const Pattern& pattern) const {
  return parse_count(is_stepwise(pattern) ? "1e7" : "1e18");
}

Pattern Events::first(const Control& control) const {
  if (generations.empty()) throw InputError("there was no event");
  return before.advance(generations[0] - before.generation(), control);
}

Events when(const Pattern& start, const Condition& condition, const WhenOptions& options) {
  const BigInt most = options.most.value_or(condition.default_most(start));
  if (most.is_negative()) throw InputError("cannot look backwards: " + most.to_string() + " generations");
  if (options.events < 1 || options.events > kMostEvents)
    throw InputError("the number of events must be from 1 to " + with_commas(kMostEvents));
  if (condition.kind <= Condition::Kind::kLeaves && condition.window.empty())
    throw InputError("a window's width and height must be 1 or more");
  const Access access(start, options.control);
  const BigInt end = start.generation() + most;
  const Pattern from = options.resume.value_or(start);
  if (from.generation() > end || from.generation() < start.generation())
    throw InputError("cannot resume at generation " + with_commas(from.generation()) +
                     ", which is outside the search");
  if (condition.kind == Condition::Kind::kRepeats) return when_it_repeats(start, end, options);
  return EventSearch(from, condition, end, options).run();
}

std::string as_bits(const std::vector<BigInt>& generations, const BigInt& spacing) {
  if (spacing < 1) throw InputError("the spacing of bits must be 1 or more");
  std::string bits;
  for (const BigInt& generation : generations) {
    const BigInt since = generation - generations[0];
    if (!(since % spacing).is_zero()) {
      throw InputError("the event at generation " + with_commas(generation) + " is not a multiple of " +
                       with_commas(spacing) + " generations after the first, at " +
                       with_commas(generations[0]));
    }
    if (since / spacing >= kMostEvents)
      throw InputError("that is more than " + with_commas(kMostEvents) + " bits");
    bits.resize((since / spacing).low_bits(), '0');
    bits += '1';
  }
  return bits;
}

DESCRIBE(
    Events, {"Events", "What `Pattern.when` found: one event or more."},
    {{"/generations", GET(it.generations)},
     {"kind/", GET(if_any(it.period ? it.period->kind() : "")), "", kIfAny},
     {"period", GET(it.period ? std::optional(it.period->period) : std::nullopt),
      "this and the next only for `repeats`", kIfAny},
     {"/displacement", GET(it.period ? std::optional(it.period->displacement) : std::nullopt)},
     {"dx/", GET(it.period ? std::optional(it.period->displacement.x) : std::nullopt), "", kDetail | kIfAny},
     {"dy/", GET(it.period ? std::optional(it.period->displacement.y) : std::nullopt), "", kDetail | kIfAny},
     {"speed/", GET(if_any(it.period ? it.period->speed() : "")), "", kIfAny},
     {"/_before", GET(it.before)}})

}  // namespace hashlife
