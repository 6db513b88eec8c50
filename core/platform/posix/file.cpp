#include "platform/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <system_error>
#include <tuple>

namespace hashlife::platform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int error = errno, const std::string& more = "") {
  if (more.empty()) throw std::system_error(error, std::generic_category());
  throw std::system_error(error, std::generic_category(), more);
}

File opened(int descriptor) { return descriptor >= 0 ? File(descriptor) : (fail(), File()); }

// `/dev/stdout` and its kind lead to a link in this folder, which stands for an open file.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  const std::string name = path.filename();
  if (name.empty() || name.size() > 9 || name.find_first_not_of("0123456789") != std::string::npos ||
      !fs::equivalent(path.parent_path(), "/dev/fd", ignored))
    return std::nullopt;
  return std::stoi(name);
}

// The file that a symbolic link leads to is replaced, not the link.
fs::path followed(fs::path path) {
  std::error_code ignored;
  for (int hops = 0; hops < 40 && !descriptor_named(path) && fs::is_symlink(path, ignored); ++hops)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

// Some files can be written to, yet no other can be renamed to their name.
void check_replaceable(const fs::path& target) {
  struct stat file{};
  struct stat folder{};
  if (stat(target.c_str(), &file) != 0 || stat((target.parent_path() / ".").c_str(), &folder) != 0) return;
  if ((folder.st_mode & S_ISVTX) != 0 && geteuid() != 0 && geteuid() != file.st_uid &&
      geteuid() != folder.st_uid)
    fail(EPERM, "it is another user's, in a folder where only its owner may replace it");
#if defined(STATX_ATTR_APPEND)
  constexpr std::uint64_t kMountRoot = 0x2000;  // STATX_ATTR_MOUNT_ROOT, which older headers lack
  struct statx more{};
  if (statx(AT_FDCWD, target.c_str(), 0, 0, &more) != 0) return;
  if ((more.stx_attributes & kMountRoot) != 0) fail(EBUSY, "it is mounted, so it cannot be replaced");
  if ((more.stx_attributes & STATX_ATTR_APPEND) != 0) fail(EPERM, "it may only be added to");
#endif
}

// Either lock belongs to the open file and not to the process. The first also reaches across a cluster.
bool try_lock(const File& file) {
#if defined(__linux__)
  struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  return fcntl(file.descriptor(), F_OFD_SETLK, &whole) == 0;
#else
  return flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0;
#endif
}

}  // namespace

File File::to_read(const fs::path& path) {
  return opened(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
}

File File::standard_input() { return opened(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)); }

File File::to_append(const fs::path& path, std::uint64_t size) {
  File file = opened(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (ftruncate(file.descriptor_, static_cast<off_t>(size)) != 0) fail();
  return file;
}

File File::stream(const fs::path& path) {
  const std::optional<int> own = path == "-" ? STDOUT_FILENO : descriptor_named(followed(path));
  return opened(own ? fcntl(*own, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_WRONLY | O_CLOEXEC));
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<std::size_t> File::read(char* buffer, std::size_t size) const {
  pollfd watched{descriptor_, POLLIN, 0};
  if (poll(&watched, 1, 20) <= 0) return std::nullopt;
  if (const ssize_t count = ::read(descriptor_, buffer, size); count >= 0) return count;
  if (errno != EAGAIN && errno != EINTR) fail();
  return std::nullopt;
}

std::string File::read_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  const ssize_t count = pread(descriptor_, bytes.data(), size, static_cast<off_t>(offset));
  if (count < 0) fail();
  bytes.resize(count);
  return bytes;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

int File::duplicate() const { return fcntl(descriptor_, F_DUPFD_CLOEXEC, 0); }

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return path == "-" || descriptor_named(followed(path)) || fs::is_other(path, ignored);
}

void check_writable(const fs::path& path) {
  if (access(path.c_str(), W_OK) != 0) fail();
}

Replacement::Replacement(const fs::path& path) : target_(followed(path)) {
  static std::atomic<unsigned> serial = 0;
  struct stat old{};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  if (target_.filename().empty() || (replaces && S_ISDIR(old.st_mode))) fail(EISDIR);
  if (replaces ? access(target_.c_str(), W_OK) != 0 : errno != ENOENT) fail();
  check_replaceable(target_);
  while (file_.descriptor() < 0) {
    temporary_ = hidden_beside(target_, std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
    file_ = File(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file_.descriptor() < 0 && errno != EEXIST) fail();
  }
  if (!replaces) return;
  // Only root may give a file away; anyone in the old file's group may keep that.
  const int own = file_.descriptor();
  if (fchown(own, old.st_uid, old.st_gid) != 0) std::ignore = fchown(own, -1, old.st_gid);
  fchmod(own, old.st_mode & 07777);
}

Replacement::~Replacement() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void Replacement::commit() {
  if (fsync(file_.descriptor()) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
  // The rename is durable once the folder is. Not every file system can flush one, and the file is whole
  // anyway.
  fsync(File(open((target_.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)).descriptor());
}

FileLock::FileLock(const fs::path& path) : path_(hidden_beside(followed(path), "lock")) {
  while (!is_held()) {
    File file = opened(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (!try_lock(file)) {
      const int error = errno;
      if (error == EAGAIN || error == EACCES) return;
      unlink(path_.c_str());
      fail(error, "its file system has no locks to keep two runs apart");
    }
    // The last holder may have removed the file in between.
    struct stat held{};
    struct stat named{};
    if (fstat(file.descriptor(), &held) == 0 && stat(path_.c_str(), &named) == 0 &&
        held.st_ino == named.st_ino)
      file_ = std::move(file);
  }
}

FileLock::~FileLock() {
  if (is_held()) unlink(path_.c_str());
}

}  // namespace hashlife::platform
