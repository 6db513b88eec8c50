// Threads take one item after another. Each has a universe with an equal share of the memory. If an item
// needs more, the others stop while it is tried alone, so that no result depends on the number of threads.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "hashlife/error.hpp"
#include "hashlife/universe.hpp"
#include "search/crew.hpp"

namespace hashlife {

/// A thread's universe. It is kept from one small item to the next, with what it has learnt.
class Desk {
 public:
  Desk(unsigned worker, UniverseOptions resources, unsigned shares, const Control& control);

  const Universe& universe() { return universe_ ? *universe_ : universe_.emplace(options_); }
  const UniverseOptions& options() const { return options_; }
  /// Between items: drops a universe that has grown large.
  void tidy();

  const unsigned number;        ///< below the `crew_size`
  const bool alone;             ///< it has all the memory
  std::shared_ptr<void> tools;  ///< whatever else the work keeps from one item to the next

 private:
  UniverseOptions options_;
  std::optional<Universe> universe_;
};

/// Waits a moment for all threads to ask for their first items: with fewer items than threads, each gets a
/// larger share of the memory. A pipe is not waited for.
inline void meet_the_others(std::atomic<unsigned>& started, unsigned size) {
  ++started;
  for (int wait = 0; started < size && wait < 20; ++wait)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
}

/// Calls `work(item, desk, control)` for each item that `next()` gives. `next` is called by one thread at a
/// time, but not while `must_wait`, and `supervise` as in `run_crew`. Work that throws `MemoryError` is tried
/// again on a desk that is `alone`.
template <class Next, class Work>
void for_each_item(const UniverseOptions& resources, const Next& next, const std::function<bool()>& must_wait,
                   const Work& work, const std::function<void()>& supervise) {
  using Item = decltype(next());
  std::mutex source_mutex;
  std::mutex mutex;
  std::vector<Item> too_large;
  const auto run = [&](unsigned size, const auto& take) {
    std::atomic<unsigned> started = 0;
    std::atomic<unsigned> employed = size;
    std::atomic<bool> pausing = false;
    const auto work_on = [&](unsigned worker, const Control& control) {
      std::optional<Desk> desk;
      while (!pausing) {
        control.check();
        if (size > 1 && must_wait()) {
          std::this_thread::sleep_for(std::chrono::milliseconds(1));
          continue;
        }
        Item item = holding(source_mutex, take);
        employed -= static_cast<unsigned>(!item);
        if (!desk) meet_the_others(started, size);
        if (!item) return;
        if (!desk) desk.emplace(worker, resources, employed.load(), control);
        try {
          work(*item, *desk, control);
        } catch (const MemoryError&) {
          if (desk->alone) throw;
          holding(mutex, [&] { too_large.push_back(std::move(item)); });
          pausing = true;
        }
        desk->tidy();
      }
    };
    run_crew(size, work_on, supervise);
    return pausing.load();
  };
  while (run(crew_size(resources.threads), next)) {
    run(1, [&] {
      Item item;
      if (too_large.empty()) return item;
      item.swap(too_large.back());
      too_large.pop_back();
      return item;
    });
  }
}

}  // namespace hashlife
