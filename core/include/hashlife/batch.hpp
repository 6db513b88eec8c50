#pragma once

#include <iosfwd>
#include <span>

#include "hashlife/engine_kind.hpp"
#include "hashlife/settle.hpp"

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
  /// The names of a row's `values`, in order.
  std::vector<std::string> columns() const;
  bool has_census() const { return task == Task::kSettle || task == Task::kIdentify; }
};

struct BatchItem {
  std::string name;            ///< what its row calls it
  std::filesystem::path file;  ///< where the pattern is; if empty, it is in `text`
  std::string text;            ///< in any format
};

struct BatchRow {
  std::string item;   ///< the item's name
  std::string error;  ///< why there is no answer; empty if there is one
  /// By column, leaving out any that does not apply. Integers are in decimal: every column but `rule`,
  /// `digest`, `kind`, `speed`, `apgcode`, `name`, `min_rule`, `max_rule`, `sentence` and `output`,
  /// which is written `xs4_33:8 xq4_153:1`.
  std::vector<std::pair<std::string, std::string>> values;
  std::vector<CensusEntry> census;  ///< from `kSettle` and `kIdentify`
  std::vector<std::string> notes;   ///< from reading it
};

/// None of these changes a result. `finished`, and the functions of a `Control`, are called on the caller's
/// thread.
struct BatchOptions {
  unsigned threads = 0;    ///< at most this many, and never more than `usable_cores()`; 0 for all of them
  std::size_t memory = 0;  ///< for all threads together, in bytes; 0 for `default_memory()`
  std::string kernel;      ///< one of `available_kernels()`; empty for the fastest
  /// Given each row soon after it is ready, with its item's position; not in order.
  std::function<void(std::size_t, const BatchRow&)> finished;
  EngineKind engine = EngineKind::kAuto;
  unsigned beat = 0;
};

/// The files in and below a folder, by name, without hidden ones and `.rule` files; or the items of a list in
/// a file.
std::vector<BatchItem> batch_items(const std::filesystem::path& folder_or_list);
/// An item to a line: an RLE string, an apgcode, a JSON board, or the name of a file, which is sought in
/// `folder` and then in the working one; then perhaps a tab and a rule. Blank lines and those that start with
/// `#` are skipped.
std::vector<BatchItem> batch_items(std::istream& list, const std::filesystem::path& folder = {});

/// A row for each item, in their order. An item that is bad, endless or too large gets a row with an `error`.
/// Throws `InputError` for a bad job, or `Cancelled` after giving `finished` every row that was ready.
std::vector<BatchRow> run_batch(std::span<const BatchItem> items, const BatchJob& job,
                                const BatchOptions& options = {}, const Control& control = {});

/// Says whether a saved row still stands: `1-JOB-NAME-CONTENT`, a version and three hexadecimal hashes. The
/// job's time limit is no part of it.
std::string batch_key(const BatchItem& item, const BatchJob& job);

/// Gives items one at a time, so that a list of any length takes no memory; none after the last.
using ItemSource = std::function<std::optional<BatchItem>()>;
/// The same items as `batch_items`; `-` is standard input. The file `output` is passed over, and must not be
/// the list.
ItemSource stream_items(const std::filesystem::path& folder_or_list, const std::filesystem::path& output = {},
                        const Limits& limits = {});
ItemSource stream_items(std::vector<BatchItem> items);

/// Where the rows of a batch go, a line for each.
struct RowOutput {
  /// A file keeps each row as it is finished, and a later batch resumes from it. `-`, a pipe or a device gets
  /// them in order. With an empty path they go nowhere.
  std::filesystem::path path;
  std::optional<bool> csv;  ///< or else JSON; by default as the name says
  bool retry = false;       ///< make again the saved rows that are errors
  /// Given every row, saved ones too, with its item's position; not in order, but never two at once.
  std::function<void(std::size_t, const BatchRow&)> listener;
};

/// A batch of any length, with its output. `run` does all; `next`, `add` and `finish` let the work be done
/// elsewhere.
class Batch {
 public:
  struct Counts {
    std::size_t items = 0;  ///< that have been listed so far
    std::size_t resumed = 0;
    std::size_t made = 0;
    std::size_t errors = 0;
    bool is_all_listed = false;
  };

  /// Claims the output. Throws `InputError`, and leaves it alone, if it holds anything but rows of this job.
  /// `memory` is the cap for all of the batch; 0 for `default_memory()`.
  Batch(ItemSource items, BatchJob job, RowOutput output, std::size_t memory = 0);
  ~Batch();
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  /// Makes the missing rows, and finishes however it ends. `options.memory` is not used.
  void run(const BatchOptions& options = {}, const Control& control = {});

  /// The next item that has no row yet, and its position.
  std::optional<std::pair<std::size_t, BatchItem>> next();
  void add(std::size_t position, const BatchRow& row);
  /// Puts the rows in order, and lets go of the output.
  void finish();

  Counts counts() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hashlife
