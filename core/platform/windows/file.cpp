#include "platform/file.hpp"

#include <fcntl.h>

#include <algorithm>
#include <atomic>

#include "platform/windows/system.hpp"

namespace hashlife::platform {
namespace {

namespace fs = std::filesystem;

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t kMostAtOnce = std::size_t{1} << 24;

// Not open if it fails, and `GetLastError` then says why.
File try_to_open(const fs::path& path, DWORD access, DWORD creation, DWORD sharing = kShareAll,
                 DWORD flags = 0) {
  const HANDLE handle = CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return File();
  return File(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT));
}

File opened(File file) {
  check_call(file.descriptor() >= 0);
  return file;
}

void refuse_folder(const fs::path& path) {
  std::error_code ignored;
  if (path.filename().empty() || fs::is_directory(path, ignored))
    throw std::system_error(std::make_error_code(std::errc::is_a_directory));
}

// Windows turns NUL, CON and their kind into names under `\\.\`, where pipes are too.
bool is_device(const fs::path& path) {
  std::wstring whole(MAX_PATH, L'\0');
  GetFullPathNameW(path.c_str(), MAX_PATH, whole.data(), nullptr);
  return whole.starts_with(LR"(\\.\)");
}

// The file that a link leads to is replaced, not the link.
fs::path followed(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return path;
  const File file = try_to_open(path, 0, OPEN_EXISTING);
  if (file.descriptor() < 0) return path;
  std::wstring target(1 << 15, L'\0');
  target.resize(GetFinalPathNameByHandleW(handle_of(file.descriptor()), target.data(), target.size(), 0));
  return target.empty() ? path : fs::path(target);
}

}  // namespace

File File::to_read(const fs::path& path) {
  refuse_folder(path);
  return opened(try_to_open(path, GENERIC_READ, OPEN_EXISTING));
}

File File::standard_input() { return opened(File(_dup(0))); }

File File::to_append(const fs::path& path, std::uint64_t size) {
  const File whole = opened(try_to_open(path, GENERIC_WRITE, OPEN_ALWAYS));
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
  check_call(SetFileInformationByHandle(handle_of(whole.descriptor_), FileEndOfFileInfo, &end, sizeof end));
  return opened(try_to_open(path, GENERIC_READ | FILE_APPEND_DATA, OPEN_EXISTING));
}

File File::stream(const fs::path& path) {
  return opened(path == "-" || path == "/dev/stdout" ? File(_dup(1))
                                                     : try_to_open(path, GENERIC_WRITE, OPEN_EXISTING));
}

File::~File() {
  if (descriptor_ >= 0) _close(descriptor_);
}

std::optional<std::size_t> File::read(char* buffer, std::size_t size) const {
  const HANDLE handle = handle_of(descriptor_);
  DWORD count = 0;
  if (GetFileType(handle) == FILE_TYPE_PIPE && PeekNamedPipe(handle, nullptr, 0, nullptr, &count, nullptr) &&
      count == 0) {
    Sleep(1);
    return std::nullopt;
  }
  if (ReadFile(handle, buffer, std::min(size, kMostAtOnce), &count, nullptr)) return count;
  check_call(GetLastError() == ERROR_BROKEN_PIPE);
  return 0;
}

std::string File::read_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD count = 0;
  check_call(ReadFile(handle_of(descriptor_), bytes.data(), size, &count, &place) ||
             GetLastError() == ERROR_HANDLE_EOF);
  bytes.resize(count);
  return bytes;
}

void File::write(std::string_view bytes) const {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count))
    check_call(WriteFile(handle_of(descriptor_), bytes.data(), std::min(bytes.size(), kMostAtOnce), &count,
                         nullptr));
}

int File::duplicate() const { return _dup(descriptor_); }

bool is_stream(const fs::path& path) { return path == "-" || path == "/dev/stdout" || is_device(path); }

// To open a pipe would be to use it.
void check_writable(const fs::path& path) {
  if (!is_stream(path)) opened(try_to_open(path, GENERIC_WRITE, OPEN_EXISTING));
}

Replacement::Replacement(const fs::path& path) : target_(followed(path)) {
  static std::atomic<unsigned> serial = 0;
  refuse_folder(target_);
  if (try_to_open(target_, GENERIC_WRITE, OPEN_EXISTING).descriptor() < 0)
    check_call(GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_SHARING_VIOLATION);
  while (file_.descriptor() < 0) {
    temporary_ = hidden_beside(
        target_, std::to_string(GetCurrentProcessId()) + "-" + std::to_string(serial++) + ".tmp");
    file_ = try_to_open(temporary_, GENERIC_WRITE, CREATE_NEW);
    check_call(file_.descriptor() >= 0 || GetLastError() == ERROR_FILE_EXISTS);
  }
}

Replacement::~Replacement() {
  if (!temporary_.empty()) DeleteFileW(temporary_.c_str());
}

// A file cannot be replaced while it is open, and virus scanners and indexers open every new one for a
// moment.
void Replacement::commit() {
  check_call(FlushFileBuffers(handle_of(file_.descriptor())));
  file_ = File();
  for (int tries = 100;
       !MoveFileExW(temporary_.c_str(), target_.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
       Sleep(20))
    check_call(--tries > 0 &&
               (GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION));
  temporary_.clear();
}

// The lock is to have the file open and not share it. Windows removes it, however the program ends.
FileLock::FileLock(const fs::path& path)
    : path_(hidden_beside(followed(path), "lock")),
      file_(try_to_open(path_, GENERIC_WRITE, OPEN_ALWAYS, 0,
                        FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE)) {
  check_call(is_held() || GetLastError() == ERROR_SHARING_VIOLATION);
}

FileLock::~FileLock() = default;

}  // namespace hashlife::platform
