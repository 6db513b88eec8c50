#include <cerrno>
#include <fstream>

#include "base/text.hpp"
#include "hashlife/batch.hpp"
#include "hashlife/error.hpp"
#include "search/sha256.hpp"
#include "search/whole_text.hpp"

namespace hashlife {
namespace {

BatchItem item_of_line(const std::string& line, const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const std::filesystem::path& path : {folder / line, std::filesystem::path(line)}) {
    if (std::filesystem::exists(path, ignored)) return {line, path, ""};
  }
  const bool is_text =
      line.ends_with('!') || line.starts_with('[') || line.find_first_of("./") == std::string::npos;
  return is_text ? BatchItem{line, {}, line} : BatchItem{line, folder / line, ""};
}

std::vector<BatchItem> items_in_folder(const std::filesystem::path& folder) {
  std::vector<BatchItem> items;
  try {
    for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      std::error_code ignored;
      if (entry->path().filename().string().starts_with('.') || entry->path().extension() == ".rule") {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file(ignored) ||
                 !entry->exists(ignored)) {  // a broken link gets its error
        items.push_back({entry->path().lexically_relative(folder).string(), entry->path(), ""});
      }
    }
  } catch (const std::filesystem::filesystem_error& cause) {
    throw InputError("cannot list all of " + folder.string() + ": " + cause.code().message());
  }
  std::ranges::sort(items, {}, &BatchItem::name);
  return items;
}

std::string content_hash(const BatchItem& item) {
  constexpr std::size_t kDigits = 12;
  std::error_code ignored;
  std::string hash = short_hash(item.text, kDigits);
  if (!std::filesystem::is_regular_file(item.file, ignored)) return hash;
  std::ifstream in(item.file, std::ios::binary);
  for (std::array<char, 1 << 16> block; in.read(block.data(), block.size()).gcount() > 0;)
    hash = short_hash(hash.append(block.data(), in.gcount()), kDigits);
  return hash;
}

}  // namespace

std::vector<BatchItem> batch_items(std::istream& list, const std::filesystem::path& folder) {
  std::vector<BatchItem> items;
  const std::string lines = whole_text(list);
  for (const std::string_view line : words(lines, "\r\n")) {
    const std::string_view text = trimmed(line);
    if (items.empty() && (text.starts_with("x = ") || text.starts_with("x=") || text.starts_with("[M2]")))
      throw InputError("this is one pattern's file, not a list with a pattern or a file name on each line");
    if (!text.empty() && text[0] != '#') items.push_back(item_of_line(std::string(text), folder));
  }
  return items;
}

std::vector<BatchItem> batch_items(const std::filesystem::path& folder_or_list) {
  std::error_code ignored;
  if (std::filesystem::is_directory(folder_or_list, ignored)) return items_in_folder(folder_or_list);
  std::ifstream in(folder_or_list, std::ios::binary);
  if (!in)
    throw InputError("cannot open " + folder_or_list.string() + ": " +
                     std::generic_category().message(errno));
  return batch_items(in, folder_or_list.parent_path());
}

std::string batch_key(const BatchItem& item, const BatchJob& job) {
  const std::string settings = std::to_string(static_cast<int>(job.task)) + " " +
                               (job.generations ? job.generations->to_string() : "") + " " +
                               (job.read.rule ? job.read.rule->name() + job.read.rule->definition() : "") +
                               " " + (job.read.grid ? ":" + job.read.grid->name() : "");
  return "1-" + short_hash(settings, 8) + "-" + short_hash(item.name, 16) + "-" + content_hash(item);
}

}  // namespace hashlife
