#pragma once

#include <string_view>

#include "base/budget.hpp"
#include "formats/byte_source.hpp"

namespace hashlife {

/// Splits text at LF, CRLF and bare CR, holding only a line or so in memory.
class LineReader {
 public:
  /// The format is told from this much of the start.
  static constexpr std::size_t kHeadBytes = std::size_t{1} << 20;
  static constexpr std::size_t kLongestLine = std::size_t{1} << 30;

  LineReader(ByteSource source, Budget& budget);

  /// The start of the text. Valid until the first call of `next`.
  std::string_view head() const { return {buffer_.data(), end_}; }
  bool head_is_whole() const { return at_end_; }

  /// The next line, without its line end. Valid until the next call.
  std::optional<std::string_view> next();
  /// The number of the line that `next` last gave, from 1.
  std::size_t number() const { return number_; }
  /// True if that line ran into the end of the text, with no line end.
  bool unterminated() const { return unterminated_; }

 private:
  void fill();

  ByteSource source_;
  const Budget& budget_;
  Array<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t number_ = 0;
  bool at_end_ = false;
  bool unterminated_ = false;
};

}  // namespace hashlife
