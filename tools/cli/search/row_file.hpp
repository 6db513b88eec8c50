#pragma once

// The output of a batch is its own record of progress. Rows are added as they finish, so a kill loses none;
// at the end the file is replaced by one in the order of the items.

#include <fstream>

#include "cli/search/row_text.hpp"

namespace hashlife::cli {

class RowFile {
 public:
  /// `keys` are those of the items. Takes up the rows that the file holds for them, except with `retry` those
  /// that failed. Throws `InputError`, and leaves the file alone, if it holds anything but rows of this job.
  /// With an empty path, rows go to standard output, in order.
  RowFile(std::string path, const RowText& text, const BatchJob& job, std::vector<std::string> keys,
          bool retry);

  bool has(std::size_t position) const { return !lines_[position].empty(); }
  std::size_t failures() const { return failures_; }

  void add(std::size_t position, const BatchRow& row);
  /// Puts the rows in order.
  void finish();

 private:
  void resume(const BatchJob& job, bool retry);
  void write(const std::string& line);

  std::string path_;
  const RowText& text_;
  std::vector<std::string> keys_;
  std::vector<std::string> lines_;  // by position; empty until done
  std::string others_;              // the rows of items that are no longer listed
  std::size_t failures_ = 0;
  bool in_order_ = false;  // for a stream, which cannot be put in order later
  std::size_t printed_ = 0;
  std::ofstream out_;
};

}  // namespace hashlife::cli
