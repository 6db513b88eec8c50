// Each item has a universe of its own, with an equal share of the threads and the memory. One that needs more
// memory is tried again at the end, alone, so that no row depends on the number of threads.

#include "hashlife/batch.hpp"

#include <atomic>
#include <chrono>
#include <mutex>
#include <numeric>
#include <sstream>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"
#include "hashlife/period.hpp"
#include "hashlife/universe.hpp"
#include "kernel/kernel.hpp"
#include "search/crew.hpp"

namespace hashlife {
namespace {

void put(BatchRow& row, const char* column, const std::string& value) {
  if (!value.empty()) row.values.emplace_back(column, value);
}

void put(BatchRow& row, const char* column, const BigInt& value) { put(row, column, value.to_string()); }

void answer_run(BatchRow& row, const Pattern& start, const BigInt& generations, const Control& control) {
  const Pattern end = start.advance(generations, control);
  const std::string digest = end.digest();  // first, since it counts the cells on the way
  put(row, "generation", end.generation());
  put(row, "population", end.population());
  if (const std::optional<Rect> box = end.bounds()) {
    put(row, "x", box->x);
    put(row, "y", box->y);
    put(row, "width", box->width);
    put(row, "height", box->height);
  }
  put(row, "digest", digest);
}

void answer_period(BatchRow& row, const Pattern& start, const BigInt& most, const Control& control) {
  const std::optional<Period> found = find_period(start, most, control);
  if (!found) throw Error("no period up to " + with_commas(most) + ", setting in within as many generations");
  put(row, "kind", found->kind());
  put(row, "period", found->period);
  put(row, "dx", found->displacement.x);
  put(row, "dy", found->displacement.y);
  put(row, "speed", found->speed());
  put(row, "from", found->first.generation());
  put(row, "population", found->first.population());
  if (const std::optional<ObjectFacts> facts = describe_object(*found, control)) {
    put(row, "apgcode", facts->apgcode);
    put(row, "name", facts->name);
  }
}

void answer_settle(BatchRow& row, const Pattern& start, const BigInt& most, const Control& control) {
  std::optional<Settled> settled = settle(start, most, control);
  if (!settled) throw Error("not settled within " + with_commas(most) + " generations");
  put(row, "lifespan", settled->lifespan);
  put(row, "population", settled->ash.population());
  row.census = std::move(settled->census);
}

BatchRow answered(const BatchItem& item, const BatchJob& job, const UniverseOptions& options,
                  const Control& control) {
  const Universe universe(options);
  const auto [start, format, board, has_position, notes] =
      item.file.empty() ? universe.read_text(item.text, job.read) : universe.read_file(item.file, job.read);
  BatchRow row{.item = item.name, .notes = notes};
  put(row, "rule", start.rule().name());
  switch (job.task) {
    case BatchJob::Task::kRun: answer_run(row, start, job.generations.value_or(0), control); break;
    case BatchJob::Task::kPeriod:
      answer_period(row, start, job.generations.value_or(kDefaultMostPeriod), control);
      break;
    case BatchJob::Task::kSettle:
      answer_settle(row, start, job.generations.value_or(kDefaultMostLifespan), control);
      break;
  }
  return row;
}

// None if memory ran out and the item is not `alone`.
std::optional<BatchRow> row_for(const BatchItem& item, const BatchJob& job, const UniverseOptions& options,
                                bool alone, const Control& control) {
  const auto started = std::chrono::steady_clock::now();
  const auto is_late = [&] {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
    return job.item_seconds > 0 && spent.count() > job.item_seconds;
  };
  try {
    return answered(item, job, options, {[&] { return control.should_stop() || is_late(); }, {}});
  } catch (const Cancelled&) {
    control.check();
    std::ostringstream seconds;
    seconds << job.item_seconds;
    return BatchRow{item.name, "not finished within the time limit of " + seconds.str() + " s"};
  } catch (const MemoryError& cause) {
    return alone ? std::optional(BatchRow{item.name, cause.what()}) : std::nullopt;
  } catch (const std::bad_alloc&) {
    return alone ? std::optional(BatchRow{item.name, "out of memory"}) : std::nullopt;
  } catch (const std::exception& cause) {
    return BatchRow{item.name, cause.what()};
  }
}

class BatchCrew {
 public:
  BatchCrew(std::span<const BatchItem> items, const BatchJob& job, const BatchOptions& options)
      : items_(items), job_(job), options_(options), rows_(items.size()) {}

