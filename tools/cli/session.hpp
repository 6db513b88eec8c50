#pragma once

#include "cli/console.hpp"
#include "cli/resources.hpp"

namespace hashlife::cli {

Options file_argument();
/// `--rule`, `--rule-dir`, `--grid`, `--memory`, `--json` and `--quiet`.
Options reading_options();
/// Those, and the options of every command that evolves a pattern.
Options evolving_options();
/// Those of them that mean something for many small patterns.
Options search_options();
/// `-o` and `--format`.
Options output_options(Option::Times times = Option::kOptional);

/// What `reading_options` ask for. A `--rule` is also looked for beside the file `beside`.
ReadOptions read_options(Console& console, const Arguments& arguments,
                         const std::filesystem::path& beside = {});

/// True if both name a file, and the same one, whether or not it exists.
bool is_one_file(const std::string& output, const std::string& other);

/// A console with what commands on patterns share: the universe that their options describe, and its input
/// and output.
class Session : public Console {
 public:
  explicit Session(const Arguments& arguments) : Session(arguments, Resources(arguments)) {}
  Session(const Arguments& arguments, const Resources& resources);

  ~Session() { pass_on_notes(); }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  const Universe& universe() const { return universe_; }

  /// Reads a file, standard input or the text itself, under `--rule` and `--grid`, and shows the notes.
  Loaded read(const std::string& source);
  Pattern load(const std::string& source) { return read(source).pattern; }

  /// Settles the format of `-o`, claims it, and fails now if it could not be written later.
  void prepare_output(const Loaded& input);
  /// Writes the pattern to `-o`, if that was given.
  void write(const Pattern& pattern);
  /// Writes the pattern and describes it: the end of a command that makes one.
  int deliver(const Pattern& pattern);

 private:
  void note_losses(const Pattern& result);
  void note_thrashing();
  void pass_on_notes();

  WriteOptions write_options_;
  std::optional<OutputLock> output_lock_;
  Universe universe_;
  bool input_has_marks_ = false;
  bool read_stdin_ = false;
  std::size_t memory_advised_ = 0;
};

}  // namespace hashlife::cli
