#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <atomic>
#include <cerrno>
#include <system_error>

#include "base/digests.hpp"
#include "base/text.hpp"
#include "formats/output_stream.hpp"
#include "hashlife/error.hpp"
#include "hashlife/format.hpp"

namespace hashlife {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int error) {
  throw WriteError("cannot write " + path.string() + ": " + system_cause(error));
}

// `/dev/stdout` and its kind lead to a link in this folder, which stands for an open file.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  const std::string name = path.filename();
  if (!all_digits(name) || name.size() > 9 || !fs::equivalent(path.parent_path(), "/proc/self/fd", ignored))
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

Descriptor folder_of(const fs::path& path) {
  return Descriptor(open((path.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

// Some files can be written to, yet no other can be renamed to their name.
void check_replaceable(const fs::path& target, const fs::path& shown) {
  struct statx file{};
  struct stat folder{};
  if (statx(AT_FDCWD, target.c_str(), 0, STATX_UID, &file) != 0 ||
      stat((target.parent_path() / ".").c_str(), &folder) != 0) {
    return;
  }
  const bool is_guarded = (folder.st_mode & S_ISVTX) != 0 && geteuid() != 0 && geteuid() != file.stx_uid &&
                          geteuid() != folder.st_uid;
  const char* const cause =
      is_guarded ? "it is another user's, in a folder where only its owner may replace it"
      : (file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0 ? "it is mounted, so it cannot be replaced"
      : (file.stx_attributes & STATX_ATTR_APPEND) != 0     ? "it may only be added to"
                                                           : nullptr;
  if (cause != nullptr)
    throw WriteError("cannot write " + shown.string() + ": " + cause + "; name another file");
}

}  // namespace

bool names_a_file(const fs::path& output) {
  std::error_code ignored;
  return output != "-" && !descriptor_named(followed(output)) && !fs::is_other(output, ignored);
}

Descriptor open_stream(const fs::path& path) {
  const std::optional<int> open_already = path == "-" ? STDOUT_FILENO : descriptor_named(followed(path));
  Descriptor stream(open_already ? fcntl(*open_already, F_DUPFD_CLOEXEC, 0)
                                 : open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!stream) fail(path, errno);
  return stream;
}

struct OutputFile::State {
  fs::path shown;  // as the user named it
  fs::path target;
  fs::path temporary;
  Descriptor descriptor;
  gzFile stream = nullptr;

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (stream != nullptr) gzclose(stream);
    if (!temporary.empty()) unlink(temporary.c_str());
  }

  void open_temporary() {
    static std::atomic<unsigned> serial = 0;
    struct stat old{};
    const bool replaces = stat(target.c_str(), &old) == 0;
    if (target.filename().empty() || (replaces && S_ISDIR(old.st_mode))) fail(shown, EISDIR);
    if (replaces ? access(target.c_str(), W_OK) != 0 : errno != ENOENT) fail(shown, errno);
    check_replaceable(target, shown);
    while (!descriptor) {
      const fs::path name =
          target.parent_path() / ("." + target.filename().string().substr(0, 200) + "." +
                                  std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
      descriptor = Descriptor(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
      if (descriptor) temporary = name;
      if (!descriptor && errno != EEXIST) fail(shown, errno);
    }
    if (!replaces) return;
    // Only root may give a file away; anyone in the old file's group may keep that.
    if (fchown(*descriptor, old.st_uid, old.st_gid) != 0) std::ignore = fchown(*descriptor, -1, old.st_gid);
    fchmod(*descriptor, old.st_mode & 07777);
  }
};

OutputFile::OutputFile(const fs::path& path) : state_(std::make_unique<State>()) {
  state_->shown = path;
  if (path == "-" || names_a_file(path)) {
    state_->target = followed(path);
    state_->open_temporary();
  } else {
    state_->descriptor = open_stream(path);
  }
  // Level 3 packs nearly as well as the default in a third of the time; "T" writes without packing.
  state_->stream =
      gzdopen(dup(*state_->descriptor), lower_case(path.extension().string()) == ".gz" ? "wb3" : "wbT");
  if (state_->stream == nullptr) fail(path, errno);
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
  if (gzfwrite(bytes.data(), 1, bytes.size(), state_->stream) != bytes.size()) fail(state_->shown, errno);
}

void OutputFile::commit() {
  State& file = *state_;
  if (gzclose(std::exchange(file.stream, nullptr)) != Z_OK) fail(file.shown, errno);
  if (file.temporary.empty()) return;
  if (fsync(*file.descriptor) != 0 || rename(file.temporary.c_str(), file.target.c_str()) != 0)
    fail(file.shown, errno);
  file.temporary.clear();
  // The rename is durable once the folder is. Not every file system can flush one, and the file is whole
  // anyway.
  if (const Descriptor folder = folder_of(file.target)) fsync(*folder);
}

void OutputFile::check(const fs::path& path) {
  if (path == "-" || names_a_file(path)) {
    const OutputFile trial(path);
  } else if (access(path.c_str(), W_OK) != 0) {
    fail(path, errno);
  }
}

// The file itself is replaced on each save, so the lock is on a byte of its folder, chosen by its name. That
// leaves nothing on the disk. A folder can only be locked for reading, so each writer locks and then looks
// for another.
OutputLock::OutputLock(const fs::path& path) {
  OutputFile::check(path);
  if (!names_a_file(path)) return;
  const fs::path target = followed(path);
  const auto folder = std::make_shared<Descriptor>(folder_of(target));
  const auto byte = static_cast<off_t>(std::stoull(short_hash(target.filename().string(), 15), nullptr, 16));
  struct flock lock{.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  if (fcntl(**folder, F_OFD_SETLK, &lock) != 0) return;  // this file system has no locks
  lock.l_type = F_WRLCK;
  if (fcntl(**folder, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK)
    throw InputError("another run is writing " + path.string() +
                     ": wait for it to end, or name another file");
  held_ = folder;
}

}  // namespace hashlife
