#pragma once

#include "cli/session.hpp"
#include "hashlife/findings.hpp"

namespace hashlife::cli {

/// A command that shows and writes the patterns that a search has picked out.
class Listing : public Session {
 protected:
  /// What a command knows of one of them, beyond the finding itself. Its first field is shown.
  using Extra = std::function<Json(std::size_t)>;

  Listing() { share_options(); }

  /// True if `-o` names a pattern, a list or a picture. It is then claimed.
  bool claim_output();
  /// Writes that, and prints the report with the results at its end.
  void deliver(Report report, const Rule& rule, std::span<const Finding* const> found,
               const Extra& extra = {});
  /// Only writes it.
  void write(const Rule& rule, std::span<const Finding* const> found);
  /// What goes below its picture.
  virtual std::string caption_of(const Finding& finding, const Rule& rule) const {
    return finding.caption(rule);
  }
  /// The file that `-o` named is then not written.
  void spare_file() {
    if (names_a_file(path_)) path_.clear();
  }

  Text output_{this, "-o,--output", "FILE",
               "The results, as one .rle or .mc, a .txt list, or a .png or .svg sheet"};
  std::string path_;  ///< where they go; empty for nowhere

 private:
  Number most_{this, "--list", "N",
               "Give only the first N results (default: 20 shown, 100 drawn, all in files and JSON)",
               from(0, ~0U)};
  std::optional<OutputLock> lock_;
};

}  // namespace hashlife::cli
