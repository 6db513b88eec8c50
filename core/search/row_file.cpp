#include "search/row_file.hpp"

#include <fstream>
#include <tuple>

#include "base/digests.hpp"
#include "base/text.hpp"
#include "formats/write_errors.hpp"
#include "hashlife/error.hpp"
#include "search/touching.hpp"

namespace hashlife {

namespace {

// The first half of a key: a version, and a hash of the settings. The time limit is no part of it.
std::string job_key(const BatchJob& job) {
  const std::string settings = std::to_string(static_cast<int>(job.task)) + " " +
                               (job.generations ? job.generations->to_string() : "") + " " +
                               (job.read.rule ? job.read.rule->name() + job.read.rule->definition() : "") +
                               " " + (job.read.grid ? ":" + job.read.grid->name() : "");
  const bool finds_objects = job.task == BatchJob::Task::kSettle || job.task == BatchJob::Task::kIdentify;
  return (finds_objects ? "2-" : "1-") + short_hash(settings, 8) + "-";
}

}  // namespace

RowFile::RowFile(std::filesystem::path path, const RowOutput& output, const BatchJob& job, std::size_t memory)
    : path_(std::move(path)),
      text_(job, output.csv.value_or(lower_case(path_.extension().string()) == ".csv")),
      task_(job.task),
      job_key_(job_key(job)),
      keys_(job.read),
      retry_(output.retry),
      is_stream_(!names_a_file(path_)),
      budget_(memory) {
  if (lower_case(path_.extension().string()) == ".gz")
    throw InputError("rows are added as they finish, so " + path_.string() + " cannot be packed");
  if (is_stream_) {
    file_ = writing_to(path_, [&] { return platform::File::stream(path_); });
  } else {
    if (std::filesystem::exists(path_)) resume();
    file_ = writing_to(path_, [&] { return platform::File::to_append(path_, size_); });
  }
  if (size_ > 0) return;
  writing_to(path_, [&] { file_.write(text_.header()); });
  size_ = text_.header().size();
}

RowFile::Saved RowFile::saved_for(const std::string& item_key) {
  return {std::strtoull(item_key.c_str(), nullptr, 16),
          std::strtoull(&item_key[item_key.find('-') + 1], nullptr, 16)};
}

// Of a row of version 1 from `settle` or `identify`. That version missed some objects, and misnamed some
// growth.
bool RowFile::still_stands(const BatchRow& row) {
  const bool settles = task_ == BatchJob::Task::kSettle;
  if (!row.error.empty()) return settles && !row.error.starts_with("not settled");
  constexpr std::array<std::string_view, 4> kSureKinds{"oscillator", "spaceship", "gun", "ash"};
  if (!settles && std::ranges::count(kSureKinds, row.text({{"kind"}})) == 0) return false;
  const auto [known, is_new] = as_of_old_.try_emplace(row.text({{"rule"}}));
  try {
    if (is_new) known->second = touches_as_of_old(Rule::parse(known->first));
  } catch (const InputError&) {
    return false;  // it came from a file
  }
  return known->second;
}

void RowFile::resume() {
  std::ifstream in(path_, std::ios::binary);
  if (!in) throw InputError("cannot read " + path_.string() + " to resume from it");
  const std::string header = text_.header();
  std::size_t number = 1;
  const auto refusal = [&](const std::string& cause) {
    return InputError(path_.string() + ", line " + std::to_string(number) + ": " + cause +
                      "; the file is left alone, so remove it or name another");
  };
  for (std::string line; std::getline(in, line); size_ += line.size() + 1, ++number) {
    const bool is_header = number == 1 && !header.empty();
    if (is_header && line.substr(0, line.find('\r')) + "\n" != header)
      throw refusal("this is not the header of this batch");
    if (in.eof() && (number > 1 || is_header || line.starts_with("{\"item\":")))
      break;  // a kill cut it short
    if (is_header) continue;
    const std::optional<RowFormat::Parsed> parsed = text_.parse(line);
    if (!parsed || in.eof() || split(parsed->key, '-').size() != 4)
      throw refusal("this is not a row of a batch");
    const bool is_today = parsed->key.starts_with(job_key_);
    if (!is_today && !parsed->key.starts_with("1" + job_key_.substr(1)))
      throw refusal("this row was made with other settings");
    Saved& saved = saved_.emplace_back(saved_for(parsed->key.substr(job_key_.size())));
    saved.offset = size_;
    saved.bytes = static_cast<std::uint32_t>(line.size() + 1);
    saved.failed = !parsed->row.error.empty();
    saved.is_stale = !is_today && !still_stands(parsed->row);
  }
  std::ranges::sort(saved_, {},
                    [](const Saved& row) { return std::tuple(row.name, row.failed, row.offset); });
}

std::string RowFile::read(std::uint64_t offset, std::uint64_t bytes) const {
  std::string text = file_.read_at(offset, bytes);
  if (text.size() != bytes) throw WriteError(path_.string() + " was cut short while the batch ran");
  return text;
}

void RowFile::note(const Stretch& stretch) {
  Stretch* const last = stretches_.empty() ? nullptr : &stretches_.back();
  if (last == nullptr || last->position + last->rows != stretch.position ||
      last->offset + last->bytes != stretch.offset)
    return stretches_.push_back(stretch);
  last->rows += stretch.rows;
  last->bytes += stretch.bytes;
}

std::optional<BatchRow> RowFile::claim(std::size_t position, const std::string& key) {
  const Saved wanted = saved_for(key);
  const auto rows = std::ranges::equal_range(saved_, wanted.name, {}, &Saved::name);
  if (rows.empty()) return std::nullopt;
  if (rows.front().state == Saved::kUnlisted) {
    for (Saved& row : rows)
      row.state = row.content != wanted.content || row.is_stale || (retry_ && row.failed) ? Saved::kDone
                                                                                          : Saved::kSpare;
  }
  const auto found = std::ranges::find_if(
      rows, [&](const Saved& row) { return row.state == Saved::kSpare && row.content == wanted.content; });
  if (found == rows.end()) return std::nullopt;
  found->state = Saved::kDone;
  note({position, 1, found->offset, found->bytes});
  return text_.parse(read(found->offset, found->bytes - 1)).value_or(RowFormat::Parsed()).row;
}

void RowFile::add(std::size_t position, const BatchRow& row, const std::string& key) {
  waiting_bytes_ += (unwritten_[position] = text_.line(row, job_key_ + key)).size();
  if (unflushed_.seconds() > 0.01) flush();
}

void RowFile::flush() {
  unflushed_ = {};
  std::string lines;
  auto row = unwritten_.begin();
  for (; row != unwritten_.end() && (!is_stream_ || row->first == streamed_); ++row, ++streamed_) {
    if (!is_stream_) note({row->first, 1, size_ + lines.size(), row->second.size()});
    lines += row->second;
  }
  unwritten_.erase(unwritten_.begin(), row);
  waiting_bytes_ -= lines.size();
  writing_to(path_, [&] { file_.write(lines); });
  size_ += lines.size();
}

void RowFile::finish() {
  for (; !unwritten_.empty(); flush()) streamed_ = unwritten_.begin()->first;
  if (is_stream_) return;
  std::erase_if(saved_, [&](const Saved& row) {
    return row.state == Saved::kDone || (row.state == Saved::kSpare && is_all_listed_);
  });
  std::ranges::sort(saved_, {}, &Saved::offset);
  std::ranges::sort(stretches_, {}, &Stretch::position);
  OutputFile ordered(path_);
  ordered.write(text_.header());
  for (const Saved& row : saved_) ordered.write(read(row.offset, row.bytes));
  for (const Stretch& stretch : stretches_) {
    constexpr std::uint64_t kBlock = 1 << 16;
    for (std::uint64_t done = 0; done < stretch.bytes; done += kBlock)
      ordered.write(read(stretch.offset + done, std::min(kBlock, stretch.bytes - done)));
  }
  file_ = platform::File();  // Windows cannot replace a file that is open
  ordered.commit();
}

}  // namespace hashlife
