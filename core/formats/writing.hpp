#pragma once

#include <charconv>

#include "formats/document.hpp"

namespace hashlife {

using ByteSink = std::function<void(std::string_view)>;

/// What every writer works with: the document, and a buffered sink for its text.
class Writing {
 public:
  Writing(const Store& from, const Document& what, const WriteOptions& how, ByteSink sink)
      : store(from), document(what), options(how), sink_(std::move(sink)) {}

  Writing& operator<<(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kBufferBytes) flush();
    return *this;
  }
  Writing& operator<<(const BigInt& number) {
    const auto small = number.to_int64();
    if (!small) return *this << number.to_string();
    std::array<char, 24> digits{};
    return *this << std::string_view(digits.data(),
                                     std::to_chars(digits.data(), digits.data() + digits.size(), *small).ptr);
  }
  void flush() {
    sink_(buffer_);
    buffer_.clear();
  }

  /// Writes each comment after `prefix(kind)`, in lines short enough for Golly.
  void write_comments(const std::function<std::string(char kind)>& prefix,
                      const std::vector<std::string>& comments);
  void write_comments(const std::function<std::string(char kind)>& prefix) {
    write_comments(prefix, document.comments);
  }
  /// Throws `InputError` if there are too many cells to write one by one.
  void check_population() const;
  /// The text of the rule, if the reader will not find it by its name.
  std::string_view definition_to_carry() const;
  /// Notes that the format has no place for `what`, if the document `has` it.
  void cannot_hold(bool has, const std::string& what);

  const Store& store;
  const Document& document;
  const WriteOptions& options;
  std::vector<std::string> notes;

 private:
  static constexpr std::size_t kBufferBytes = std::size_t{1} << 16;

  ByteSink sink_;
  std::string buffer_;
};

/// The prefix of comments in RLE and Macrocell.
inline std::string hash_prefix(char kind) { return {'#', kind, ' '}; }

/// Writes a pattern that has been checked to fit `area` as rows of text, from strings for the parts of a row.
struct RowText {
  std::string_view dead;
  std::string_view alive;
  std::string_view separator;
  std::string_view row_start;
  std::string_view row_end;
  std::string_view between_rows;
};
void write_rows(Writing& out, const Rect& area, const RowText& text);
/// Throws `InputError` if `area` is too large to write out in full.
void check_area(const Rect& area);

}  // namespace hashlife
