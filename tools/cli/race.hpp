#pragma once

// Every contender runs as a process of its own, so times include starting and loading, and memory is the
// system's own figure. A child starts with its parent's peak, so this process never loads a pattern.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "hashlife/big_int.hpp"

namespace hashlife::cli {

/// One pattern and one jump.
struct Course {
  std::string name;
  std::string source;  ///< a file, or the pattern's text
  BigInt generations;
  std::string population;  ///< the known answer, if there is one
};

struct Contender {
  std::string name;
  std::vector<std::string> flags;  ///< for `hashlife run`
  std::string algorithm;           ///< set for bgolly

  /// `hashlife`, `plain`, `bgolly`, `quicklife`, or settings such as `threads=1+kernel=avx2`.
  static Contender parse(const std::string& name);
};

struct Outcome {
  std::string problem;  ///< why there is no figure
  double seconds = 0;   ///< the median
  double peak_bytes = 0;
  std::string population;
  std::string digest;  ///< bgolly has none
  bool agrees = true;
};

struct RaceOptions {
  unsigned repeats = 3;
  double time_limit = 120;
  std::string memory;
  std::vector<std::string> reading_flags;  ///< `--rule`, `--rule-dir` and `--grid`
  std::vector<std::filesystem::path> rule_folders;
};

/// Runs the contenders in turn, `repeats` times round, and checks that their answers agree.
std::vector<Outcome> race(const Course& course, const std::vector<Contender>& contenders,
                          const RaceOptions& options);

/// Quick patterns that need no files.
std::vector<Course> built_in_courses();

enum class Suite : std::uint8_t { kTwoState, kManyState };

/// The patterns of a speed suite that are found in `folders`; the others are listed in `missing`.
std::vector<Course> suite_courses(Suite suite, const std::vector<std::filesystem::path>& folders,
                                  std::vector<std::string>& missing);

}  // namespace hashlife::cli
