#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <atomic>
#include <cerrno>
#include <system_error>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/format.hpp"

namespace hashlife {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int error) {
  throw WriteError("cannot write " + path.string() + ": " + std::generic_category().message(error));
}

// A device or a pipe cannot be replaced by renaming, and is written as it is.
bool is_special(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(fs::status(path, ignored));
}

// The file that a symbolic link leads to is replaced, not the link.
fs::path followed(fs::path path) {
  std::error_code ignored;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, ignored); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

}  // namespace

struct OutputFile::State {
  fs::path shown;  // as the user named it
  fs::path target;
  fs::path temporary;
  int descriptor = -1;
  gzFile stream = nullptr;

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (stream != nullptr) gzclose(stream);
    if (descriptor >= 0) close(descriptor);
    if (!temporary.empty()) unlink(temporary.c_str());
  }

  void open_temporary() {
    static std::atomic<unsigned> serial = 0;
    struct stat old{};
    const bool replaces = stat(target.c_str(), &old) == 0;
    if (target.filename().empty() || (replaces && S_ISDIR(old.st_mode))) fail(shown, EISDIR);
    if (replaces ? access(target.c_str(), W_OK) != 0 : errno != ENOENT) fail(shown, errno);
    while (descriptor < 0) {
      const fs::path name =
          target.parent_path() / ("." + target.filename().string().substr(0, 200) + "." +
                                  std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
      descriptor = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      if (descriptor >= 0) temporary = name;
      if (descriptor < 0 && errno != EEXIST) fail(shown, errno);
    }
    if (replaces) fchmod(descriptor, old.st_mode & 0777);
  }
};

OutputFile::OutputFile(const fs::path& path) : state_(std::make_unique<State>()) {
  state_->shown = path;
  if (is_special(path)) {
    state_->descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    state_->target = followed(path);
    state_->open_temporary();
  }
  if (state_->descriptor < 0) fail(path, errno);
  // Level 3 packs nearly as well as the default in a third of the time; "T" writes without packing.
  state_->stream =
      gzdopen(dup(state_->descriptor), lower_case(path.extension().string()) == ".gz" ? "wb3" : "wbT");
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
  if (fsync(file.descriptor) != 0 || rename(file.temporary.c_str(), file.target.c_str()) != 0)
    fail(file.shown, errno);
  file.temporary.clear();
  // The rename is durable once the folder is. Not every file system can flush one, and the file is whole
  // anyway.
  const int folder = open((file.target.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

void OutputFile::check(const fs::path& path) {
  if (!is_special(path)) {
    const OutputFile trial(path);
  } else if (access(path.c_str(), W_OK) != 0) {
    fail(path, errno);
  }
}

}  // namespace hashlife
