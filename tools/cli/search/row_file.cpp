#include "cli/search/row_file.hpp"

#include <iostream>
#include <map>
#include <set>

#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

std::string without_last_part(const std::string& key) { return key.substr(0, key.rfind('-')); }

}  // namespace

RowFile::RowFile(std::string path, const RowText& text, const BatchJob& job, std::vector<std::string> keys,
                 bool retry)
    : path_(std::move(path)), text_(text), keys_(std::move(keys)), lines_(keys_.size()) {
  std::error_code ignored;
  in_order_ = path_.empty() || std::filesystem::is_other(path_, ignored);
  if (in_order_) {
    if (!path_.empty()) out_.open(path_, std::ios::binary);
    write(text_.header());
    return;
  }
  if (std::filesystem::is_regular_file(path_)) resume(job, retry);
  finish();
  out_.open(path_, std::ios::binary | std::ios::app);
}

void RowFile::resume(const BatchJob& job, bool retry) {
  const auto refuse = [&](std::size_t number, const std::string& cause) {
    throw InputError(path_ + ", line " + std::to_string(number) + ": " + cause +
                     "; the file is left alone, so remove it or name another");
  };
  const std::string job_key = without_last_part(without_last_part(batch_key({}, job)));
  std::multimap<std::string, std::size_t> wanted;
  std::set<std::string> listed;
  for (std::size_t position = 0; position < keys_.size(); ++position) {
    wanted.emplace(keys_[position], position);
    listed.insert(without_last_part(keys_[position]));
  }
  std::ifstream in(path_, std::ios::binary);
  if (!in) throw InputError("cannot read " + path_ + " to resume from it");
  const std::string header = text_.header();
  std::size_t number = 1;
  for (std::string line; std::getline(in, line); ++number) {
    if (number == 1 && !header.empty()) {
      if (line + "\n" != header) refuse(number, "this is not the header of this batch");
      continue;
    }
    if (in.eof() && (number > 1 || line.starts_with("{\"item\":"))) break;  // a kill cut it short
    const std::optional<RowText::Parsed> row = text_.parse(line);
    if (!row) return refuse(number, "this is not a row of a batch");
    if (!row->key.starts_with(job_key)) refuse(number, "this row was made with other settings");
    const auto match = wanted.lower_bound(row->key);
    if (!listed.contains(without_last_part(row->key))) {
      others_ += line + "\n";
    } else if (match != wanted.end() && match->first == row->key && !(retry && row->failed)) {
      lines_[match->second] = line + "\n";
      failures_ += row->failed ? 1 : 0;
      wanted.erase(match);
    }
  }
}

void RowFile::add(std::size_t position, const BatchRow& row) {
  lines_[position] = text_.line(row, keys_[position]);
  failures_ += row.error.empty() ? 0 : 1;
  if (!in_order_) return write(lines_[position]);
  while (printed_ < lines_.size() && has(printed_)) write(lines_[printed_++]);
}

void RowFile::write(const std::string& line) {
  if (((path_.empty() ? std::cout : out_) << line).flush()) return;
  throw WriteError("cannot write to " + (path_.empty() ? "standard output" : path_) + ": " +
                   std::generic_category().message(errno));
}

void RowFile::finish() {
  if (in_order_) {
    while (printed_ < lines_.size()) write(lines_[printed_++]);
    return;
  }
  OutputFile file(path_);
  file.write(text_.header() + others_);
  for (const std::string& line : lines_) file.write(line);
  file.commit();
}

}  // namespace hashlife::cli
