#include "viewer/explorer.hpp"

#include <boost/crc.hpp>

#include "hashlife/stop.hpp"

namespace hashlife::cli {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kMostRecent = 16;

// Keeps a chore that is done on the way to about a tenth of a jump's time, beyond a small allowance.
class Pace {
 public:
  explicit Pace(milliseconds allowance) : due_(Jobs::Clock::now() - allowance) {}

  void now_and_then(const std::function<void()>& chore, milliseconds least_gap = {}) {
    const auto start = Jobs::Clock::now();
    if (start < due_) return;
    try {
      chore();
    } catch (const MemoryError&) {  // NOLINT(bugprone-empty-catch): the jump matters more than the chore
    }
    due_ += 10 * (Jobs::Clock::now() - start);
    if (least_gap.count() > 0) due_ = std::max(due_, start + least_gap);
  }

 private:
  Jobs::Clock::time_point due_;
};

void check_reachable(const Line& line, const BigInt& generation) {
  if (generation >= line.start.generation()) return;
  const std::string start = with_commas(line.start.generation());
  throw InputError(line.is_edited
                       ? "the pattern was edited at generation " + start + ": undo that to go further back"
                       : "the pattern starts at generation " + start + ", and nothing earlier is known");
}

// Counting only what changed makes a stroke on a large pattern a quarter quicker.
BigInt population_after_edit(const Explorer::Shown& before, const Pattern& edited) {
  if (edited.rule().many_states() || before.pattern.rule().many_states()) return edited.population();
  return before.sample.population + (edited - before.pattern).population() -
         (before.pattern - edited).population();
}

Line line_of_file(std::uint64_t number, const std::string& name, const Loaded& loaded) {
  constexpr int kMostDigested = 100'000;  // larger patterns are told apart well enough by their populations
  const Pattern& start = loaded.pattern;
  const BigInt population = start.population();
  const std::string facts = start.rule().name() + " " + start.generation().to_string() + " " +
                            (population > kMostDigested ? population.to_string() : start.digest());
  boost::crc_32_type sum;
  sum.process_bytes(facts.data(), facts.size());
  return {0,
          std::make_shared<const Opened>(Opened{number, name, loaded.notes, std::to_string(sum.checksum())}),
          start, population};
}

}  // namespace

std::optional<Lifted> Explorer::Revision::lifted_in(const Rect& window) const {
  const std::optional<Lifted>& cells = line->lifted;
  const bool floats = cells && cells->area == window && pattern.generation() == line->start.generation();
  return floats ? cells : std::nullopt;
}

Explorer::Explorer(const std::string& name, const Loaded& loaded, std::optional<double> time_limit)
    : universe_(loaded.pattern.universe()), jobs_(time_limit) {
  begin_line(line_of_file(1, name, loaded), {});
}

Explorer::Status Explorer::status() {
  const std::lock_guard lock(mutex_);
  const auto label = [&](Journal::Direction direction) {
    const std::optional<Journal::Step> step = journal_.next(direction);
    return step ? step->change.label : "";
  };
  const auto saved = saved_.find(shown_->line->number);
  return {jobs_.state(),
          ++serial_,
          shown_,
          {label(Journal::kUndo), label(Journal::kRedo)},
          saved != saved_.end() ? std::optional(saved->second) : std::nullopt,
          unsaved_lines().size()};
}

std::shared_ptr<const Explorer::Shown> Explorer::shown() {
  const std::lock_guard lock(mutex_);
  return shown_;
}

std::vector<Plot::Mark> Explorer::history() {
  const std::lock_guard lock(mutex_);
  return plot_.up_to(shown_->sample.generation);
}

void Explorer::note_saved(std::uint64_t line, const BigInt& generation) {
  const std::lock_guard lock(mutex_);
  if (line > shown_->number) throw Stale();
  BigInt& earliest = saved_.try_emplace(line, generation).first->second;
  earliest = std::min(earliest, generation);
}

std::vector<std::shared_ptr<const Line>> Explorer::unsaved_lines() const {
  std::vector<std::shared_ptr<const Line>> lines;
  for (const auto& [opened, line] : last_edits_) {
    const auto saved = saved_.find(line->number);
    if (saved == saved_.end() || saved->second != line->start.generation()) lines.push_back(line);
  }
  return lines;
}

