#include "search/item_keys.hpp"

#include <fstream>
#include <set>

#include "base/digests.hpp"
#include "base/text.hpp"
#include "formats/zip_archive.hpp"
#include "hashlife/error.hpp"
#include "rule/families/rule_file.hpp"
#include "search/batch_items.hpp"
#include "search/item_archive.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kContentDigits = 12;

std::string with_file(std::string hash, const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  for (std::array<char, 1 << 16> block; in.read(block.data(), block.size()).gcount() > 0;)
    hash = short_hash(hash.append(block.data(), in.gcount()), kContentDigits);
  return hash;
}

// The start of its text, which is where every format names its rule.
std::string head_of(const BatchItem& item, const std::filesystem::path& file) {
  constexpr std::size_t kBlock = 1 << 12;
  constexpr std::size_t kLongestHead = std::size_t{1} << 24;
  Budget budget(SIZE_MAX);
  std::string head;
  try {
    ByteSource bytes = file.empty() ? bytes_of(item.text) : bytes_of_file(file, budget);
    std::optional<ZipArchive> archive;
    if (ZipArchive::starts(peek(bytes, 4))) {
      const std::string member =
          file.empty() || file == item.file ? "" : item.file.lexically_relative(file).string();
      archive.emplace(bytes, budget);
      bytes = archive->open(archive->pattern_name(member));
    }
    const ByteSource text = decoded(std::move(bytes));
    for (std::string block(kBlock, 0); head.size() < kLongestHead;) {
      const std::string_view read(block.data(), text(block.data(), block.size()));
      head += read;
      // A block with none of these is all cells.
      if (read.empty() || (read.size() == kBlock && read.find_first_of("#!=xyru") == std::string_view::npos))
        break;
    }
  } catch (const InputError&) {
    return head;  // its row will say what is wrong
  }
  return head;
}

// All that follows `rule` or `#R` on a line, up to a grid. A word that is no rule only costs a look-up.
std::set<std::string> rules_named(std::string_view text) {
  constexpr std::size_t kLongestName = 255;
  std::set<std::string> names;
  const std::string lower = lower_case(text);
  for (const std::string_view mark : {"rule", "#r"}) {
    for (std::size_t at = lower.find(mark); at != std::string::npos; at = lower.find(mark, at + 1)) {
      const std::size_t start = std::min(text.find_first_not_of(" \t=:", at + mark.size()), text.size());
      std::string name;
      // Blanks in a name do not count, but cells or a comment may follow one.
      for (const char c : text.substr(start, kLongestName)) {
        if (std::string_view("\r\n:,#[").find(c) != std::string_view::npos) break;
        is_blank(c) ? void(names.insert(name)) : name.push_back(c);
      }
      names.insert(name);
    }
  }
  return names;
}

// Golly has files for some such names, but they are not read. A file is given up rather than compiled.
bool is_built_in(const std::string& rule, const std::vector<std::filesystem::path>& folders) {
  try {
    return Rule::parse(rule, folders, {.should_stop = [] { return true; }}).family() !=
           Rule::Family::kRuleFile;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

// Empty if there are none. It takes all that might be meant, which at worst runs an item again needlessly.
const std::string& ItemKeys::rule_files(const std::filesystem::path& folder, const std::string& rule) {
  constexpr std::size_t kMostKnown = 4096;
  if (known_.size() > kMostKnown) known_.clear();
  const auto [known, is_new] = known_.try_emplace(folder / rule);
  if (!is_new) return known->second;
  std::vector<std::filesystem::path> folders = with_golly_folders(read_.rule_folders);
  folders.insert(folders.begin(), folder);
  for (const std::filesystem::path& place : folders) {
    for (const char* const ending : {".rule", ".table", ".tree"}) {
      std::error_code ignored;
      const std::filesystem::path file = place / (rule + ending);
      if (is_regular_file(file, ignored)) known->second = with_file(known->second + ending, file);
    }
  }
  if (!known->second.empty() && is_built_in(rule, folders)) known->second.clear();
  return known->second;
}

std::string ItemKeys::of(const BatchItem& item) {
  // An item of an archive may carry its text, and then the rest of the archive does not count.
  const std::filesystem::path file = item.file.empty() || !item.text.empty() ? "" : file_holding(item.file);
  std::string content = short_hash(item.text, kContentDigits);
  if (!file.empty()) content = with_file(content, file);
  if (!read_.rule) {
    const bool is_line = item.text == item.name;
    std::set<std::string> rules = rules_named(is_line ? item.text : head_of(item, file));
    if (const std::string_view own = rule_of(item); !own.empty())
      rules.merge(rules_named("rule " + std::string(own)));
    for (const std::string& rule : rules) {
      if (rule.empty() || rule.find('/') != std::string::npos) continue;
      const std::string& hash = rule_files(folder_of(item), rule);
      if (!hash.empty()) content = short_hash(content.append(hash), kContentDigits);
    }
  }
  return short_hash(item.name, 16) + "-" + content;
}

}  // namespace hashlife
