#include "hashlife/batch.hpp"

#include "hashlife/period.hpp"
#include "search/batch_judge.hpp"
#include "search/row_file.hpp"

namespace hashlife {

Batch::Batch(ItemSource items, BatchJob job, SearchOptions options, RowOutput output)
    : Search(std::move(options)), job_(std::move(job)), output_(std::move(output)) {
  if (job_.task == BatchJob::Task::kRun && !job_.generations)
    throw InputError("a batch of runs needs a number of generations");
  if (job_.generations && job_.generations->is_negative()) throw InputError("a batch cannot run backwards");
  if (options_.parts > 1) throw InputError("a batch cannot be done in parts; give each its own list");
  source_.list = std::move(items);
  if (options_.file.empty()) return;
  std::size_t& memory = options_.resources.memory;
  file_ = std::make_unique<RowFile>(options_.file, output_, job_, memory / 4);
  memory -= file_->bytes() + memory / 16;
}

Batch::~Batch() = default;

std::unique_ptr<Search::Judge> Batch::new_judge(const UniverseOptions& resources) const {
  return batch_judge(job_, resources);
}

void Batch::count_row(std::size_t position, BatchRow& row) {
  ++count_;
  if (!row.error.empty()) ++errors_;
  if (!output_.listener) return;
  const bool is_life = !row.values.empty() && row.values[0].second == Rule().name();
  for (CensusEntry& entry : row.census) entry.name = is_life ? common_name(entry.apgcode) : "";
  output_.listener(position, row);
}

bool Batch::is_wanted(std::uint64_t unit, const std::optional<BatchItem>& item) {
  if (!item && file_) file_->end_list();
  if (!item) return false;
  const std::string key = file_ ? file_->key_of(*item) : "";
  std::optional<BatchRow> saved = file_ ? file_->claim(unit, key) : std::nullopt;
  if (!saved) return at_work_.try_emplace(unit, item->name, key).second;
  saved->item = item->name;
  ++resumed_;
  count_row(unit, *saved);
  return false;
}

void Batch::add(std::string_view piece) {
  auto rows = rows_of_piece(piece);
  const std::lock_guard lock(mutex_);
  for (auto& [position, row] : rows) {
    const auto item = at_work_.extract(position);
    if (!item) throw InputError("the piece is of another batch, or has been added before");
    row.item = item.mapped().first;
    if (file_) file_->add(position, row, item.mapped().second);
    count_row(position, row);
  }
}

// A stream gets its rows in order, so many must not pile up behind a slow one.
bool Batch::is_full() const { return file_ && file_->waiting() > options_.resources.memory / 32; }

void Batch::save(bool is_last) {
  if (!file_) return;
  is_last ? std::exchange(file_, nullptr)->finish() : file_->flush();
}

std::vector<BatchRow> run_batch(std::span<const BatchItem> items, const BatchJob& job,
                                const SearchOptions& options, const Control& control) {
  std::vector<BatchRow> rows(items.size());
  const auto keep = [&](std::size_t position, const BatchRow& row) { rows[position] = row; };
  Batch(stream_items(std::vector(items.begin(), items.end())), job, options, {.listener = keep}).run(control);
  return rows;
}

}  // namespace hashlife
