// A reader gives cells in the states that its file has, and the rule as the file spells it. What they mean is
// settled here, afterwards, because a rule's definition may follow the cells and an option may replace it.

#include "base/text.hpp"
#include "formats/macrocell.hpp"
#include "formats/reading.hpp"
#include "hashlife/error.hpp"
#include "rule/families/families.hpp"
#include "rule/families/rule_file.hpp"

namespace hashlife {
namespace {

// Cells are laid out by the grid, so the sides that a Larger than Life rule lengthens must be known at once.
Grid file_grid(const std::string& name, std::string_view text) {
  Model wide;
  try {
    if (!text.empty()) wide = parse_larger_than_life(name);
  } catch (const InputError&) {
    wide = nullptr;  // it is reported later, unless an option replaces it
  }
  return wide ? grid_for(*wide, text) : Grid::parse(text);
}

}  // namespace

void Reading::set_rule(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  rule_name_ = trimmed(text.substr(0, colon));
  rule_line_ = lines.number();
  parsed.rule = Rule().on(file_grid(*rule_name_, text.substr(colon)));
}

bool Reading::read_rule_comment(std::string_view line) {
  if (!line.starts_with(kRuleComment)) return false;
  line.remove_prefix(kRuleComment.size());
  const bool goes_on = line.starts_with("+ ");
  if (!goes_on && !line.empty() && line[0] != ' ') return false;
  if (commented_definition_.size() > RuleFile::kMostBytes)
    throw InputError("the rule in the comments is over " + size_text(RuleFile::kMostBytes));
  if (!goes_on && !commented_definition_.empty()) commented_definition_ += '\n';
  commented_definition_ += line.substr(std::min<std::size_t>(goes_on ? 2 : 1, line.size()));
  return true;
}

// From the comments of a Macrocell file or from the pattern's archive.
std::optional<Rule> Reading::carried_rule(const std::string& name) {
  if (!commented_definition_.empty()) {
    Rule rule = Rule::from_definition(commented_definition_, limits());
    if (rule.name() == name) return rule;
    note("the rule in the comments is not the pattern's rule, and is dropped");
  }
  const Model packed = packed_rules ? find_rule_file(name, packed_rules, store.budget()) : nullptr;
  return packed ? std::optional(RuleModel::rule_of(packed)) : std::nullopt;
}

Rule Reading::file_rule() {
  if (!rule_name_) {
    const Rule rule = options_.default_rule.value_or(Rule()).on({});
    if (options_.default_rule && !rule.acts_like({})) note("it names no rule, and is read as " + rule.name());
    return rule;
  }
  const std::string& name = *rule_name_;
  if (!definition.empty() && !only_decorates(definition)) {
    const std::vector<std::string_view> heading =
        words(std::string_view(definition).substr(0, definition.find('\n')));
    if (heading.size() > 1 && heading[1] == name) {
      try {
        // Blank lines above it make its errors name lines of this file.
        return Rule::from_definition(std::string(definition_line - 1, '\n') + definition, limits());
      } catch (const InputError&) {
        error_line = 0;
        throw;
      }
    }
    note("the @RULE after the cells is not the pattern's rule, and is dropped");
  }
  error_line = rule_line_;
  for (const Rule& known : options_.known_rules) {
    if (known.on({}).name() == name) return known;
  }
  if (const std::optional<Rule> carried = carried_rule(name)) return *carried;
  const Rule rule = Rule::parse(name, options_.rule_folders, limits());
  // All that the file can still hold of its rule is colours, or our own spelling.
  const std::string packed = packed_rules ? packed_rules(name + ".rule").value_or("") : "";
  if (!packed.empty() || only_decorates(definition)) return in_colours_of(rule, packed + "\n" + definition);
  const Rule spelt = spelling.empty() ? rule : Rule::parse(spelling);
  return spelt.acts_like(rule) ? spelt : rule;
}

void Reading::settle_rule() {
  Rule own;
  try {
    own = file_rule();
  } catch (const InputError&) {
    if (!options_.rule) throw;
  }
  const Rule rule = options_.rule.value_or(own);
  const bool leaves_super = own.family() == Rule::Family::kSuper && rule.family() != Rule::Family::kSuper;
  const bool keeps_live_cells = leaves_super || (own.has_marks() && !rule.many_states());
  const unsigned states = keeps_live_cells ? own.states() : rule.states();
  for (unsigned state = states; state < first_lines_.size(); ++state) {
    if (first_lines_[state] == 0) continue;
    if (parsed.format == Format::kMCell) {
      note("the cells have colours that the rule lacks; they are read as state 1");
      break;
    }
    error_line = first_lines_[state];
    throw InputError("cell state " + std::to_string(state) + " does not exist in a rule with " +
                     std::to_string(states) + " states");
  }
  if (keeps_live_cells) note_dropped_marks(rule);
  const StateMap map = state_map([&](unsigned state) {
    return state >= states ? 1 : keeps_live_cells ? state % 2 : state;
  });
  parsed.root = coding.recoded(store, parsed.root, Coding::of(rule), map);
  const bool has_given_grid = options_.rule && rule.grid().bounded();
  error_line = 0;
  const Grid grid = options_.grid.value_or(has_given_grid ? rule.grid() : parsed.rule.grid());
  parsed.rule = rule.on(grid);
  if (parsed.rule.grid() != grid) {
    throw InputError("the grid " + grid.name() +
                     " is too small for a rule of this range, whose least like it is " +
                     parsed.rule.grid().name());
  }
  coding = Coding::of(rule);
}

void Reading::note_dropped_marks(const Rule& rule) {
  note("the rule " + in_quotes(rule_name_.value_or("")) + " runs as " + rule.name() +
       " on its live cells, the odd states; marks and history are dropped");
  if (first_lines_[Rule::kBoundary] == 0) return;
  note("the boundary cells (state 6) are dropped too, so the pattern may evolve differently");
}

}  // namespace hashlife
