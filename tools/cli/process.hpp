#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hashlife::cli {

struct Finished {
  int status = 0;  ///< 128 plus the signal's number if it was killed
  bool timed_out = false;
  double seconds = 0;
  double peak_bytes = 0;
  std::string output;  ///< the last part of it
  std::string errors;
};

/// Runs a program, with no shell, and measures the whole process.
Finished run_process(const std::vector<std::string>& command, double time_limit);

/// The program's path, if it is on PATH.
std::optional<std::string> find_program(const std::string& name);

}  // namespace hashlife::cli
