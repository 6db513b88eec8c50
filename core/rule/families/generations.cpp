// Generations: a two-state rule in which a cell that would die first passes through the states from 2 up.
// They do not count as neighbours, and nothing is born there meanwhile.

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/families/families.hpp"

namespace hashlife {
namespace {

// Takes the number of states out of a Generations rule, leaving a two-state one; empty if there is none.
std::string take_states(std::string& text) {
  const std::string lower = lower_case(text);
  if (lower.size() > 1 && lower[0] == 'g' && is_digit(lower[1])) {
    const std::size_t end = std::min(lower.find_first_not_of("0123456789", 1), lower.size());
    text.erase(0, lower[end] == '/' ? end + 1 : end);
    return lower.substr(1, end - 1);
  }
  const bool is_map = lower.starts_with("map");
  const std::size_t end = lower.size() - (!is_map && (lower.ends_with('h') || lower.ends_with('v')) ? 1 : 0);
  const std::size_t digits = lower.substr(0, end).find_last_not_of("0123456789") + 1;
  if (digits == 0 || digits == end) return "";
  std::string_view rest = std::string_view(lower).substr(0, digits);
  if (!is_map && (rest.ends_with("/c") || rest.ends_with('g'))) rest.remove_suffix(1);
  if (rest.ends_with('/')) {
    rest.remove_suffix(1);
  } else if (lower[digits - 1] != 'g' || is_map) {
    return "";
  }
  const auto has = [&](char c) { return rest.find(c) != std::string_view::npos; };
  const bool is_whole_map = lower.size() == 3 + 86 || lower.size() == 3 + 22 || lower.size() == 3 + 6;
  if (is_map ? is_whole_map : !has('/') && !(has('b') && has('s'))) return "";
  text.erase(rest.size(), end - rest.size());
  return lower.substr(digits, end - digits);
}

// Golly writes survival first, with no letters, and the neighbourhood last.
std::string generations_name(std::string name, unsigned states) {
  if (name.starts_with("MAP")) return name + "/" + std::to_string(states);
  std::string suffix;
  if (name.ends_with('H') || name.ends_with('V')) {
    suffix = name.back();
    name.pop_back();
  }
  const std::size_t slash = name.find('/');
  return name.substr(slash + 2) + "/" + name.substr(1, slash - 1) + "/" + std::to_string(states) + suffix;
}

struct Generations final : RuleModel {
  Generations(const NamedTable& rule, unsigned count) {
    family = Rule::Family::kGenerations;
    stepping = Stepping::kDecay;
    name = generations_name(rule.name, count);
    states = count;
    neighbours = rule.neighbours;
    set_table(rule.table);
  }

  unsigned next(const Surroundings& cells) const override {
    if (cells.centre() <= 1 && table[cells.index([](unsigned state) { return state == 1; })]) return 1;
    return cells.centre() == 0 ? 0 : (cells.centre() + 1) % states;
  }
};

}  // namespace

Model parse_generations(const std::string& text) {
  std::string rest = text;
  const std::string digits = take_states(rest);
  const std::optional<NamedTable> rule = digits.empty() ? std::nullopt : parse_table(rest, true);
  if (!rule) return nullptr;
  const BigInt states = BigInt::from_decimal(digits.substr(0, 20)).value_or(0);
  if (states < 2 || states > 256) throw InputError("a Generations rule has from 2 to 256 states");
  if (states == 2) return two_state_base(*rule);
  if (rule->table[0]) throw InputError("a Generations rule cannot have B0");
  return std::make_shared<Generations>(*rule, states.low_bits());
}

}  // namespace hashlife
