#include "formats/line_reader.hpp"

#include <cstring>

#include "base/text.hpp"
#include "hashlife/big_int.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kFirstBuffer = std::size_t{16} << 10;

}  // namespace

LineReader::LineReader(ByteSource source, Budget& budget)
    : source_(std::move(source)), budget_(budget), buffer_(budget, kFirstBuffer) {
  while (!at_end_ && end_ < kHeadBytes) fill();
}

// Fills the buffer, after doubling it if what is unread takes over half.
void LineReader::fill() {
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  if (end_ >= kLongestLine) throw InputError("a line is longer than the limit of " + size_text(kLongestLine));
  if (end_ > buffer_.size() / 2 && buffer_.size() < kLongestLine) buffer_.resize(2 * buffer_.size());
  while (!at_end_ && end_ < buffer_.size()) {
    budget_.check();
    const std::size_t count = source_(buffer_.data() + end_, buffer_.size() - end_);
    end_ += count;
    at_end_ = count == 0;
  }
}

std::optional<std::string_view> LineReader::next() {
  while (begin_ < end_ || !at_end_) {
    std::string_view rest(buffer_.data() + begin_, end_ - begin_);
    const std::string_view line = take_line(rest);
    if (rest.size() >= 2 || at_end_) {  // else the line, or its line end, may go on
      unterminated_ = begin_ + line.size() == end_;
      begin_ = end_ - rest.size();
      ++number_;
      return line;
    }
    fill();
  }
  return std::nullopt;
}

}  // namespace hashlife
