#include "search/saved_lines.hpp"

#include <zlib.h>

#include "base/digests.hpp"
#include "base/text.hpp"
#include "hashlife/format.hpp"

namespace hashlife {

void Checksum::add(std::string_view bytes) {
  if (has_sha_) all_ += bytes;
  crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string Checksum::text() const { return has_sha_ ? short_hash(all_, 16) : std::to_string(crc_); }

SavedWriter::SavedWriter(const SavedForm& form, OutputFile* file, const Lines& lines)
    : form_(form), file_(file), sum_(form) {
  line("hashlife " + std::string(form.kind) + " " + std::to_string(form.version));
  lines(*this);
  line("end", sum_.text());
}

void SavedWriter::end_line() {
  text_.back() = '\n';
  sum_.add(std::string_view(text_).substr(summed_));
  if (file_ != nullptr && text_.size() > 1 << 16) file_->write(std::exchange(text_, {}));
  summed_ = text_.size();
}

std::string SavedWriter::text_of(const SavedForm& form, const Lines& lines) {
  return SavedWriter(form, nullptr, lines).text_;
}

void SavedWriter::save(const std::filesystem::path& path, const SavedForm& form, const Lines& lines) {
  OutputFile file(path);
  file.write(SavedWriter(form, &file, lines).text_);
  file.commit();
}

SavedReader::SavedReader(const SavedForm& form, const ByteSource& bytes, Budget& budget)
    : form_(form), budget_(budget), lines_(decoded(bytes), budget), sum_(form) {
  const std::string kind(form.kind);
  const std::string mark = "hashlife " + kind + " ";
  const std::string first(next_line().value_or(""));
  if (!first.starts_with(mark)) throw InputError("it is not a saved " + kind + " file");
  for (version_ = form.version; first != mark + std::to_string(version_); --version_) {
    if (version_ > 1) continue;
    throw InputError("the " + kind + " file is of version " + in_quotes(first.substr(mark.size())) +
                     ", and this program reads up to version " + std::to_string(form.version));
  }
  sum_.add(first + "\n");
}

std::optional<std::string_view> SavedReader::next_line() {
  std::optional<std::string_view> line = lines_.next();
  while (line && trimmed(*line).empty()) line = lines_.next();
  return line;
}

bool SavedReader::next() {
  budget_.tick();
  line_ = next_line().value_or("end");
  fields_ = split(line_, form_.separator);
  if (fields_[0] == "end") {
    if (is("end", 2) && fields_[1] == sum_.text() && !next_line()) return false;
    throw InputError("the " + std::string(form_.kind) +
                     " file is cut short or damaged: its checksum does not match");
  }
  sum_.add(line_);
  sum_.add("\n");
  return true;
}

std::string SavedReader::value_of(std::string_view key) {
  if (!next() || fields_[0] != key || fields_.size() < 2) refuse();
  return std::string(line_.substr(key.size() + 1));
}

void SavedReader::refuse() const {
  throw InputError("the " + std::string(form_.kind) + " file is cut short or damaged at line " +
                   std::to_string(lines_.number()));
}

}  // namespace hashlife
