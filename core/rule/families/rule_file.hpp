#pragma once

#include "rule/model.hpp"
#include "rule/transitions.hpp"

namespace hashlife {

/// What one of Golly's `.rule` files defines.
struct RuleFile final : RuleModel {
  static constexpr std::size_t kMostBytes = std::size_t{64} << 20;

  /// Null if the rule has no file.
  static const RuleFile* of(const Rule& rule) { return dynamic_cast<const RuleFile*>(&RuleModel::of(rule)); }
  /// Fills in the model, once `tree` is known.
  void describe();

  unsigned next(const Surroundings& cells) const override;
  /// With many states, only the symmetries that a table declares are known.
  bool is_unchanged_by(Symmetry symmetry) const override;
  bool acts_like(const RuleModel& other) const override {
    return tree == dynamic_cast<const RuleFile&>(other).tree;
  }
  std::vector<Colour> colours() const override { return own_colours; }
  std::string_view definition() const override { return text; }
  const DecisionTree* decision_tree() const override { return states > 2 ? &tree : nullptr; }

  std::string text;
  bool is_in_golly = false;                ///< if not, a pattern's file should carry its text
  std::optional<Transitions> transitions;  ///< none if it is written as a tree
  DecisionTree tree;
  std::vector<Colour> own_colours;
  bool has_own_colours = false;
};

/// Errors name the line.
std::shared_ptr<RuleFile> parse_rule_file(std::string_view text, Budget& budget, int first_line = 1);
/// Errors name the file and the line.
Model load_rule_file(const std::filesystem::path& path, Budget& budget);

/// True for a `.rule` file that gives colours, icons or names to a rule that is defined elsewhere.
bool only_decorates(std::string_view text);
/// With the `@COLORS` of such a file, if the rule has a file of its own.
Rule in_colours_of(const Rule& rule, std::string_view text);

/// `folders`, and then those in which an installed Golly keeps its rules.
std::vector<std::filesystem::path> with_golly_folders(std::vector<std::filesystem::path> folders);
/// The rule in NAME.rule, NAME.table or NAME.tree, in one of those folders; null if there is none. `name` is
/// compared with what the folders list, and never made into a path.
Model find_rule_file(const std::string& name, const std::vector<std::filesystem::path>& folders,
                     Budget& budget);
std::vector<std::string> rule_file_names(const std::vector<std::filesystem::path>& folders);

/// Gives the text of the file with this name, if there is one.
using RuleTexts = std::function<std::optional<std::string>(const std::string& name)>;
Model find_rule_file(const std::string& name, const RuleTexts& texts, Budget& budget);

}  // namespace hashlife
