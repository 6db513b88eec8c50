#include "hashlife/batch.hpp"

#include <sstream>

#include "ash/quick_settle.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/machine.hpp"
#include "hashlife/period.hpp"
#include "hashlife/universe.hpp"
#include "kernel/kernel.hpp"
#include "search/batch_items.hpp"
#include "search/item_crew.hpp"
#include "search/row_file.hpp"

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

void answer_identify(BatchRow& row, const Pattern& start, const std::optional<BigInt>& most,
                     const Control& control) {
  Identity found = identify(start, {.most = most, .control = control});
  if (found.kind == "unknown") throw Error(found.sentence);
  put(row, "kind", found.kind);
  if (found.period) {
    put(row, "period", *found.period);
    put(row, "dx", found.displacement.x);
    put(row, "dy", found.displacement.y);
  }
  put(row, "speed", found.speed);
  if (found.from) put(row, "from", *found.from);
  put(row, "apgcode", found.apgcode);
  put(row, "name", found.name);
  std::string output;
  for (const auto& [apgcode, count] : found.output_counts())
    output.append(output.empty() ? "" : " ").append(apgcode).append(":").append(count.to_string());
  put(row, "output", output);
  if (found.rules) {
    put(row, "min_rule", found.rules->min_rule);
    put(row, "max_rule", found.rules->max_rule);
  }
  put(row, "sentence", found.sentence);
  row.census = std::move(found.census);
}

std::optional<BatchRow> settled_quickly(const BatchItem& item, const BatchJob& job,
                                        const Universe& universe) {
  const std::optional<Spots> cells =
      job.task == BatchJob::Task::kSettle ? plain_cells(item, job.read) : std::nullopt;
  if (!cells) return std::nullopt;
  const Rule rule = job.read.rule.value_or(Rule());
  const BigInt most = job.generations.value_or(kDefaultMostLifespan);
  std::optional<SettledCells> end = settle_quickly(universe, rule, *cells, most);
  if (!end || end->lifespan > most) return std::nullopt;
  BatchRow row{.item = item.name, .census = std::move(end->census)};
  put(row, "rule", rule.name());
  put(row, "lifespan", end->lifespan);
  put(row, "population", end->ash.size());
  return row;
}

BatchRow answered(const BatchItem& item, const BatchJob& job, const Universe& universe,
                  const Control& control) {
  if (std::optional<BatchRow> row = settled_quickly(item, job, universe)) return std::move(*row);
  const auto [start, format, board, has_position, notes] = read_item(universe, item, job.read);
  BatchRow row{.item = item.name, .notes = notes};
  put(row, "rule", start.rule().name());
  switch (job.task) {
    case BatchJob::Task::kRun: answer_run(row, start, job.generations.value_or(0), control); break;
    case BatchJob::Task::kPeriod:
      answer_period(row, start, job.generations.value_or(kDefaultMostPeriod), control);
      break;
    case BatchJob::Task::kIdentify: answer_identify(row, start, job.generations, control); break;
    case BatchJob::Task::kSettle:
      answer_settle(row, start, job.generations.value_or(kDefaultMostLifespan), control);
      break;
  }
  return row;
}

// Throws `MemoryError` only if the desk is not alone.
BatchRow row_for(const BatchItem& item, const BatchJob& job, Desk& desk, const Control& control) {
  const Stopwatch clock;
  const Control own{
      [&] { return control.should_stop() || (job.item_seconds > 0 && clock.seconds() > job.item_seconds); }};
  const StopScope scope(desk.universe(), own.should_stop);
  try {
    return answered(item, job, desk.universe(), own);
  } catch (const Cancelled&) {
    control.check();
    std::ostringstream seconds;
    seconds << job.item_seconds;
    return {item.name, "not finished within the time limit of " + seconds.str() + " s"};
  } catch (const MemoryError& cause) {
    if (!desk.alone) throw;
    return {item.name, cause.what()};
  } catch (const std::bad_alloc&) {
    if (!desk.alone) throw MemoryError("out of memory");
    return {item.name, "out of memory"};
  } catch (const std::exception& cause) {
    return {item.name, cause.what()};
  }
}

}  // namespace

BatchJob::Task BatchJob::task_named(std::string_view name) {
  if (name == "run") return Task::kRun;
  if (name == "period") return Task::kPeriod;
  if (name == "settle") return Task::kSettle;
  if (name == "identify") return Task::kIdentify;
  throw InputError("a batch can do run, period, settle or identify, not " + in_quotes(name));
}

std::vector<std::string> BatchJob::columns() const {
  switch (task) {
    case Task::kRun: return {"rule", "generation", "population", "x", "y", "width", "height", "digest"};
    case Task::kPeriod:
      return {"rule", "kind", "period", "dx", "dy", "speed", "from", "population", "apgcode", "name"};
    case Task::kIdentify:
      return {"rule",    "kind", "period", "dx",       "dy",       "speed",   "from",
              "apgcode", "name", "output", "min_rule", "max_rule", "sentence"};
    default: return {"rule", "lifespan", "population"};
  }
}

