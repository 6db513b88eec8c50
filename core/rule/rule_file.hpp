#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rule/transitions.hpp"

namespace hashlife {

/// What one of Golly's `.rule` files defines.
struct RuleFile {
  static constexpr std::size_t kMostBytes = std::size_t{64} << 20;

  std::string name;
  std::string text;
  bool is_in_golly = false;          ///< if not, a pattern's file should carry its text
  std::optional<Transitions> table;  ///< none if it is written as a tree
  DecisionTree tree;
  std::vector<Colour> colours;

  /// Null if the rule has no file.
  static const RuleFile* of(const Rule& rule) { return rule.file_.get(); }

  unsigned next(const Rule::Block& block) const { return table ? table->next(block) : tree.next(block); }
  bool declares(const Rule::Block& images) const { return table && table->declares(images); }
};

/// Errors name the line.
std::shared_ptr<RuleFile> parse_rule_file(std::string_view text);
/// Errors name the file and the line.
std::shared_ptr<RuleFile> load_rule_file(const std::filesystem::path& path);

/// `folders`, and then those in which an installed Golly keeps its rules.
std::vector<std::filesystem::path> with_golly_folders(std::vector<std::filesystem::path> folders);
/// `name` is compared with what the folders list, and never made into a path.
std::optional<std::filesystem::path> find_rule_file(std::string_view name,
                                                    const std::vector<std::filesystem::path>& folders);

/// Black for state 0, and then white for two states or red to yellow for more.
std::vector<Colour> default_colours(unsigned states);

}  // namespace hashlife