  // Returns the positions of the items that need more than their share of the memory.
  std::vector<std::size_t> run(const std::vector<std::size_t>& positions, unsigned most_at_once,
                               const Control& control) {
    const unsigned threads = crew_size(options_.threads);
    const auto size =
        static_cast<unsigned>(std::clamp<std::size_t>(positions.size(), 1, std::min(threads, most_at_once)));
    const UniverseOptions share{.threads = threads / size,
                                .memory = (options_.memory > 0 ? options_.memory : default_memory()) / size,
                                .kernel = options_.kernel};
    std::atomic<std::size_t> next = 0;
    std::vector<std::size_t> too_large;
    const auto work = [&](unsigned /*worker*/, const Control& own) {
      for (std::size_t turn = next++; turn < positions.size(); turn = next++) {
        own.check();
        const std::size_t position = positions[turn];
        std::optional<BatchRow> row = row_for(items_[position], job_, share, size == 1, own);
        const std::lock_guard lock(mutex_);
        if (row) rows_[position] = std::move(*row);
        (row ? ready_ : too_large).push_back(position);
      }
    };
    try {
      run_crew(size, work, [&] {
        deliver();
        control.check();
      });
    } catch (const Cancelled&) {
      deliver();
      throw;
    }
    deliver();
    return too_large;
  }

  std::vector<BatchRow> take_rows() { return std::move(rows_); }

 private:
  void deliver() {
    std::unique_lock lock(mutex_);
    const std::vector<std::size_t> ready = std::exchange(ready_, {});
    lock.unlock();
    if (!options_.finished) return;
    for (const std::size_t position : ready) options_.finished(position, rows_[position]);
  }

  std::span<const BatchItem> items_;
  const BatchJob& job_;
  const BatchOptions& options_;
  std::vector<BatchRow> rows_;
  std::mutex mutex_;
  std::vector<std::size_t> ready_;
};

}  // namespace

BatchJob::Task BatchJob::task_named(std::string_view name) {
  if (name == "run") return Task::kRun;
  if (name == "period") return Task::kPeriod;
  if (name == "settle") return Task::kSettle;
  throw InputError("a batch can do run, period or settle, not " + in_quotes(name));
}

std::vector<std::string> BatchJob::columns() const {
  switch (task) {
    case Task::kRun: return {"rule", "generation", "population", "x", "y", "width", "height", "digest"};
    case Task::kPeriod:
      return {"rule", "kind", "period", "dx", "dy", "speed", "from", "population", "apgcode", "name"};
    default: return {"rule", "lifespan", "population"};
  }
}

std::vector<BatchRow> run_batch(std::span<const BatchItem> items, const BatchJob& job,
                                const BatchOptions& options, const Control& control) {
  if (job.task == BatchJob::Task::kRun && !job.generations)
    throw InputError("a batch of runs needs a number of generations");
  if (job.generations && job.generations->is_negative()) throw InputError("a batch cannot run backwards");
  find_kernel(options.kernel);
  std::vector<std::size_t> all(items.size());
  std::iota(all.begin(), all.end(), 0);
  BatchCrew crew(items, job, options);
  const std::vector<std::size_t> too_large = crew.run(all, ~0U, control);
  if (!too_large.empty()) crew.run(too_large, 1, control);
  return crew.take_rows();
}

}  // namespace hashlife
