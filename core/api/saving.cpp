#include <sstream>

#include "api/internals.hpp"
#include "formats/formats.hpp"

namespace hashlife {
namespace {

std::vector<std::string> write_to(const Pattern& pattern, Store& store, const WriteOptions& options,
                                  ByteSink sink) {
  const Document document{Internals::root(pattern), pattern.rule(), pattern.generation(), pattern.comments()};
  return write_document(store, document, options, std::move(sink));
}

}  // namespace

std::vector<std::string> Pattern::save(const std::filesystem::path& path, const WriteOptions& options) const {
  WriteOptions chosen = options;
  if (!chosen.format) chosen.format = format_of_path(path);
  if (!chosen.format)
    throw InputError("cannot tell a format from the name " + path.string() + ": end it in .rle or .mc");
  return Internals::with_store(*this, [&](Store& store) {
    OutputFile file(path);
    std::vector<std::string> notes =
        write_to(*this, store, chosen, [&](std::string_view text) { file.write(text); });
    file.commit();
    return notes;
  });
}

std::vector<std::string> Pattern::write(std::ostream& out, const WriteOptions& options) const {
  Internals::Core& core = Internals::core(*this);
  const std::lock_guard lock(core.mutex);
  // What has gone to a stream cannot be taken back for a second try, so room is made beforehand.
  if (core.store.budget().room() < core.store.budget().used()) collect(core.store, 0);
  return write_to(*this, core.store, options, [&](std::string_view text) {
    if (!out.write(text.data(), static_cast<std::streamsize>(text.size())).flush()) {
      throw WriteError("cannot write the pattern: the output stream failed");
    }
  });
}

std::string Pattern::to_string(Format format) const {
  std::ostringstream text;
  write(text, {.format = format, .board = {}});
  return text.str();
}

}  // namespace hashlife
