#include "cli/event_list.hpp"

#include <sstream>

#include "hashlife/error.hpp"
#include "hashlife/when.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kSpoolBlock = std::size_t{1} << 16;

std::string json_count(const BigInt& count, bool is_first) {
  return (is_first ? "\"" : ",\"") + count.to_string() + '"';
}

}  // namespace

void Spool::add(std::string_view text) {
  text_ += text;
  if (text_.size() < kSpoolBlock) return;
  if (!file_) file_.reset(std::tmpfile());
  if (!file_ || std::fwrite(text_.data(), 1, text_.size(), file_.get()) != text_.size())
    throw WriteError("cannot write a temporary file for the events");
  text_.clear();
}

void Spool::print(std::ostream& out) const {
  if (file_) {
    const bool is_at_start = std::fseek(file_.get(), 0, SEEK_SET) == 0;
    std::string block(kSpoolBlock, '\0');
    while (is_at_start && std::feof(file_.get()) == 0 && std::ferror(file_.get()) == 0)
      out << std::string_view(block.data(), std::fread(block.data(), 1, block.size(), file_.get()));
    if (std::feof(file_.get()) == 0) throw WriteError("cannot read back the temporary file for the events");
  }
  out << text_;
}

void EventList::add(const BigInt& generation) {
  if (++count_ == 1) {
    first_ = generation;
    widths_ = {with_commas(most_).size(), with_commas(generation).size(), 7};
    out_ << (as_json_ ? R"({"generation":)" + json_count(generation, true) + R"(,"events":[)"
                      : "generation  " + with_commas(generation) + "\n");
    if (!as_json_) add_row({"event", "generation", "gap"});
  }
  if (as_json_) {
    out_ << json_count(generation, count_ == 1);
    if (count_ > 1) gaps_.add(json_count(generation - last_, count_ == 2));
  } else {
    add_row(
        {with_commas(count_), with_commas(generation), count_ > 1 ? with_commas(generation - last_) : "-"});
  }
  last_ = generation;
  add_bit(generation);
}

// A column widens when it must.
void EventList::add_row(const std::array<std::string, 3>& row) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    widths_[i] = std::max(widths_[i], row[i].size());
    line.append(widths_[i] - row[i].size() + (i > 0 ? 2 : 0), ' ').append(row[i]);
  }
  out_ << line << '\n';
}

void EventList::add_bit(const BigInt& generation) {
  if (!spacing_ || !fault_.empty()) return;
  try {
    for (const std::size_t bit = bit_of(generation, first_, *spacing_); bit_count_ <= bit; ++bit_count_)
      bits_.add(bit_count_ == bit ? "1" : "0");
  } catch (const InputError& cause) {
    fault_ = cause.what();
  }
}

void EventList::finish(const Report& rest) {
  std::ostringstream text;
  rest.write(text, as_json_);
  const bool has_bits = spacing_ && fault_.empty();
  if (!as_json_) {
    out_ << text.str();
    if (!has_bits || count_ == 0) return;
    bits_.print(out_ << "bits        ");
    out_ << '\n';
    return;
  }
  gaps_.print(out_ << (count_ == 0 ? R"({"generation":null,"events":[)" : "") << R"(],"gaps":[)");
  out_ << ']';
  if (has_bits) {
    bits_.print(out_ << R"(,"bits":")");
    out_ << '"';
  }
  // The rest's own object goes on from here.
  out_ << (text.str().starts_with("{}") ? "" : ",") << text.str().substr(1);
}

}  // namespace hashlife::cli
