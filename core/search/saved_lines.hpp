// A saved search is lines of fields. The first line gives its kind and version, and the last a checksum of
// all before it. Line ends and blank lines do not count, since editors and mail change them.
#pragma once

#include <charconv>
#include "formats/line_reader.hpp"
#include "hashlife/error.hpp"
#include "hashlife/format.hpp"

namespace hashlife {

struct SavedForm {
  std::string_view kind;  ///< `census` or `findings`
  unsigned version;       ///< the latest
  char separator;
  bool has_sha;  ///< or else a CRC-32, which needs no copy of the text
};

class Checksum {
 public:
  explicit Checksum(const SavedForm& form) : has_sha_(form.has_sha) {}

  void add(std::string_view bytes);
  std::string text() const;

 private:
  bool has_sha_;
  std::string all_;
  std::uint64_t crc_ = 0;
};

class SavedWriter {
 public:
  using Lines = std::function<void(SavedWriter&)>;

  static std::string text_of(const SavedForm& form, const Lines& lines);
  /// Replaces the file, atomically and durably.
  static void save(const std::filesystem::path& path, const SavedForm& form, const Lines& lines);

  /// Each is text or a number, or an optional one.
  template <class... Values>
  void line(const Values&... fields) {
    (put(fields), ...);
    end_line();
  }

 private:
  SavedWriter(const SavedForm& form, OutputFile* file, const Lines& lines);

  void put(std::string_view field) { text_.append(field).push_back(form_.separator); }
  void put(std::integral auto number) { put(std::to_string(number)); }
  template <class T>
  void put(const std::optional<T>& field) {
    field ? put(*field) : put("");
  }
  void end_line();

  const SavedForm& form_;
  OutputFile* file_;
  Checksum sum_;
  std::string text_;
  std::size_t summed_ = 0;
};

class SavedReader {
 public:
  /// Throws `InputError` for another kind of file, or a later version.
  SavedReader(const SavedForm& form, const ByteSource& bytes, Budget& budget);

  /// `read(reader)` on a file, which any error names.
  template <class Read>
  static auto load(const std::filesystem::path& path, const SavedForm& form, const Limits& limits,
                   const Read& read) {
    Budget budget(limits);
    const ByteSource bytes = bytes_of_file(path, budget);
    try {
      if (std::filesystem::is_directory(path)) throw InputError("it is a folder");
      SavedReader reader(form, bytes, budget);
      return read(reader);
    } catch (const InputError& cause) {
      throw InputError(path.string() + ": " + cause.what());
    }
  }

  unsigned version() const { return version_; }
  Budget& budget() const { return budget_; }
  /// Moves to the next line. False at the end, once the checksum is seen to match.
  bool next();
  bool is(std::string_view key, std::size_t size) const {
    return fields_[0] == key && fields_.size() == size;
  }
  const std::vector<std::string_view>& fields() const { return fields_; }
  /// All that follows the key of the next line.
  std::string value_of(std::string_view key);

  template <class Int = std::uint64_t>
  Int number(std::size_t field) const {
    const std::string_view text = field < fields_.size() ? fields_[field] : "";
    Int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) refuse();
    return value;
  }
  [[noreturn]] void refuse() const;

 private:
  std::optional<std::string_view> next_line();

  const SavedForm& form_;
  Budget& budget_;
  LineReader lines_;
  Checksum sum_;
  unsigned version_ = 0;
  std::string_view line_;
  std::vector<std::string_view> fields_;
};

}  // namespace hashlife
