#pragma once

#include <chrono>

#include "cli/command.hpp"
#include "cli/report.hpp"
#include "hashlife/stop.hpp"

namespace hashlife::cli {

/// A command's clock, and all that it tells its user: notes, a line of progress, and the result. On a
/// terminal the line of progress is redrawn; elsewhere lines are added.
class Console {
 public:
  Console(const Arguments& arguments, std::optional<double> time_limit);
  ~Console() { clear(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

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
  void count(std::uint64_t done, std::optional<std::uint64_t> total, const std::string& unit);
  void clear();

  void note(const std::string& text);
  /// Writes to a file, or to standard output for `-`.
  void write_file(const std::string& path, std::string_view bytes);
  /// Prints to standard output, or to standard error if that has been given to a pattern or a table.
  void print(const Report& report);

 protected:
  const Arguments& arguments_;
  bool wrote_stdout_ = false;
  std::function<void()> each_second_;  ///< of work under `control(start, end)`

 private:
  struct Mark {
    double seconds;
    double log_done;
  };

  bool must_stop() const;
  bool is_time_to_draw();
  void draw(const std::string& line);
  std::string generation_line() const;
  std::optional<double> seconds_left() const;

  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::optional<double> time_limit_;
  std::optional<double> stopping_since_;
  bool terminal_;
  bool shows_progress_;
  bool drawn_ = false;
  double next_draw_ = 1;
  double next_second_ = 1;
  BigInt first_;
  BigInt generation_;
  std::optional<BigInt> end_;
  std::vector<Mark> marks_;
};

}  // namespace hashlife::cli