std::vector<std::shared_ptr<const Line>> Explorer::close() {
  jobs_.close();
  const std::lock_guard lock(mutex_);
  return unsaved_lines();
}

void Explorer::run_aside(const std::string& title, const std::function<void(const Universe&)>& work) {
  jobs_.run_aside(title, [&](const Control& control) { making_room(control, [&] { work(universe_); }); });
}

void Explorer::ask_aside(const std::string& title, const Claim& claim, const Question& question) {
  const Revision revision = seen(claim);
  jobs_.run_aside(
      title, [&](const Control& control) { making_room(control, [&] { question(revision, control); }); });
}

void Explorer::ask(const std::string& title, const Claim& claim, const Question& question) {
  run(title, claim, Jobs::Turn::kSoon, [&](const Control& control) {
    const Revision revision = seen(claim);
    yielding(control, [&](const Control& giving_way) { question(revision, giving_way); });
  });
}

void Explorer::open(const Claim& claim, const std::string& name, const Loaded& loaded) {
  run("Opening", claim, Jobs::Turn::kInstead, [&](const Control& control) {
    making_room(control, [&] {
      begin_line(line_of_file(patterns_opened_ + 1, name, loaded), {.label = "opening " + name});
    });
    ++patterns_opened_;
  });
}

void Explorer::go_to(const Claim& claim, const BigInt& generation) {
  check_reachable(*checked(claim, false)->line, generation);  // before a mistake can cancel anything
  run("Jumping", claim, Jobs::Turn::kInstead, [&](const Control& control) {
    check_reachable(*checked(claim, false)->line, generation);
    jump(claim, generation, control);
  });
}

void Explorer::go_by(const Claim& claim, const BigInt& generations, bool continues) {
  const auto origin = [&] {
    Revision revision = *checked(claim, false);
    const std::lock_guard lock(mutex_);
    if (continues && journal_.gesture() != claim.gesture) throw Stale();
    return revision;
  };
  origin();
  run("Jumping", claim, Jobs::Turn::kAfter, [&](const Control& control) {
    const Revision from = origin();
    jump(claim, std::max(from.pattern.generation() + generations, from.line->start.generation()), control);
  });
}

Explorer::Watched Explorer::watch(const Claim& claim, const Condition& condition, const BigInt& most) {
  // A block that stays in the window would make the wait for a first cell there endless.
  constexpr int kPatience = 5000;
  Watched watched;
  run("Watching", claim, Jobs::Turn::kSoon, [&](const Control& control) {
    const Revision from = *checked(claim, true);
    const BigInt& now = from.pattern.generation();
    const auto search = [&](const Pattern& start, const BigInt& length, std::size_t wanted) {
      WhenOptions options{.most = length, .events = wanted};
      options.looked = [&](const BigInt& looked) { jobs_.report(now, looked, now + most); };
      Events events{.before = start};
      yielding(control, [&](const Control& giving_way) {
        options.control = {giving_way.should_stop, [&](const Pattern& reached) { options.resume = reached; }};
        events = when(start, condition, WhenOptions(options));
      });
      return events;
    };
    Events events = search(from.pattern, most, 1);
    if (events.generations == std::vector{now}) {
      const BigInt wait = std::min<BigInt>(most, kPatience);
      events = search(from.pattern, wait, 2);
      if (events.generations.size() < 2) {
        Pattern later = from.pattern;
        yielding(control, [&](const Control& giving_way) { later = from.pattern.advance(wait, giving_way); });
        events = search(later, most - wait, 1);
        if (events.generations == std::vector{now + wait}) watched.held_for = wait;
      }
    }
    watched.found = !events.generations.empty() && !watched.held_for;
    if (!watched.found) return;
    count_for_plot(*from.line, events.generations.back(), control);
    const BigInt rest = events.generations.back() - events.before.generation();
    yielding(control, [&](const Control& giving_way) {
      show(from.line, events.before.advance(rest, giving_way), Change{.label = Change::kJump});
    });
  });
  return watched;
}

