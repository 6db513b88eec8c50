// The output of a batch is its own record of progress. Rows are added as they finish, so a kill loses none;
// at the end the file is replaced by one in the order of the items. Only their places in the file are held.
#pragma once

#include "base/budget.hpp"
#include "base/stopwatch.hpp"
#include "platform/file.hpp"
#include "search/item_keys.hpp"
#include "search/row_text.hpp"

namespace hashlife {

class RowFile {
 public:
  /// Throws like the constructor of `Batch`. `memory` is the cap on its index.
  RowFile(std::filesystem::path path, const RowOutput& output, const BatchJob& job, std::size_t memory);

  std::string key_of(const BatchItem& item) { return keys_.of(item); }
  /// The saved row of the item at this position, if there is one that still stands.
  std::optional<BatchRow> claim(std::size_t position, const std::string& key);
  void add(std::size_t position, const BatchRow& row, const std::string& key);
  /// Writes out the rows that have been added.
  void flush();
  /// Puts the rows in order, after those of items that were not listed.
  void finish();
  void end_list() { is_all_listed_ = true; }

  std::size_t bytes() const { return budget_.used(); }
  /// The bytes of rows that wait for an earlier one, if the output is a stream.
  std::size_t waiting() const { return waiting_bytes_; }

 private:
  // The rows of the items from `position` on, which lie together in the file.
  struct Stretch {
    std::uint64_t position;
    std::uint64_t rows;
    std::uint64_t offset;
    std::uint64_t bytes;
  };
  struct Saved {
    enum State : std::uint8_t { kUnlisted, kSpare, kDone };  // a spare one has the key of a listed item

    std::uint64_t name;  // both hashes
    std::uint64_t content;
    std::uint64_t offset;
    std::uint32_t bytes;
    bool failed;
    bool is_stale;  // an earlier version made it, and may have been wrong
    State state;
  };

  static Saved saved_for(const std::string& item_key);
  void resume();
  bool still_stands(const BatchRow& row);
  void note(const Stretch& stretch);
  std::string read(std::uint64_t offset, std::uint64_t bytes) const;

  std::filesystem::path path_;
  RowFormat text_;
  BatchJob::Task task_;
  std::string job_key_;
  ItemKeys keys_;
  std::map<std::string, bool> as_of_old_;  // `touches_as_of_old`, by rule
  bool retry_;
  bool is_stream_;
  bool is_all_listed_ = false;
  Budget budget_;
  platform::File file_;
  std::uint64_t size_ = 0;
  Vector<Saved> saved_{budget_};  // by name
  Vector<Stretch> stretches_{budget_};
  std::map<std::size_t, std::string> unwritten_;  // by position
  std::size_t waiting_bytes_ = 0;
  std::size_t streamed_ = 0;
  Stopwatch unflushed_;
};

}  // namespace hashlife
