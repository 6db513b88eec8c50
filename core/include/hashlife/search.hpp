// Every search is numbered units of work, which a source hands out, and a judge of one unit. A unit is a
// soup, an item of a list, or a band of collisions. Each thread has a judge of its own, which now and then
// reports what it has found as a piece of text. Pieces add up to the same result in any order, so they may as
// well come from other machines.
//
// `Search` does all the rest: threads, their shares of memory, parts, stopping, the lock and saving.
#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include "hashlife/error.hpp"
#include "hashlife/items.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// None of these changes what a unit gives.
struct SearchOptions {
  /// The threads and the memory are for all judges together. No device is used.
  UniverseOptions resources;
  /// The search resumes from this file, and is saved there at intervals and however it ends.
  std::filesystem::path file;
  double seconds_between_saves = 10;
  /// Do only one of so many shares of the work, counting from 0.
  std::uint64_t part = 0;
  std::uint64_t parts = 1;
};

class Search {
 public:
  /// Consecutive units, with their items if they are of a list.
  struct Lot {
    Range units;
    std::deque<BatchItem> items;
  };

  class Judge {
   public:
    virtual ~Judge() = default;

    /// If it throws, the unit leaves no trace. After `MemoryError` it is tried again with all the memory.
    virtual void judge(std::uint64_t unit, const BatchItem& item) = 0;
    /// Records that a unit cannot be done. A judge that cannot say so throws.
    virtual void give_up(std::uint64_t unit, const BatchItem& item, const std::string& cause) = 0;
    /// The piece that it has found since it was last asked.
    virtual std::string report() = 0;
  };

  virtual ~Search() = default;

  /// Does the units that are missing, and finishes however it ends. The control is asked on this thread.
  void run(const Control& control = {});
  /// How many patterns are done, resumed ones too. It may be asked during `run`.
  virtual std::uint64_t count() const = 0;

  // In place of `run`, these let the work be done elsewhere, by another search of the same job.
  std::optional<Lot> next(std::uint64_t most_units);
  /// On the calling thread, and on any number of them at once. With a `failure`, it gives up on every unit.
  std::string work(Lot lot, const Control& control = {}, const std::string& failure = "") const;
  virtual void add(std::string_view piece) = 0;
  /// Saves, and lets go of the file.
  void finish();

 protected:
  struct Source {
    Ranges numbers;   ///< the units that are still to do, unless there is a list
    ItemSource list;  ///< each item is a unit, numbered from 0
    std::uint64_t most_in_lot = 1;
    double seconds_between_reports = 0;
    std::function<bool(std::uint64_t)> is_in_part;  ///< of a unit; without it all are
  };

  /// Claims the file. Throws `InputError` if another has it.
  explicit Search(SearchOptions options);

  virtual std::unique_ptr<Judge> new_judge(const UniverseOptions& resources) const = 0;

  // These are called with `mutex_` locked.
  /// Is told of each item of the list in turn, and of none at its end. False if it needs no judging.
  virtual bool is_wanted(std::uint64_t /*unit*/, const std::optional<BatchItem>& /*item*/) { return true; }
  /// True while so much waits for a slow unit that no more should be started.
  virtual bool is_full() const { return false; }
  /// Is called often, and may do nothing until the last time.
  virtual void save(bool is_last) = 0;

  SearchOptions options_;  ///< with its threads and memory worked out
  Source source_;
  mutable std::mutex mutex_;

 private:
  class Threads;

  std::optional<OutputLock> lock_;
  std::uint64_t listed_ = 0;
  bool is_finished_ = false;
};

/// A search whose pieces merge into one result, which is what its file holds.
template <class Result>
class SearchFor : public Search {
 public:
  /// Not during `run`.
  const Result& result() const& { return result_; }
  Result result() && { return std::move(result_); }
  /// A copy, at any time.
  Result so_far() const {
    const std::lock_guard lock(mutex_);
    return result_;
  }

  std::uint64_t count() const override {
    const std::lock_guard lock(mutex_);
    return result_.count();
  }
  void add(std::string_view piece) override {
    Result found = Result::from_text(piece);
    const std::lock_guard lock(mutex_);
    merge(std::move(found));
    save(false);
  }

 protected:
  SearchFor(Result blank, SearchOptions options) : Search(std::move(options)), result_(std::move(blank)) {}

  /// Adds what the file holds, if there is one.
  void resume() {
    const std::filesystem::path& file = options_.file;
    if (!std::filesystem::is_regular_file(file) || std::filesystem::is_empty(file)) return;
    Result saved = Result::load(file, {options_.resources.memory, options_.resources.should_stop});
    try {
      merge(std::move(saved));
    } catch (const InputError& cause) {
      refuse_file(cause.what());
    }
  }
  [[noreturn]] void refuse_file(const std::string& cause) const {
    throw InputError("cannot resume from " + options_.file.string() +
                     ", which belongs to another search and is left alone: " + cause);
  }

  virtual void merge(Result piece) { result_.merge(std::move(piece)); }

  // At most a tenth of the time goes on saving.
  void save(bool is_last) override {
    const Clock::time_point start = Clock::now();
    if (options_.file.empty() || (!is_last && start - saved_at_ < pause_)) return;
    result_.save(options_.file);
    saved_at_ = Clock::now();
    pause_ = std::max<Seconds>(Seconds(options_.seconds_between_saves), 10 * (saved_at_ - start));
  }

  Result result_;

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  Clock::time_point saved_at_ = Clock::now();
  Seconds pause_{options_.seconds_between_saves};
};

/// The sum of one saved result or more. The memory limit is for all of them together.
template <class Result>
Result load_all(const std::vector<std::filesystem::path>& paths, const Limits& limits = {}) {
  Result sum = Result::load(paths.at(0), limits);
  for (std::size_t held = sum.bytes(); const std::filesystem::path& path : std::span(paths).subspan(1)) {
    Result next = Result::load(
        path, {limits.memory > held ? limits.memory - held : std::min<std::size_t>(limits.memory, 1),
               limits.should_stop});
    held += next.bytes();
    try {
      sum.merge(std::move(next));
    } catch (const InputError& cause) {
      throw InputError("cannot add " + path.string() + ": " + cause.what());
    }
  }
  return sum;
}

}  // namespace hashlife
