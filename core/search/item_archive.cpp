#include "search/item_archive.hpp"

#include "formats/zip_archive.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kLargestCarried = std::size_t{1} << 20;

}  // namespace

bool may_be_pattern(const std::filesystem::path& name) {
  constexpr std::array<std::string_view, 5> kOfRules{".rule", ".table", ".tree", ".colors", ".icons"};
  return !name.filename().string().starts_with('.') &&
         std::ranges::count(kOfRules, name.extension().string()) == 0;
}

std::filesystem::path file_holding(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::path file = path;
  while (file.has_relative_path() && !exists(file, ignored)) file = file.parent_path();
  return is_regular_file(file, ignored) ? file : "";
}

bool is_archive(const std::filesystem::path& path, const Budget& budget) {
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) return false;
  ByteSource bytes = bytes_of_file(path, budget);
  return ZipArchive::starts(peek(bytes, 4));
}

// An item carries its text, so that the archive is not read again for each. One that is large or damaged, or
// may need the archive's rules, is read through its path.
ItemSource items_in_archive(const std::filesystem::path& path, Budget& budget) {
  const auto archive = std::make_shared<ZipArchive>(bytes_of_file(path, budget), budget);
  std::vector<std::string> names = archive->names();
  std::erase_if(names, [](const std::string& name) {
    const auto is_hidden = [](const std::filesystem::path& part) {
      return part != "." && part.string().starts_with('.');
    };
    return std::ranges::any_of(std::filesystem::path(name), is_hidden);
  });
  const bool has_rules = std::erase_if(names, std::not_fn(may_be_pattern)) > 0;
  return [=, at = std::size_t{0}]() mutable -> std::optional<BatchItem> {
    if (at == names.size()) return std::nullopt;
    const std::string& name = names[at++];
    BatchItem item{name, path.string() + "/" + name};
    try {
      if (!has_rules) item.text = whole_text(archive->open(archive->pattern_name(name)), kLargestCarried);
    } catch (const InputError&) {
      return item;
    }
    return item;
  };
}

}  // namespace hashlife