std::optional<Rect> Explorer::edit(const Claim& claim, const std::string& label, const Edit& edit) {
  Change change{.label = label, .gesture = claim.gesture};
  run("Editing", claim, Jobs::Turn::kSoon, [&](const Control& control) {
    const std::shared_ptr<const Shown> before = checked(claim, true);
    const Shown& from = *before;
    making_room(control, [&] {
      const auto [edited, lifted] = edit(from, change);
      const Rule& rule = from.pattern.rule();
      if (edited.rule() != rule || edited.rule().name() != rule.name() ||
          edited.rule().definition() != rule.definition() || edited != from.pattern ||
          (lifted && !lifted->part.empty()))
        begin_line({0, from.line->opened, edited, population_after_edit(from, edited), true, lifted}, change);
    });
  });
  return change.selection_after;
}

std::optional<Rect> Explorer::retrace(const Claim& claim, Journal::Direction direction) {
  const bool undoes = direction == Journal::kUndo;
  std::optional<Rect> selection;
  run(undoes ? "Undoing" : "Redoing", claim, Jobs::Turn::kSoon, [&](const Control& control) {
    checked(claim, true);
    making_room(control, [&] {
      std::unique_lock lock(mutex_);
      const std::optional<Journal::Step> step = journal_.next(direction);
      lock.unlock();
      if (!step) throw InputError(undoes ? "there is nothing to undo" : "there is nothing to redo");
      const Pattern& start = step->line->start;
      show(step->line,
           step->held ? *step->held : start.advance(step->generation - start.generation(), control),
           [&](const Revision& before) { journal_.take(direction, before.line, before.pattern); });
      selection = undoes ? step->change.selection_before : step->change.selection_after;
    });
  });
  return selection;
}

void Explorer::run(const std::string& title, const Claim& claim, Jobs::Turn turn, const Jobs::Work& work) {
  jobs_.run(title, claim.gesture, claim.revision ? turn : Jobs::Turn::kNow, work);
}

// If memory runs out, tries once more without what was kept for convenience.
void Explorer::making_room(const Control& control, const std::function<void()>& work) {
  const StopScope scope(universe_, control.should_stop);
  try {
    work();
  } catch (const MemoryError&) {
    {
      const std::lock_guard lock(mutex_);
      if (!journal_.shed(*shown_->line->opened) && recent_.empty()) throw;
      recent_.clear();
    }
    work();
  }
}

// For long work, which is stopped to let guests in and is then begun again. The memo keeps what it had done.
void Explorer::yielding(const Control& control, const Jobs::Work& work) {
  const Control giving_way{[&] { return control.should_stop() || jobs_.has_guests(); }};
  for (;;) {
    try {
      making_room(giving_way, [&] { work(giving_way); });
      return;
    } catch (const Cancelled&) {
      jobs_.wait_for_guests();
      control.check();
    }
  }
}

// Unless it must be `exact`, any revision will do since the same line has been shown.
std::shared_ptr<const Explorer::Shown> Explorer::checked(const Claim& claim, bool exact) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t named = claim.revision.value_or(shown_->number);
  if (named > shown_->number || named < (exact ? shown_->number : line_shown_since_)) throw Stale();
  return shown_;
}

Explorer::Revision Explorer::seen(const Claim& claim) {
  Revision latest = *checked(claim, false);
  const std::lock_guard lock(mutex_);
  const auto held = std::ranges::find(recent_, claim.revision.value_or(0), &Revision::number);
  return held != recent_.end() ? *held : latest;
}

// Each count starts afresh and goes twice as far as is needed, so that small steps seldom wait for one.
void Explorer::count_for_plot(const Line& line, const BigInt& generation, const Control& control) {
  const BigInt span = generation - line.start.generation();
  if (!counted_for_ || span <= *counted_for_ || span == 1) return;
  Plot::Counts counts = Plot::count(line, 2 * span, control);
  counted_for_ = counts.size() > 2 * span ? std::optional(2 * span) : std::nullopt;
  const std::lock_guard lock(mutex_);
  plot_.add_counts(std::move(counts));
}

