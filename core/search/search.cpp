// Threads take one lot after another, and each has an equal share of the memory. If a unit needs more, the
// others stop while it is tried alone, so that no result depends on the number of threads.

#include "hashlife/search.hpp"
#include <future>

#include "base/stopwatch.hpp"
#include "hashlife/machine.hpp"
#include "kernel/kernel.hpp"

namespace hashlife {
namespace {

// Takes each unit off the lot once it is done, so that what is left can be tried again.
void judge_lot(Search::Judge& judge, Search::Lot& lot, bool is_alone, const Control& control,
               const std::string& failure = "") {
  const BatchItem none;
  for (; lot.units.count > 0; ++lot.units.start, --lot.units.count) {
    control.check();
    const BatchItem& item = lot.items.empty() ? none : lot.items.front();
    try {
      failure.empty() ? judge.judge(lot.units.start, item) : judge.give_up(lot.units.start, item, failure);
    } catch (const MemoryError& cause) {
      if (!is_alone) throw;
      judge.give_up(lot.units.start, item, cause.what());
    }
    if (!lot.items.empty()) lot.items.pop_front();
  }
}

}  // namespace

// They work until there are no more lots, one needs more memory, or anything fails.
class Search::Threads {
 public:
  using Lots = std::function<std::optional<Lot>()>;

  Threads(Search& search, unsigned count, Lots lots)
      : search_(search), count_(count), lots_(std::move(lots)), employed_(count) {}

  // Returns the lots that need more memory. The caller's thread only watches, and saves.
  std::vector<Lot> run(const Control& control) {
    std::vector<std::future<void>> threads;
    guarded([&] {
      control.check();
      for (unsigned i = 0; i < count_; ++i)
        threads.push_back(std::async(std::launch::async, [this] { work(); }));
      for (const auto& thread : threads) {
        while (thread.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
          control.check();
          const std::lock_guard lock(search_.mutex_);
          search_.save(false);
        }
      }
    });
    for (const auto& thread : threads) thread.wait();
    if (failure_) std::rethrow_exception(failure_);
    return std::move(too_large_);
  }

 private:
  void guarded(const std::function<void()>& action) {
    try {
      action();
    } catch (...) {
      if (!is_stopping_.exchange(true)) failure_ = std::current_exception();
    }
  }

  bool must_wait() const {
    const std::lock_guard lock(search_.mutex_);
    return count_ > 1 && search_.is_full();
  }

  std::optional<Lot> take() {
    while (must_wait() && !is_stopping_ && !is_pausing_)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const std::lock_guard lock(source_mutex_);
    return is_stopping_ || is_pausing_ ? std::nullopt : lots_();
  }

  // With fewer lots than threads, each gets a larger share. So it waits a moment for all to have asked for
  // their first, though not for a pipe.
  unsigned shares(bool has_lot) {
    if (!has_lot && !is_pausing_) --employed_;
    ++started_;
    for (int wait = 0; has_lot && started_ < count_ && wait < 20; ++wait)
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    return employed_;
  }

  void work() {
    std::unique_ptr<Judge> judge;
    guarded([&] { work_with(judge); });
    if (judge) guarded([&] { search_.add(judge->report()); });
  }

  void work_with(std::unique_ptr<Judge>& judge) {
    std::optional<Lot> lot = take();
    const unsigned sharers = shares(lot.has_value());
    for (Stopwatch unreported; lot; lot = take()) {
      try {
        if (!judge) judge = search_.new_judge(share_of(search_.options_.resources, sharers));
        judge_lot(*judge, *lot, sharers == 1, own_);
      } catch (const MemoryError&) {
        if (sharers == 1) throw;
        is_pausing_ = true;
        const std::lock_guard lock(search_.mutex_);
        return too_large_.push_back(std::move(*lot));
      }
      if (unreported.seconds() < search_.source_.seconds_between_reports) continue;
      search_.add(judge->report());
      unreported = {};
    }
  }

  UniverseOptions share_of(UniverseOptions resources, unsigned sharers) const {
    resources.threads /= sharers;
    resources.memory /= sharers;
    resources.should_stop = own_.should_stop;
    return resources;
  }

  Search& search_;
  unsigned count_;
  Lots lots_;
  std::mutex source_mutex_;
  std::atomic<unsigned> employed_;
  std::atomic<unsigned> started_ = 0;
  std::atomic<bool> is_pausing_ = false;
  std::atomic<bool> is_stopping_ = false;
  Control own_{[this] { return is_stopping_.load(std::memory_order_relaxed); }};
  std::exception_ptr failure_;
  std::vector<Lot> too_large_;
};

Search::Search(SearchOptions options) : options_(std::move(options)) {
  UniverseOptions& resources = options_.resources;
  find_kernel(resources.kernel);
  if (resources.threads != 1)
    resources.threads = std::min(resources.threads > 0 ? resources.threads : ~0U, usable_cores());
  if (resources.memory == 0) resources.memory = default_memory();
  resources.device = "cpu";
  if (options_.part >= options_.parts)
    throw InputError("parts count from 0, so the part must be less than their number");
  if (!options_.file.empty() && names_a_file(options_.file)) lock_.emplace(options_.file);
}

std::optional<Search::Lot> Search::next(std::uint64_t most_units) {
  Lot lot;
  while (lot.units.count < most_units && (source_.list || !source_.numbers.empty())) {
    const std::uint64_t unit = source_.list ? listed_++ : source_.numbers.first();
    if (lot.units.count > 0 && unit != lot.units.end()) break;
    bool wanted = !source_.is_in_part || source_.is_in_part(unit);
    if (source_.list) {
      std::optional<BatchItem> item = source_.list();
      if (!item) source_.list = nullptr;
      const std::lock_guard lock(mutex_);
      wanted = is_wanted(unit, item) && item && wanted;
      if (wanted) lot.items.push_back(std::move(*item));
    } else {
      source_.numbers.drop_first();
    }
    if (!wanted && lot.units.count > 0) break;
    if (wanted && lot.units.count++ == 0) lot.units.start = unit;
  }
  return lot.units.count > 0 ? std::optional(std::move(lot)) : std::nullopt;
}

std::string Search::work(Lot lot, const Control& control, const std::string& failure) const {
  UniverseOptions resources = options_.resources;
  resources.should_stop = control.should_stop;
  const std::unique_ptr<Judge> judge = new_judge(resources);
  judge_lot(*judge, lot, true, control, failure);
  return judge->report();
}

void Search::run(const Control& control) {
  // Lots start small, so that a short search is shared out too.
  const auto lots = [this, taken = std::uint64_t{0}]() mutable {
    return next(std::min(taken++ / 64 + 1, source_.most_in_lot));
  };
  try {
    for (bool is_paused = true; is_paused;) {
      std::vector<Lot> too_large = Threads(*this, options_.resources.threads, lots).run(control);
      is_paused = !too_large.empty();
      for (std::optional<Lot> lot : too_large)
        Threads(*this, 1, [&] { return std::exchange(lot, std::nullopt); }).run(control);
    }
  } catch (const WriteError&) {
    is_finished_ = true;  // the file itself has failed
    lock_.reset();
    throw;
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

void Search::finish() {
  const std::lock_guard lock(mutex_);
  const std::optional<OutputLock> until_saved = std::exchange(lock_, std::nullopt);
  if (!std::exchange(is_finished_, true)) save(true);
}

}  // namespace hashlife
