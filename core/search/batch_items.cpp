#include "search/batch_items.hpp"

#include <cerrno>
#include <sstream>

#include "base/text.hpp"
#include "formats/bare_rle.hpp"
#include "formats/byte_source.hpp"
#include "hashlife/error.hpp"
#include "search/item_archive.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kLongestListLine = std::size_t{1} << 26;

bool has_header(std::string_view line) { return line.starts_with("x = ") || line.starts_with("x="); }

void check_starts_list(std::string_view line, std::string_view head) {
  const std::string not_a_list = ", not a list with a pattern or a file name on each line";
  if (head.starts_with("PK\x03\x04"))
    throw InputError("a zip archive must be given by its name, and not packed again");
  if (head.find('\0') != std::string_view::npos) throw InputError("this is binary data" + not_a_list);
  if ((has_header(line) && line.find('!') == std::string_view::npos) || line.starts_with("[M2]"))
    throw InputError("this is one pattern's file" + not_a_list);
}

// Takes only what the source has ready, so that a pipe is answered line by line.
ItemSource items_of_list(ByteSource raw, std::filesystem::path folder) {
  return [raw = std::move(raw), folder = std::move(folder), bytes = ByteSource(), held = std::string(),
          at = std::size_t{0}, is_first = true]() mutable -> std::optional<BatchItem> {
    if (!bytes) bytes = decoded(raw);
    for (bool ended = false; !ended || at < held.size();) {
      const std::size_t end = std::min(held.find_first_of("\r\n", at), held.size());
      if (end == held.size() && !ended) {
        held.erase(0, std::exchange(at, 0));
        if (held.size() > kLongestListLine)
          throw InputError("a line of the list is over " + size_text(kLongestListLine));
        std::string block(std::max<std::size_t>(held.size(), 1 << 14), '\0');
        const std::size_t count = bytes(block.data(), block.size());
        held.append(block, 0, count);
        ended = count == 0;
        continue;
      }
      const std::string_view line = trimmed(std::string_view(held).substr(at, end - at));
      at = std::min(end + 1, held.size());
      if (line.empty() || line[0] == '#') continue;
      if (std::exchange(is_first, false)) check_starts_list(line, std::string_view(held).substr(0, 256));
      return item_of_line(line, folder);
    }
    return std::nullopt;
  };
}

std::vector<BatchItem> items_in_folder(const std::filesystem::path& folder) {
  std::vector<BatchItem> items;
  try {
    for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      std::error_code ignored;
      if (!may_be_pattern(entry->path())) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file(ignored) ||
                 !entry->exists(ignored)) {  // a broken link gets its error
        items.push_back({entry->path().lexically_relative(folder).generic_string(), entry->path(), ""});
      }
    }
  } catch (const std::filesystem::filesystem_error& cause) {
    throw InputError("cannot list all of " + folder.string() + ": " + cause.code().message());
  }
  std::ranges::sort(items, {}, &BatchItem::name);
  return items;
}

}  // namespace

BatchItem item_of_line(std::string_view line, const std::filesystem::path& folder) {
  BatchItem item{std::string(line)};
  // Text is told by its looks first, which spares a list of a million patterns two million look-ups.
  const bool is_surely_text =
      line.ends_with('!') && (line.find('$') != std::string_view::npos || has_header(line));
  const auto is_file = [&](std::string_view name) {
    std::error_code ignored;
    for (const std::filesystem::path& path : {folder / name, std::filesystem::path(name)}) {
      if (item.file.empty() && std::filesystem::exists(path, ignored)) item.file = path;
    }
    return !item.file.empty();
  };
  if (!is_surely_text && is_file(line)) return item;
  if (const std::size_t tab = line.rfind('\t');
      tab != std::string_view::npos && !line.ends_with('!') && !line.ends_with(']')) {
    line = trimmed(line.substr(0, tab));
    if (is_file(line)) return item;
  }
  if (line.ends_with('!') || line.starts_with('[') || line.find_first_of("./") == std::string::npos) {
    item.text = line;
  } else {
    item.file = folder / line;
  }
  return item;
}

ItemSource stream_items(std::vector<BatchItem> items) {
  return [items = std::make_shared<std::vector<BatchItem>>(std::move(items)), at = std::size_t{0}]() mutable {
    return at < items->size() ? std::optional(std::move((*items)[at++])) : std::nullopt;
  };
}

ItemSource stream_items(const std::filesystem::path& folder_or_list, const std::filesystem::path& output,
                        const Limits& limits) {
  const auto own = std::make_shared<Budget>(limits);
  std::error_code ignored;
  if (names_a_file(output) && std::filesystem::equivalent(folder_or_list, output, ignored))
    throw InputError("the output would replace the input, " + output.string());
  ItemSource items = folder_or_list == "-" ? items_of_list(bytes_of_file(std::nullopt, *own), {})
                     : std::filesystem::is_directory(folder_or_list, ignored)
                         ? stream_items(items_in_folder(folder_or_list))
                     : is_archive(folder_or_list, *own)
                         ? items_in_archive(folder_or_list, *own)
                         : items_of_list(bytes_of_file(folder_or_list, *own), folder_or_list.parent_path());
  // A pair is destroyed from its end, so the budget outlives an archive.
  return [owner = std::pair(own, std::move(items)), output] {
    const auto& [budget, all] = owner;
    const std::function<bool()> no_more;
    const Budget::Stop on_this_thread(*budget, no_more);  // so that a wait for a pipe can be stopped
    budget->check();
    std::error_code unknown;
    std::optional<BatchItem> item = all();
    while (item && !item->file.empty() && std::filesystem::equivalent(item->file, output, unknown))
      item = all();
    return item;
  };
}

// An item's name is its whole line. If only the part before a tab gave the pattern, the rest is its rule.
std::string_view rule_of(const BatchItem& item) {
  const std::size_t tab = item.name.rfind('\t');
  if (tab == std::string::npos) return "";
  const std::string_view pattern = trimmed(std::string_view(item.name).substr(0, tab));
  const bool is_all = item.file.empty() ? item.text == pattern : item.file.string().ends_with(pattern);
  return is_all ? trimmed(std::string_view(item.name).substr(tab + 1)) : "";
}

std::filesystem::path folder_of(const BatchItem& item) {
  const std::filesystem::path file = item.file.empty() ? "" : file_holding(item.file);
  const std::filesystem::path& own = file.empty() ? item.file : file;
  return own.has_parent_path() ? own.parent_path() : ".";
}

Loaded read_item(const Universe& universe, const BatchItem& item, ReadOptions options) {
  if (const std::string_view rule = rule_of(item); !rule.empty() && !options.rule) {
    std::vector<std::filesystem::path> folders = options.rule_folders;
    folders.insert(folders.begin(), folder_of(item));
    options.rule = Rule::parse(rule, folders);
  }
  if (item.file.empty()) return universe.read_text(item.text, options);
  if (item.text.empty()) return universe.read_file(item.file, options);
  options.rule_folders.insert(options.rule_folders.begin(), folder_of(item));
  std::istringstream text(item.text);
  return universe.read_stream(text, item.file.string(), options);
}

std::optional<Spots> plain_cells(const BatchItem& item, const ReadOptions& options) {
  if (!item.file.empty() || options.grid || !rule_of(item).empty()) return std::nullopt;
  return cells_of_bare_rle(item.text, 100'000, 10'000);
}

}  // namespace hashlife