void Explorer::jump(const Claim& claim, const BigInt& generation, const Control& control) {
  // Life cannot be run backwards, so every jump goes forwards from the nearest generation that is held.
  std::unique_lock lock(mutex_);
  if (generation == shown_->pattern.generation()) return;
  const std::shared_ptr<const Line> line = shown_->line;
  const Change change{Change::kJump,
                      claim.gesture.empty() ? "from " + std::to_string(shown_->number) : claim.gesture};
  Pattern latest = line->start;
  const auto consider = [&](const Revision& held) {
    const BigInt& own = held.pattern.generation();
    if (own <= generation && own > latest.generation()) latest = held.pattern;
  };
  std::ranges::for_each(recent_, consider);
  consider(*shown_);
  const std::uint64_t first_revision = shown_->number + 1;
  lock.unlock();

  const auto publish = [&](const Pattern& pattern) {
    show(line, pattern, [&](const Revision& before) {
      journal_.record(before.line, before.pattern, change);
      // Of the generations passed, only the last is worth its memory.
      std::erase_if(recent_, [&](const Revision& held) { return held.number >= first_revision; });
    });
  };
  const BigInt from = latest.generation();
  jobs_.report(from, from, generation);
  count_for_plot(*line, generation, control);
  Pace sampling(milliseconds(200));
  Pace showing(milliseconds(-200));
  const auto reached = [&](const Pattern& pattern) {
    latest = pattern;
    jobs_.report(from, pattern.generation(), generation);
    if (pattern.generation() == generation) return;
    sampling.now_and_then([&] {
      const BigInt population = pattern.population();
      const std::lock_guard held(mutex_);
      plot_.add_sample(pattern.generation(), population);
    });
    showing.now_and_then([&] { publish(pattern); }, milliseconds(200));
  };
  try {
    yielding(control, [&](const Control& giving_way) {
      latest = Pattern(latest).advance(generation - latest.generation(), {giving_way.should_stop, reached});
      publish(latest);
    });
  } catch (const Cancelled&) {
    if (latest.generation() != from) publish(latest);
    throw;
  }
}

// A line takes the number of its first revision.
void Explorer::begin_line(Line line, const Change& change) {
  const std::shared_ptr<const Shown> before = shown();
  line.number = before ? before->number + 1 : 1;
  const auto begun = std::make_shared<const Line>(std::move(line));
  show(begun, begun->start, change);
}

void Explorer::show(const std::shared_ptr<const Line>& line, const Pattern& pattern, const Change& change) {
  show(line, pattern, [&](const Revision& before) { journal_.record(before.line, before.pattern, change); });
}

void Explorer::show(const std::shared_ptr<const Line>& line, const Pattern& pattern,
                    const std::function<void(const Revision&)>& note_what_was_shown) {
  const StopScope must_finish(universe_);
  const std::shared_ptr<const Shown> before = shown();
  const bool is_start = pattern.generation() == line->start.generation();
  const BigInt population = is_start ? line->population : pattern.population();
  const auto next = std::make_shared<const Shown>(Shown{{before ? before->number + 1 : 1, line, pattern},
                                                        {pattern.generation(), population, pattern.bounds()},
                                                        pattern.extent(),
                                                        Scene(pattern)});
  const std::lock_guard lock(mutex_);
  if (before) {
    note_what_was_shown(*before);
    if (recent_.size() == kMostRecent) recent_.pop_front();
    recent_.push_back(*before);
  }
  if (before && before->line != line) {
    line_shown_since_ = next->number;
    recent_.clear();
    // The two lines of an edit share the generations before it.
    const BigInt& fork = std::max(line->start.generation(), before->line->start.generation());
    plot_.forget_from(before->line->opened == line->opened ? fork : 0);
  }
  if (!before || before->line != line) counted_for_ = 0;
  if (line->is_edited) {
    last_edits_[line->opened->number] = line;
  } else {
    last_edits_.erase(line->opened->number);
  }
  plot_.add_sample(line->start.generation(), line->population);
  plot_.add_sample(next->sample.generation, next->sample.population);
  shown_ = next;
}

}  // namespace hashlife::cli
