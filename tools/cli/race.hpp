#pragma once

// Every contender runs as a process of its own, so times include starting and loading, and memory is the
// system's own figure. A child starts with its parent's peak, so this process never loads a pattern.

#include "hashlife/big_int.hpp"
#include "platform/process.hpp"

namespace hashlife::cli {

/// One pattern and one jump.
struct Workload {
  std::string name;
  std::string source;  ///< a file, or the pattern's text
  BigInt generations;
  std::string population;  ///< the known answer, if there is one
  unsigned soup_side = 0;  ///< if set, the pattern is a random square instead
};

struct Finished : platform::Finished {
  bool timed_out = false;
  double seconds = 0;
};

Finished run_process(const std::vector<std::string>& command, double time_limit);

struct Contender {
  std::string name;
  std::vector<std::string> flags;  ///< for `hashlife run`
  std::string algorithm;           ///< set for bgolly
  std::string program;             ///< set for another build of hashlife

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
  double time_limit = 1200;
  std::string memory;
  std::vector<std::string> reading_flags;  ///< `--rule`, `--rule-dir` and `--grid`
  std::vector<std::filesystem::path> rule_folders;
};

/// Runs the contenders in turn, `repeats` times round, and checks that their answers agree.
std::vector<Outcome> race(const Workload& workload, const std::vector<Contender>& contenders,
                          const RaceOptions& options);

/// Quick patterns that need no files.
std::vector<Workload> built_in_workloads();

/// A set of patterns that the docs give figures for.
struct SpeedSet {
  std::string option;
  std::string help;
  std::string peer;                 ///< the contender to beat
  std::vector<Workload> workloads;  ///< with bare file names as sources
};

std::vector<SpeedSet> speed_sets();

}  // namespace hashlife::cli
