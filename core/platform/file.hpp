// Open files, and what it takes to replace one safely. A failure is a `std::system_error`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace hashlife::platform {

class File {
 public:
  /// It does not wait for a pipe's writer.
  static File to_read(const std::filesystem::path& path);
  static File standard_input();
  /// To read anywhere, and to write at the end. It is made if need be, and cut to `size`.
  static File to_append(const std::filesystem::path& path, std::uint64_t size);
  /// To write to something for which `is_stream`.
  static File stream(const std::filesystem::path& path);

  explicit File(int descriptor = -1) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  /// 0 at the end. None if nothing comes within a moment.
  std::optional<std::size_t> read(char* buffer, std::size_t size) const;
  /// Shorter if the file is.
  std::string read_at(std::uint64_t offset, std::size_t size) const;
  void write(std::string_view bytes) const;
  int descriptor() const { return descriptor_; }
  /// Another descriptor, for a library that will close it.
  int duplicate() const;

 private:
  int descriptor_;
};

/// True for `-`, an open descriptor such as `/dev/stdout`, a pipe or a device.
bool is_stream(const std::filesystem::path& path);
void check_writable(const std::filesystem::path& path);

inline std::filesystem::path hidden_beside(const std::filesystem::path& target, const std::string& ending) {
  std::filesystem::path name = ".";
  name += target.filename().native().substr(0, 200);
  return target.parent_path() / (name += "." + ending);
}

/// A hidden file beside `path`, which takes its place at `commit` and is otherwise removed.
class Replacement {
 public:
  explicit Replacement(const std::filesystem::path& path);
  ~Replacement();
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  const File& file() const { return file_; }
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  File file_;
};

/// The right to write to `path`. That file is replaced on each save, so the lock is on a hidden one beside
/// it.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// False if another has it.
  bool is_held() const { return file_.descriptor() >= 0; }

 private:
  std::filesystem::path path_;
  File file_;
};

}  // namespace hashlife::platform
