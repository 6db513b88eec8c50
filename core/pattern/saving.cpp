#include <sstream>

#include "formats/formats.hpp"
#include "pattern/access.hpp"

namespace hashlife {
namespace {

std::vector<std::string> write_to(const Pattern& pattern, Store& store, const WriteOptions& options,
                                  const ByteSink& sink) {
  const Document document{root_of(pattern), pattern.rule(), pattern.generation(), pattern.comments()};
  const Access access(pattern.universe(), options.should_stop);
  return write_document(store, document, options, [&](std::string_view text) {
    store.budget().check();
    sink(text);
  });
}

// Only RLE and Macrocell hold many states. Any other format takes the live cells of a History, with a note.
template <class Write>
std::vector<std::string> as_format_allows(const Pattern& pattern, const WriteOptions& options,
                                          const Write& write) {
  const Format format = options.format.value_or(Format::kRle);
  if (!pattern.rule().many_states() || format == Format::kRle || format == Format::kMacrocell)
    return write(pattern);
  if (!pattern.rule().has_marks()) {
    throw InputError("the format " + std::string(format_name(format)) + " holds two states, and " +
                     pattern.rule().name() + " has more; write RLE (.rle) or Macrocell (.mc) instead");
  }
  std::vector<std::string> notes = write(pattern.live_cells());
  notes.emplace_back(
      "this format cannot hold marks, history or boundary cells; only the live cells are written");
  return notes;
}

}  // namespace

std::vector<std::string> Pattern::save(const std::filesystem::path& path, const WriteOptions& options) const {
  WriteOptions chosen = options;
  if (!chosen.format) chosen.format = format_of_path(path);
  if (!chosen.format)
    throw InputError("cannot tell a format from the name " + path.string() + ": end it in .rle or .mc");
  return as_format_allows(*this, chosen, [&](const Pattern& pattern) {
    return with_store(pattern, [&](Store& store) {
      OutputFile file(path);
      std::vector<std::string> notes =
          write_to(pattern, store, chosen, [&](std::string_view text) { file.write(text); });
      file.commit();
      return notes;
    });
  });
}

std::vector<std::string> Pattern::write(std::ostream& out, const WriteOptions& options) const {
  return as_format_allows(*this, options, [&](const Pattern& pattern) {
    // If memory runs out, a second try gives the same text, and leaves out what has been sent.
    std::uint64_t sent = 0;
    std::size_t limit = 0;
    return with_store(pattern, [&](Store& store) {
      // The text may depend on the limit, which falls if the system refuses memory.
      if (sent == 0) limit = store.budget().limit();
      if (limit != store.budget().limit())
        throw MemoryError("out of memory: the system refused more while the pattern was being written");
      std::uint64_t made = 0;
      return write_to(pattern, store, options, [&](std::string_view text) {
        made += text.size();
        if (made <= sent) return;
        text = text.substr(text.size() - (made - std::exchange(sent, made)));
        if (!out.write(text.data(), static_cast<std::streamsize>(text.size())).flush())
          throw WriteError("cannot write the pattern: the output stream failed");
      });
    });
  });
}

std::string Pattern::to_string(Format format) const {
  std::ostringstream text;
  write(text, {.format = format, .board = {}});
  return text.str();
}

}  // namespace hashlife
