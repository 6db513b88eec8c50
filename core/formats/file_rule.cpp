// A reader gives cells in the states that its file has, and the rule as the file spells it. What they mean is
// settled here, afterwards, because a rule's definition may follow the cells and an option may replace it.

#include "base/text.hpp"
#include "formats/reading.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kSuperSuffix = "super";
constexpr unsigned kSuperStates = 26;

}  // namespace

void Reading::set_rule(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  rule_name_ = trimmed(text.substr(0, colon));
  rule_line_ = lines.number();
  parsed.rule = Rule().on(Grid::parse(text.substr(colon)));
}

Reading::FileRule Reading::file_rule() {
  if (!rule_name_) return {};
  const std::string& name = *rule_name_;
  if (!definition.empty()) {
    const std::vector<std::string_view> heading =
        words(std::string_view(definition).substr(0, definition.find('\n')));
    if (heading.size() > 1 && heading[1] == name) {
      try {
        // Blank lines above it make its errors name lines of this file.
        return {Rule::from_definition(std::string(definition_line - 1, '\n') + definition)};
      } catch (const InputError&) {
        error_line = 0;
        throw;
      }
    }
    note("the @RULE after the cells is not the pattern's rule, and is dropped");
  }
  error_line = rule_line_;
  for (const Rule& known : options_.known_rules) {
    if (known.on({}).name() == name) return {known};
  }
  try {
    return {Rule::parse(name, options_.rule_folders)};
  } catch (const InputError&) {
    if (name.size() <= kSuperSuffix.size() || !lower_case(name).ends_with(kSuperSuffix)) throw;
    return {Rule::parse(name.substr(0, name.size() - kSuperSuffix.size()) + "History").base(), true};
  }
}

void Reading::settle_rule() {
  FileRule own;
  try {
    own = file_rule();
  } catch (const InputError&) {
    if (!options_.rule) throw;
  }
  const Rule rule = options_.rule.value_or(own.rule);
  const bool keeps_live_cells = own.is_super || (own.rule.has_marks() && !rule.many_states());
  const unsigned states = own.is_super ? kSuperStates : keeps_live_cells ? own.rule.states() : rule.states();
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
  parsed.rule = rule.on(parsed.rule.grid());
  coding = Coding::of(rule);
}

void Reading::note_dropped_marks(const Rule& rule) {
  note("the rule " + in_quotes(rule_name_.value_or("")) + " runs as " + rule.name() +
       " on its live cells, the odd states; marks and history are dropped");
  if (first_lines_[Rule::kBoundary] == 0) return;
  error_line = first_lines_[Rule::kBoundary];
  if (!options_.rule) {
    throw InputError(
        "the pattern has boundary cells (state 6), which change how it evolves, and a Super rule runs only "
        "as "
        "its live cells");
  }
  note("the boundary cells (state 6) are dropped too, so the pattern may evolve differently");
}

}  // namespace hashlife
