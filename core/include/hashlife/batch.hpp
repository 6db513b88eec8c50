#pragma once

#include <atomic>
#include "hashlife/record.hpp"
#include "hashlife/search.hpp"

namespace hashlife {

/// What is asked of every item.
struct BatchJob {
  enum class Task : std::uint8_t { kRun, kPeriod, kSettle, kIdentify };

  Task task = Task::kRun;
  /// How far to run, which `kRun` needs; for the others the `most` of `find_period`, `settle` or `identify`.
  std::optional<BigInt> generations;
  ReadOptions read;
  double item_seconds = 60;  ///< an item that takes longer gets an error; 0 for no limit

  /// `run`, `period`, `settle` or `identify`. Throws `InputError` for any other.
  static Task task_named(std::string_view name);
  /// The fields of the task's result that a row has, in order.
  const std::vector<Description::Field>& fields() const;
  /// Their names, but for the census.
  std::vector<std::string> columns() const;
};

struct BatchRow {
  std::string item;                                         ///< the item's name
  std::string error;                                        ///< why there is no answer; empty if there is one
  std::vector<std::pair<std::string, std::string>> values;  ///< by column, as in CSV, without the empty ones
  std::vector<CensusEntry> census;                          ///< from `kSettle` and `kIdentify`
  std::vector<std::string> notes;                           ///< from reading it

  /// Its text for a field, and the same with its type.
  std::string text(const Description::Field& field) const;
  Value value(const Description::Field& field) const;
};

/// Where the rows of a batch go, besides the file of its options. That file keeps each row as it is finished,
/// and a later batch resumes from it. If it is `-`, a pipe or a device, it gets them in order.
struct RowOutput {
  std::optional<bool> csv;  ///< or else JSON; by default as the file's name says
  bool retry = false;       ///< make again the saved rows that are errors
  /// Given every row, saved ones too, with its item's position; not in order, but never two at once.
  std::function<void(std::size_t, const BatchRow&)> listener;
};

/// A row for each item of a list of any length. One that is bad, endless or too large gets an `error`.
class Batch : public Search {
 public:
  /// Throws `InputError` for a bad job, or if the file holds anything but rows of this one. It is left alone.
  Batch(ItemSource items, BatchJob job, SearchOptions options = {}, RowOutput output = {});
  ~Batch() override;

  std::uint64_t count() const override { return count_; }
  std::uint64_t resumed() const { return resumed_; }
  std::uint64_t errors() const { return errors_; }
  void add(std::string_view piece) override;

 private:
  std::unique_ptr<Judge> new_judge(const UniverseOptions& resources) const override;
  bool is_wanted(std::uint64_t unit, const std::optional<BatchItem>& item) override;
  bool is_full() const override;
  void save(bool is_last) override;
  void count_row(std::size_t position, BatchRow& row);

  BatchJob job_;
  RowOutput output_;
  std::unique_ptr<class RowFile> file_;
  std::map<std::size_t, std::pair<std::string, std::string>> at_work_;  // names and keys, by position
  std::atomic<std::uint64_t> count_ = 0;
  std::atomic<std::uint64_t> resumed_ = 0;
  std::atomic<std::uint64_t> errors_ = 0;
};

/// A whole batch in one call, with the rows in the order of the items.
std::vector<BatchRow> run_batch(std::span<const BatchItem> items, const BatchJob& job,
                                const SearchOptions& options = {}, const Control& control = {});

}  // namespace hashlife
