// The pattern is jumped as by `run`. After each slice of the jump, the generations in it are searched: on the
// tree if the condition is on a window (watch.hpp), and otherwise one by one.

#include "hashlife/when.hpp"

#include "edit/needle.hpp"
#include "events/recurrence.hpp"
#include "events/repeats.hpp"
#include "events/watch.hpp"
#include "hashlife/error.hpp"
#include "hashlife/series.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"

namespace hashlife {
namespace {

// What a proof that there are no more events may cost, if the search itself was quick.
constexpr std::uint64_t kLeastProofWork = std::uint64_t{1} << 20;

std::optional<Recurrence> recurrence_after_search(const Pattern& from, const Condition& condition,
                                                  const BigInt& end, std::uint64_t work) {
  if (Access(from).engine() == EngineKind::kPlain) return std::nullopt;  // its work is not counted
  return find_recurrence(from, condition, std::min<BigInt>(end - from.generation(), kDefaultMostPeriod),
                         kLeastProofWork + work / 8);
}

class EventSearch {
 public:
  EventSearch(const Pattern& from, const Condition& condition, BigInt end, const WhenOptions& options)
      : condition_(condition),
        from_(from),
        end_(std::move(end)),
        options_(options),
        events_{{}, from, {}},
        now_(from),
        last_event_(from.generation()),
        listed_(Access(from).budget()) {
    if (condition.kind == Kind::kAppears && condition.needle)
      needle_.emplace(from, *condition.needle, FindOptions{condition.any_orientation, condition.any_phase});
  }

  Events run() {
    const std::uint64_t work = Access(from_).work();
    try {
      if (holds(now_, now_)) note(now_.generation(), now_.generation());
      deliver();
      if (WindowWatch::suits(now_, condition_)) {
        watch_window();
      } else {
        step_through();
      }
    } catch (const Cancelled&) {
      deliver();
      if (!has_enough()) throw;
    } catch (const MemoryError&) {
      deliver();
      throw;
    }
    if (has_enough()) return std::move(events_);
    if (!recurrence_)
      recurrence_ = recurrence_after_search(from_, condition_, end_, Access(from_).work() - work);
    events_.no_more = has_seen_all();
    return std::move(events_);
  }

 private:
  using Kind = Condition::Kind;

  // Events wait while the tree is being searched, since whoever is told of them may use the universe.
  static constexpr std::size_t kMostWaiting = 4096;

  bool has_enough() const { return count_ >= options_.events; }
  bool has_seen_all() const { return recurrence_ && now_.generation() >= recurrence_->deadline(last_event_); }

  bool holds_for(const BigInt& population) const {
    return condition_.kind == Kind::kPopulationAbove ? population > condition_.population
                                                     : population < condition_.population;
  }

