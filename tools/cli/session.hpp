#pragma once

#include <chrono>

#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "hashlife/universe.hpp"

namespace hashlife::cli {

Options file_argument();
/// `--rule`, `--rule-dir`, `--grid`, `--memory`, `--json` and `--quiet`.
Options reading_options();
/// Those, and the options of every command that evolves a pattern.
Options evolving_options();
/// `-o` and `--format`.
Options output_options(Option::Times times = Option::kOptional);

/// What `reading_options` ask for. A `--rule` is also looked for beside the file `beside`.
ReadOptions read_options(const Arguments& arguments, const std::filesystem::path& beside = {});

/// False for standard output, a pipe or a device, beside which nothing can be saved.
bool names_a_file(const std::string& output);

/// What commands share: the universe that their options describe, their input and output, and their clock.
class Session {
 public:
  explicit Session(const Arguments& arguments);

  const Universe& universe() const { return universe_; }
  double seconds() const;

  /// Reads a file, standard input or the text itself, under `--rule` and `--grid`, and shows the notes.
  Loaded read(const std::string& source);
  Pattern load(const std::string& source) { return read(source).pattern; }

  /// Stops work at a signal or the time limit, and shows progress from `start` towards `end`.
  Control control(const Pattern& start, std::optional<BigInt> end = std::nullopt);

  void reach(const BigInt& generation) { progress_.reach(generation, seconds()); }

  /// Settles the format of `-o` and fails now if it could not be written later.
  void prepare_output(const Loaded& input);
  /// Writes the pattern to `-o`, if that was given.
  void write(const Pattern& pattern);
  /// Writes the pattern and describes it: the end of a command that makes one.
  int deliver(const Pattern& pattern);
  /// Writes any other result to a file, or to standard output for `-`.
  void write_file(const std::string& path, std::string_view bytes);

  void clear_progress() { progress_.clear(); }
  void note(const std::string& text);
  /// Prints to standard output, or to standard error if that has been given to a pattern or a table.
  void print(const Report& report);

 private:
  bool must_stop() const;
  void note_losses(const Pattern& result);

  const Arguments& arguments_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::optional<double> time_limit_;

  WriteOptions write_options_;
  Universe universe_;
  Progress progress_;
  bool input_has_marks_ = false;
  bool read_stdin_ = false;
  bool wrote_stdout_ = false;
};

}  // namespace hashlife::cli
