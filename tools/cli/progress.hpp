#pragma once

#include <optional>
#include <vector>

#include "hashlife/big_int.hpp"

namespace hashlife::cli {

/// A line on standard error that follows a long run. On a terminal it is redrawn; elsewhere lines are added.
class Progress {
 public:
  explicit Progress(bool wanted);
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Without an `end` there is no bar and no estimate.
  void begin(BigInt first, std::optional<BigInt> end);
  void reach(const BigInt& generation, double seconds);
  void draw(double seconds);
  void clear();

 private:
  struct Mark {
    double seconds;
    double log_done;
  };

  std::optional<double> seconds_left(double seconds) const;

  bool wanted_;
  bool terminal_;
  bool drawn_ = false;
  double next_draw_ = 1;
  BigInt first_;
  BigInt generation_;
  std::optional<BigInt> end_;
  std::vector<Mark> marks_;
};

}  // namespace hashlife::cli