  bool holds(const Pattern& before, const Pattern& now) const {
    if (needle_) return needle_->is_in(now, only_if(condition_.has_window(), condition_.window));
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

  // The condition holds at these generations and all between. Returns whether to go on.
  bool note(const BigInt& first, const BigInt& last) {
    if (!has_enough() && (condition_.kind == Kind::kChanges || last_held_ != first - 1)) {
      waiting_.push_back(last_event_ = first);
      ++count_;
    }
    last_held_ = last;
    return !has_enough();
  }

  void deliver() {
    const std::vector<BigInt> found = std::exchange(waiting_, {});
    if (found.empty()) return;
    if (options_.found) std::ranges::for_each(found, std::cref(options_.found));
    std::vector<BigInt>& all = events_.generations;
    if (options_.lists_events) {
      // A vector that grows holds three times its size for a moment.
      with_store(from_, [&](Store& /*store*/) { listed_.add(3 * found.size() * sizeof(BigInt)); });
      all.insert(all.end(), found.begin(), found.end());
    } else if (all.empty()) {
      all.push_back(found[0]);
    }
  }

  // Every generation up to this pattern's has been searched.
  void pass(const Pattern& reached) {
    deliver();
    if (has_enough()) throw Cancelled();
    now_ = reached;
    if (options_.looked) options_.looked(reached.generation());
    if (count_ > 0) return;
    events_.before = reached;
    if (options_.control.reached) options_.control.reached(reached);
  }

  void watch_window() {
    const WindowWatch watch(condition_);
    const auto visit = [&](const BigInt& first, const BigInt& last) {
      return note(first, last) && waiting_.size() < kMostWaiting;
    };
    const auto reach = [&](const Pattern& reached) {
      for (BigInt seen = now_.generation();; seen = last_held_.value_or(seen)) {
        const bool is_whole = watch.watch(now_, seen, reached.generation(), visit);
        if (is_whole || has_enough()) break;
        deliver();
      }
      pass(reached);
    };
    if (has_enough()) return;
    reach(Pattern(now_).advance(end_ - now_.generation(), {.reached = reach}));
  }

  void step_through() {
    constexpr int kLongestStretch = 1 << 16;
    BigInt length = 32;
    BigInt next_try = 256;
    BigInt stepped;
    while (now_.generation() < end_ && !has_enough() && !has_seen_all()) {
      if (condition_.kind > Kind::kLeaves && !needle_) {
        length = std::min<BigInt>(2 * length, kLongestStretch);
        count_through(std::min(length, end_ - now_.generation()));
      } else {
        const Pattern next = needle_ ? next_chance() : now_.advance(1);
        check_stop(next);
        if (holds(now_, next)) note(next.generation(), next.generation());
        pass(next);
      }
      // A look that goes a small part of the way so far costs a small part of the time.
      stepped = needle_ ? stepped + 1 : now_.generation() - from_.generation();
      if (recurrence_ || stepped < next_try) continue;
      recurrence_ = find_recurrence(now_, condition_, stepped / 16, ~std::uint64_t{0});
      next_try = stepped * 4;
    }
  }

  // Nothing appears in a window while it is empty, and that time is jumped.
  Pattern next_chance() const {
    const Condition entry{Kind::kTouches, condition_.window};
    if (!condition_.has_window() || entry.is_stepwise(now_) || now_.cropped(entry.window).bounds())
      return now_.advance(1);
    const Events entered = when(now_, entry, {end_ - now_.generation()});
    return entered.generations.empty() ? entered.before : entered.first();
  }

  void count_through(const BigInt& stretch) {
    series(now_, stretch, {}, [&](const Sample& sample) {
      if (sample.generation > now_.generation() && holds_for(sample.population) &&
          !note(sample.generation, sample.generation))
        throw Cancelled();
      if (options_.looked) options_.looked(sample.generation);
    });
    pass(now_.advance(stretch));
  }

  const Condition& condition_;
  const Pattern from_;
  const BigInt end_;
  const WhenOptions& options_;
  Events events_;
  Pattern now_;
  std::optional<BigInt> last_held_;
  BigInt last_event_;
  std::size_t count_ = 0;
  std::vector<BigInt> waiting_;
  Reservation listed_;
  std::optional<Recurrence> recurrence_;
  std::optional<Needle> needle_;
};

}  // namespace

std::string Condition::name() const {
  constexpr std::array kNames{
      "touches:", "changes:", "leaves:", "population-above:", "population-below:", "repeats", "appears:"};
  std::string name = kNames.at(static_cast<std::size_t>(kind));
  if (needle) name += needle->digest() + (any_orientation ? ",turned," : ",") + (any_phase ? "phased," : "");
  if (!has_window()) return kind >= Kind::kRepeats ? name : name + population.to_string();
  return name + window.x.to_string() + "," + window.y.to_string() + "," + window.width.to_string() + "," +
         window.height.to_string();
}

bool Condition::is_stepwise(const Pattern& pattern) const {
  return kind != Kind::kRepeats && !WindowWatch::suits(pattern, *this);
}

BigInt Condition::default_most(const Pattern& pattern) const {
  if (kind == Kind::kAppears) return 100'000;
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
  if (condition.kind == Condition::Kind::kAppears && !condition.needle)
    throw InputError("there is no pattern to wait for");
  const Access access(start, options.control);
  const BigInt end = start.generation() + most;
  const Pattern from = options.resume.value_or(start);
  if (from.generation() > end || from.generation() < start.generation())
    throw InputError("cannot resume at generation " + with_commas(from.generation()) +
                     ", which is outside the search");
  if (condition.kind != Condition::Kind::kRepeats) return EventSearch(from, condition, end, options).run();
  Events events = when_it_repeats(start, end, options);
  events.no_more = events.generations.empty() ? recurrence_after_search(start, condition, end, 0).has_value()
                                              : options.events > 1;
  return events;
}

std::size_t bit_of(const BigInt& generation, const BigInt& first, const BigInt& spacing) {
  if (spacing < 1) throw InputError("the spacing of bits must be 1 or more");
  const BigInt since = generation - first;
  if (!(since % spacing).is_zero()) {
    throw InputError("the event at generation " + with_commas(generation) + " is not a multiple of " +
                     with_commas(spacing) + " generations after the first, at " + with_commas(first));
  }
  if (since / spacing >= kMostEvents)
    throw InputError("that is more than " + with_commas(kMostEvents) + " bits");
  return (since / spacing).low_bits();
}

std::string as_bits(const std::vector<BigInt>& generations, const BigInt& spacing) {
  std::string bits;
  for (const BigInt& generation : generations) {
    bits.resize(bit_of(generation, generations[0], spacing), '0');
    bits += '1';
  }
  return bits;
}

DESCRIBE(
    Events, {"Events", "What `Pattern.when` found: one event or more."},
    {{"/generations", GET(it.generations)},
     {"no_more", GET(it.no_more), "it is proved that no other event ever comes", kDetail},
     {"kind/", GET(if_any(it.period ? it.period->kind() : "")), "", kIfAny},
     {"period", GET(it.period ? std::optional(it.period->period) : std::nullopt),
      "this and the next only for `repeats`", kIfAny},
     {"/displacement", GET(it.period ? std::optional(it.period->displacement) : std::nullopt)},
     {"dx/", GET(it.period ? std::optional(it.period->displacement.x) : std::nullopt), "", kDetail | kIfAny},
     {"dy/", GET(it.period ? std::optional(it.period->displacement.y) : std::nullopt), "", kDetail | kIfAny},
     {"speed/", GET(if_any(it.period ? it.period->speed() : "")), "", kIfAny},
     {"/_before", GET(it.before)}})

}  // namespace hashlife
