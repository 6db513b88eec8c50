#include <zlib.h>

#include "base/text.hpp"
#include "formats/write_errors.hpp"
#include "hashlife/format.hpp"
#include "platform/file.hpp"

namespace hashlife {

bool names_a_file(const std::filesystem::path& output) { return !platform::is_stream(output); }

struct OutputFile::State {
  void check(bool is_good) const {
    if (!is_good) writing_to(path, [] { throw std::system_error(errno, std::generic_category()); });
  }

  std::filesystem::path path;
  std::optional<platform::Replacement> replacement;
  std::unique_ptr<gzFile_s, decltype(&gzclose)> stream{nullptr, gzclose};
};

OutputFile::OutputFile(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
  state_->path = path;
  const int descriptor = writing_to(path, [&] {
    if (path != "-" && !names_a_file(path)) return platform::File::stream(path).duplicate();
    return state_->replacement.emplace(path).file().duplicate();
  });
  // Level 3 packs nearly as well as the default in a third of the time; "T" writes without packing.
  state_->stream.reset(gzdopen(descriptor, lower_case(path.extension().string()) == ".gz" ? "wb3" : "wbT"));
  state_->check(state_->stream != nullptr);
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
  state_->check(gzfwrite(bytes.data(), 1, bytes.size(), state_->stream.get()) == bytes.size());
}

void OutputFile::commit() {
  state_->check(gzclose(state_->stream.release()) == Z_OK);
  if (state_->replacement) writing_to(state_->path, [&] { state_->replacement->commit(); });
}

void OutputFile::check(const std::filesystem::path& path) {
  if (path != "-" && !names_a_file(path)) return writing_to(path, [&] { platform::check_writable(path); });
  const OutputFile trial(path);
}

OutputLock::OutputLock(const std::filesystem::path& path) {
  OutputFile::check(path);
  if (!names_a_file(path)) return;
  held_ = writing_to(path, [&] { return std::make_shared<platform::FileLock>(path); });
  if (!held_->is_held())
    throw InputError("another run is writing " + path.string() +
                     ": wait for it to end, or name another file");
}

}  // namespace hashlife
