#pragma once

#include <cstddef>
#include <string_view>

#include "hashlife/rule.hpp"

namespace hashlife {

/// Pattern file formats. Life 1.05, MCell, pictures and apgcodes are read only.
enum class Format : std::uint8_t {
  kRle,
  kMacrocell,
  kCells,
  kLife106,
  kJson,
  kCsv,
  kTsv,
  kLife105,
  kMCell,
  kPicture,
  kApgcode,
};

/// `rle`, `macrocell`, `cells`, `life106`, `json`, `csv`, `tsv`, `life105`, `mcell`, `picture` or `apgcode`.
std::string_view format_name(Format format);
/// A writable format, by its name or its usual extension. Throws `InputError` for any other.
Format writable_format(std::string_view name);
/// The writable format that a file name asks for, looking past `.gz`.
std::optional<Format> format_of_path(const std::filesystem::path& path);
bool is_board(Format format);

struct ReadOptions {
  /// Replaces the file's rule, even one that cannot be run. The file's grid stays unless this has its own. A
  /// two-state rule takes the live cells of a History file.
  std::optional<Rule> rule;
  /// Replaces the grid. Cells stay where they are if they fit; otherwise they are centred, with a note.
  std::optional<Grid> grid;
  /// Where to look for a `.rule` file, after the pattern's own folder and before those of an installed Golly.
  std::vector<std::filesystem::path> rule_folders;
  /// Rules that a file may name, whether or not they have files.
  std::vector<Rule> known_rules;
  /// For a file that names none, in place of Life. Its grid is not used.
  std::optional<Rule> default_rule;
  /// Which pattern of a zip archive to read, unless the path goes on into the archive.
  std::string member;
};

/// The names of the patterns in a zip archive; none if the bytes are not one.
std::vector<std::string> patterns_in_archive(std::string_view bytes, const Limits& limits = {});

/// What a 0/1 board looked like, so that it can be written back alike.
struct BoardStyle {
  std::string separator = ",";  ///< between the values of a CSV row
  std::size_t empty_rows = 0;   ///< the rows of a board that has no columns, as in `[[],[]]`
};

struct WriteOptions {
  /// By default the format that the file's name asks for; RLE for a stream.
  std::optional<Format> format;
  BoardStyle board;
  /// Asked as the text is written; true ends the writing with `Cancelled`, and an old file stands.
  std::function<bool()> should_stop;
};

/// A file that appears whole or not at all. It is written beside its target, flushed to the disk and renamed
/// into place by `commit`; until then the old file stands. A name that ends in `.gz` is compressed.
/// Every failure is a `WriteError`.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void commit();

  /// Throws now what opening this path would throw later. Leaves nothing behind.
  static void check(const std::filesystem::path& path);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// False for `-`, an open descriptor such as `/dev/stdout`, a pipe or a device: those are written as they
/// are, and nothing can be resumed from them.
bool names_a_file(const std::filesystem::path& output);

namespace platform {
class FileLock;
}

/// Claims a file for one writer, on any machine that shares it, for as long as it or a copy lives.
class OutputLock {
 public:
  /// Throws `InputError` if another has it, and `WriteError` if it could not be written or locked.
  explicit OutputLock(const std::filesystem::path& path);

 private:
  std::shared_ptr<platform::FileLock> held_;
};

}  // namespace hashlife
