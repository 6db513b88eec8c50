#pragma once

#include <optional>
#include <string>

#include "formats/document.hpp"
#include "formats/line_reader.hpp"

namespace hashlife {

/// What every reader works with. A reader throws `InputError` with the cause alone; the file's name and the
/// current line are added in one place, in read.cpp.
class Reading {
 public:
  Reading(LineReader& source, Store& into, const ReadOptions& options)
      : lines(source), store(into), options_(options) {}

  /// Takes the rule as a file spells it. History and Super rules become their base rule.
  void set_rule(std::string_view text);
  bool has_rule() const { return has_rule_; }
  /// Whether a cell in this state is alive. Throws if the rule has no such state, or it cannot be dropped.
  bool is_alive(std::uint64_t state) { return state < 2 ? state == 1 : marked_is_alive(state); }

  /// Keeps a line that starts with `#`.
  void add_hash_comment(std::string_view line);
  void add_comment(std::string_view text, char kind = 'C');
  /// Keeps a line that is no part of the format, with a note that it was not read as cells.
  void add_stray_text(std::string_view text);
  /// Adds a note, once.
  void note(const std::string& text);

  LineReader& lines;
  Store& store;
  Parsed parsed;

 private:
  bool marked_is_alive(std::uint64_t state);

  const ReadOptions& options_;
  bool has_rule_ = false;
  unsigned states_ = 2;
  std::size_t comment_bytes_ = 0;
};

/// A whole number in a file, of a size that the depth limit could allow. `what` names it in the error.
BigInt read_integer(std::string_view text, std::string_view what);
BigInt read_generation(std::string_view text);

/// A line without what pasting adds round it: indentation, quote marks, `[code]` tags and no-break spaces.
/// The result may point into `storage`.
std::string_view unpasted(std::string_view line, std::string& storage);
/// True for the line that closes a pasted block: `[/code]` or a Markdown fence.
bool closes_paste(std::string_view text);

}  // namespace hashlife
