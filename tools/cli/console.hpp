#pragma once

#include <chrono>

#include "cli/command.hpp"
#include "cli/report.hpp"
#include "hashlife/stop.hpp"

namespace hashlife::cli {

/// A command's clock, and all that it tells its user: notes, a line of progress, and the result. On a
/// terminal the line of progress is redrawn; elsewhere lines are added.
class Console : public Command {
 protected:
  Console();
  ~Console() override { clear(); }

  double seconds() const;

  bool is_overdue();
  Limits limits(std::size_t memory = 0) {
    return {memory, [this] { return is_overdue(); }};
  }
  /// Stops work at a signal or the time limit.
  Control control();
  /// The same, and shows the generation that has been reached. Without an `end` there is no bar and no
  /// estimate.
  Control control(const Pattern& start, std::optional<BigInt> end = std::nullopt);
  void reach(const BigInt& generation);
  /// Shows how many of something are done.
  void show_count(std::uint64_t done, std::optional<std::uint64_t> total, const std::string& unit);
  void clear();

  void note(const std::string& text);
  /// Even with `--quiet`.
  void warn(const std::string& text);
  /// Writes to a file, or to standard output for `-`.
  void write_file(const std::string& path, std::string_view bytes);
  /// Prints to standard output, or to standard error if that has been given to a pattern or a table.
  /// Returns the exit status for a check with this answer.
  int print(const Report& report, bool yes = true);

  Seconds time_limit_{this, "--time-limit", "SECONDS", "Stop after this long, with status 3"};
  Flag json_{this, "--json", "Print the result as one JSON object"};
  bool always_prints_ = false;  ///< even a summary, when standard output has a pattern
  bool wrote_stdout_ = false;
  std::function<void()> each_second_;  ///< of work under `control(start, end)`

 private:
  struct Mark {
    double seconds;
    double log_done;
  };

  bool must_stop() const;
  bool shows_progress() const { return progress_ || (terminal_ && !quiet_); }
  bool is_time_to_draw();
  void draw(const std::string& line);
  std::string generation_line() const;
  std::optional<double> seconds_left() const;

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::optional<double> stopping_since_;
  Flag quiet_{this, "-q,--quiet", "Print no notes and no progress"};
  Flag progress_{this, "--progress", "Show progress even if standard error is not a terminal"};
  bool terminal_;
  bool drawn_ = false;
  double next_draw_ = 1;
  double next_second_ = 1;
  BigInt first_;
  BigInt generation_;
  std::optional<BigInt> end_;
  std::vector<Mark> marks_;
};

}  // namespace hashlife::cli
