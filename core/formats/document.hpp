#pragma once

#include "hashlife/format.hpp"
#include "tree/root.hpp"

namespace hashlife {

/// All that a pattern file holds.
struct Document {
  Node root = kEmptyRoot;  ///< in the coding of the rule
  Rule rule;
  BigInt generation;
  /// Whole lines, each starting `#N` (name), `#O` (author) or `#C`.
  std::vector<std::string> comments;
};

/// A document, and what was learnt in reading it.
struct Parsed : Document {
  Format format = Format::kRle;
  BoardStyle board;
  bool has_position = false;
  std::vector<std::string> notes;  ///< whatever was dropped or had to be assumed
};

/// A comment line of any format as a `Document` holds it; `kind` is its letter there.
std::string comment_line(char kind, std::string_view text);

/// The text of such a line.
inline std::string_view comment_text(std::string_view line) {
  return line.substr(std::min<std::size_t>(3, line.size()));
}

}  // namespace hashlife
