#pragma once

// What the page explores: one pattern, and the generation of it that is shown.
//
// A job publishes what it reaches as a `Scene` with its numbers. Those need no universe, so the view stays
// live however long the job takes. Each publication is a new revision. A request names the revision that its
// user saw, and is refused with `Stale` if it would now mean something else.

#include "hashlife/render.hpp"
#include "hashlife/universe.hpp"
#include "hashlife/when.hpp"
#include "viewer/jobs.hpp"
#include "viewer/journal.hpp"
#include "viewer/plot.hpp"

namespace hashlife::cli {

/// What a request says of itself. With no revision it acts on whatever is there, and never waits.
struct Claim {
  std::optional<std::uint64_t> revision;
  std::string gesture;
};

class Explorer {
 public:
  struct Revision {
    std::uint64_t number;
    std::shared_ptr<const Line> line;
    Pattern pattern;

    /// The cells that float in `window`, if the last edit left some just there and they have not run since.
    std::optional<Lifted> lifted_in(const Rect& window) const;
  };

  struct Shown : Revision {
    Sample sample;
    std::optional<Rect> extent;
    Scene scene;
  };

  struct Status : Jobs::State {
    std::uint64_t serial = 0;  ///< of two, the later has the higher
    std::shared_ptr<const Shown> shown;
    std::array<std::string, 2> steps;  ///< the labels of what would be undone and redone
    std::optional<BigInt> saved;       ///< the earliest generation of this line that the user has a copy of
    std::size_t unsaved = 0;           ///< how many patterns `close` would give
  };

  struct Edited {
    Pattern pattern;
    std::optional<Lifted> lifted;
  };

  struct Watched {
    bool found = false;
    std::optional<BigInt> held_for;  ///< generations, if the condition held already and was not seen to end
  };

  using Question = std::function<void(const Revision&, const Control&)>;
  /// Gives the edited pattern, and may describe the change further.
  using Edit = std::function<Edited(const Revision&, Change&)>;

  Explorer(const std::string& name, const Loaded& loaded, std::optional<double> time_limit);

  /// These five answer at once.
  Status status();
  std::shared_ptr<const Shown> shown();
  /// Up to the generation that is shown.
  std::vector<Plot::Mark> history();
  void note_saved(std::uint64_t line, const BigInt& generation);
  void cancel(const std::string& gesture) { jobs_.cancel(gesture); }

  /// These two leave a jump running. A question is about the revision named, or if that is no longer held,
  /// the latest of its line.
  void run_aside(const std::string& title, const std::function<void(const Universe&)>& work);
  void ask_aside(const std::string& title, const Claim& claim, const Question& question);
  void ask(const std::string& title, const Claim& claim, const Question& question);

  /// The rest change what is shown. After a failure the pattern is still there, and a jump that is cancelled
  /// stays at the last generation that it reached. These two take the place of any job that is running.
  void open(const Claim& claim, const std::string& name, const Loaded& loaded);
  void go_to(const Claim& claim, const BigInt& generation);
  /// No further back than the start. If it `continues` a gesture, only if nothing else has come between.
  void go_by(const Claim& claim, const BigInt& generations, bool continues);
  /// Goes to the next event, if there is one within `most` generations.
  Watched watch(const Claim& claim, const Condition& condition, const BigInt& most);
  /// These two need the very revision that is named. They give the selection that suits the result, if any.
  std::optional<Rect> edit(const Claim& claim, const std::string& label, const Edit& edit);
  std::optional<Rect> retrace(const Claim& claim, Journal::Direction direction);

  /// Ends all work for good. Gives the last edit of each pattern, unless it was saved just as it was made.
  std::vector<std::shared_ptr<const Line>> close();

 private:
  void run(const std::string& title, const Claim& claim, Jobs::Turn turn, const Jobs::Work& work);
  void making_room(const Control& control, const std::function<void()>& work);
  void yielding(const Control& control, const Jobs::Work& work);
  std::shared_ptr<const Shown> checked(const Claim& claim, bool exact);
  Revision seen(const Claim& claim);
  std::vector<std::shared_ptr<const Line>> unsaved_lines() const;
  void count_for_plot(const Line& line, const BigInt& generation, const Control& control);
  void jump(const Claim& claim, const BigInt& generation, const Control& control);
  void begin_line(Line line, const Change& change);
  void show(const std::shared_ptr<const Line>& line, const Pattern& pattern,
            const std::function<void(const Revision&)>& note_what_was_shown);
  void show(const std::shared_ptr<const Line>& line, const Pattern& pattern, const Change& change);

  const Universe universe_;
  Jobs jobs_;
  std::uint64_t patterns_opened_ = 1;  // only a job uses these two
  std::optional<BigInt> counted_for_;  // generations of this line, for the plot; none once that has given up

  std::mutex mutex_;  // guards the rest, and is never held for long
  std::uint64_t serial_ = 0;
  std::shared_ptr<const Shown> shown_;
  std::uint64_t line_shown_since_ = 0;
  std::deque<Revision> recent_;  // of this line: to go back from, and for requests that name them
  Journal journal_;
  Plot plot_;
  std::map<std::uint64_t, std::shared_ptr<const Line>> last_edits_;  // by the number of the pattern opened
  std::map<std::uint64_t, BigInt> saved_;                            // by the number of the line
};

}  // namespace hashlife::cli
