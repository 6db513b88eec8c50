#pragma once

#include "formats/document.hpp"
#include "formats/line_reader.hpp"
#include "hashlife/error.hpp"
#include "tree/coding.hpp"

namespace hashlife {

/// What every reader works with. A reader throws `InputError` with the cause alone; the file's name and the
/// current line are added in one place, in read.cpp.
class Reading {
 public:
  Reading(LineReader& source, Store& into, const ReadOptions& options)
      : lines(source), store(into), options_(options) {}

  /// Takes the rule as a file spells it. Only its grid shows in `parsed` until `settle_rule`.
  void set_rule(std::string_view text);
  bool has_rule() const { return rule_name_.has_value(); }
  const std::optional<Rule>& given_rule() const { return options_.rule; }
  /// Notes that the file has a cell in this state, and returns it.
  unsigned seen(std::uint64_t state) {
    if (state >= first_lines_.size())
      throw InputError("cell state " + std::to_string(state) + " is beyond the last, 255");
    if (first_lines_[state] == 0) first_lines_[state] = lines.number();
    return static_cast<unsigned>(state);
  }
  /// After reading: finds the rule and its grid, checks the states against it, and puts the cells into its
  /// coding.
  void settle_rule();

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
  Coding coding;                    ///< of `parsed.root`
  std::string definition;           ///< the text of a rule file that follows the cells
  std::size_t definition_line = 0;  ///< where it starts
  std::string spelling;             ///< of a rule that the file names otherwise, for Golly's sake
  /// The rule files of the archive that the pattern is in, if it is in one.
  std::function<std::optional<std::string>(const std::string& name)> packed_rules;
  std::size_t error_line = 0;  ///< the line that an error of `settle_rule` is about, if it does not say

 private:
  Limits limits() const { return store.budget().rest(); }
  Rule file_rule();
  std::optional<Rule> carried_rule(const std::string& name);
  bool read_rule_comment(std::string_view line);
  void note_dropped_marks(const Rule& rule);

  const ReadOptions& options_;
  std::optional<std::string> rule_name_;
  std::size_t rule_line_ = 0;
  std::string commented_definition_;            // a Macrocell file's
  std::array<std::size_t, 256> first_lines_{};  // on which each state was first seen; 0 if never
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
