#pragma once

#include <chrono>

#include "cli/command.hpp"
#include "cli/memory_cap.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife::cli {

/// Those of `evolving_options()` that mean something for many small patterns.
Options search_options();

/// The clock of a search or a batch, and a line on standard error that counts what is done.
class Counter {
 public:
  Counter(const Arguments& arguments, std::string unit);
  ~Counter() { clear(); }
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;

  double seconds() const;
  /// Stops work at a signal or the time limit.
  Control control() const;
  void show(std::uint64_t done, std::uint64_t total);
  void note(const std::string& text);
  void clear();

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::string unit_;
  std::optional<double> time_limit_;
  bool quiet_;
  bool terminal_;
  bool wanted_;
  bool drawn_ = false;
  double next_draw_ = 1;
};

/// The threads, memory and kernel that the options ask for.
template <class Settings>
Settings resources(const Arguments& arguments) {
  const auto cap =
      arguments.has("--memory") ? std::optional(parse_size(arguments.text("--memory"))) : std::nullopt;
  return {.threads = arguments.number("--threads", 1, 1'000'000).value_or(0),
          .memory = table_memory(cap),
          .kernel = arguments.text("--kernel")};
}

}  // namespace hashlife::cli