struct Batch::State {
  State(ItemSource source, BatchJob asked, RowOutput where, std::size_t memory)
      : items(std::move(source)),
        job(std::move(asked)),
        output(std::move(where)),
        cap(memory > 0 ? memory : default_memory()),
        budget(cap / 4) {}

  // `mutex` is held.
  void count(std::size_t position, const BatchRow& row) {
    counts.errors += row.error.empty() ? 0 : 1;
    if (output.listener) output.listener(position, row);
  }

  void add(std::size_t position, const BatchRow& row) {
    const std::lock_guard lock(mutex);
    if (file) file->add(position, row, keys.extract(position).mapped());
    ++counts.made;
    count(position, row);
  }

  void flush() {
    const std::lock_guard lock(mutex);
    if (file) file->flush();
  }

  // A stream gets its rows in order, so many must not pile up behind a slow one.
  bool is_full() {
    return holding(mutex, [&] { return file && file->waiting() > cap / 32; });
  }

  ItemSource items;
  BatchJob job;
  RowOutput output;
  std::size_t cap;
  Budget budget;  // for the file's index

  std::mutex mutex;  // guards the rest
  std::optional<RowFile> file;
  std::map<std::size_t, std::string> keys;  // of the items that are being worked on
  Counts counts;
};

Batch::Batch(ItemSource items, BatchJob job, RowOutput output, std::size_t memory) {
  if (job.task == BatchJob::Task::kRun && !job.generations)
    throw InputError("a batch of runs needs a number of generations");
  if (job.generations && job.generations->is_negative()) throw InputError("a batch cannot run backwards");
  state_ = std::make_unique<State>(std::move(items), std::move(job), std::move(output), memory);
  if (!state_->output.path.empty()) state_->file.emplace(state_->output, state_->job, state_->budget);
}

Batch::~Batch() = default;

Batch::Counts Batch::counts() const {
  return holding(state_->mutex, [&] { return state_->counts; });
}

std::optional<std::pair<std::size_t, BatchItem>> Batch::next() {
  State& state = *state_;
  while (!counts().is_all_listed) {
    std::optional<BatchItem> item = state.items();
    const std::string key = item && state.file ? item_key(*item) : "";
    const std::lock_guard lock(state.mutex);
    state.counts.is_all_listed = !item;
    if (!item) break;
    const std::size_t position = state.counts.items++;
    if (std::optional<BatchRow> saved = state.file ? state.file->claim(position, key) : std::nullopt) {
      saved->item = item->name;
      ++state.counts.resumed;
      state.count(position, *saved);
      continue;
    }
    if (state.file) state.keys[position] = key;
    return std::pair(position, std::move(*item));
  }
  return std::nullopt;
}

void Batch::add(std::size_t position, const BatchRow& row) {
  state_->add(position, row);
  state_->flush();
}

void Batch::finish() {
  const std::lock_guard lock(state_->mutex);
  auto& file = state_->file;
  if (file) file->finish(state_->counts.is_all_listed);
  file.reset();
}

void Batch::run(const BatchOptions& options, const Control& control) {
  find_kernel(options.kernel);
  State& state = *state_;
  std::mutex mutex;
  std::vector<std::pair<std::size_t, BatchRow>> ready;  // for `options.finished`
  const auto work = [&](const std::pair<std::size_t, BatchItem>& item, Desk& desk, const Control& own) {
    BatchRow row = row_for(item.second, state.job, desk, own);
    state.add(item.first, row);
    if (options.finished) holding(mutex, [&] { ready.emplace_back(item.first, std::move(row)); });
  };
  const auto deliver = [&] {
    state.flush();
    for (const auto& [position, row] : holding(mutex, [&] { return std::exchange(ready, {}); }))
      options.finished(position, row);
  };
  const std::size_t memory = state.cap - (state.file ? state.budget.used() + state.cap / 16 : 0);
  try {
    for_each_item(
        {options.threads, memory, options.kernel, options.engine, 0, options.beat}, [&] { return next(); },
        [&] { return state.is_full(); }, work,
        [&] {
          deliver();
          control.check();
        });
  } catch (const WriteError&) {
    throw;
  } catch (...) {
    deliver();
    finish();
    throw;
  }
  deliver();
  finish();
}

std::vector<BatchRow> run_batch(std::span<const BatchItem> items, const BatchJob& job,
                                const BatchOptions& options, const Control& control) {
  std::vector<BatchRow> rows(items.size());
  Batch(stream_items(std::vector(items.begin(), items.end())), job,
        {.listener = [&](std::size_t position, const BatchRow& row) { rows[position] = row; }},
        options.memory)
      .run(options, control);
  return rows;
}

}  // namespace hashlife
