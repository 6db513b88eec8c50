#include "rule/spelling.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Names in common use, and the rules that they stand for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kRuleNames{{
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conway'slife", "b3/s23"},
    {"highlife", "b36/s23"},
    {"seeds", "b2/s"},
    {"day&night", "b3678/s34678"},
    {"daynight", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"tlife", "b3/s2-i34q"},
}};

constexpr std::string_view kHistorySuffix = "history";
constexpr unsigned kHistoryStates = 7;

// The bits of a 3x3 block that make up an index into a MAP of this length, most significant first. Golly has
// one hexagonal order for two states and another for more.
std::vector<unsigned> map_index_bits(std::size_t length, bool many_states) {
  if (length == 86) return {8, 7, 6, 5, 4, 3, 2, 1, 0};
  if (length == 22 && many_states) return {8, 7, 5, 4, 3, 1, 0};
  if (length == 22) return {1, 0, 5, 4, 3, 8, 7};
  if (length == 6) return {7, 5, 4, 3, 1};
  throw InputError("MAP must be followed by 86, 22 or 6 base64 characters, not " + std::to_string(length));
}

NamedTable parse_map(std::string code, bool many_states) {
  if (code.ends_with("==")) code.resize(code.size() - 2);
  const std::vector<unsigned> index_bits = map_index_bits(code.size(), many_states);
  if (!made_of(code, kBase64)) throw InputError("MAP takes only the base64 characters A-Z a-z 0-9 + /");
  code.back() = kBase64[kBase64.find(code.back()) & 0b110000U];  // its last four bits are spare
  NamedTable rule{"MAP" + code, {}, 0};
  for (const unsigned bit : index_bits) rule.neighbours |= (1U << bit) & ~Rule::kCentre;
  for (unsigned block = 0; block < 512; ++block) {
    unsigned index = 0;
    for (const unsigned bit : index_bits) index = index * 2 + ((block >> bit) & 1U);
    rule.table[block] = ((kBase64.find(code[index / 6]) >> (5 - index % 6)) & 1U) != 0;
  }
  return rule;
}

// The name under which the table of a many-state rule is the same as a two-state rule.
std::string two_state_name(const NamedTable& rule) {
  if (!rule.name.starts_with("MAP") || rule.name.size() != 3 + 22) return rule.name;
  std::string name = "MAP";
  for (unsigned first = 0; first < 512; first += 6) {
    unsigned digit = 0;
    for (unsigned bit = first; bit < first + 6; ++bit)
      digit = 2 * digit + (bit < 512 && rule.table[bit] ? 1 : 0);
    name += kBase64[digit];
  }
  return name;
}

NamedTable parse_wolfram(std::string_view digits) {
  const BigInt number = BigInt::from_decimal(digits.substr(0, 20)).value_or(0);
  if (number > 254 || number.is_odd()) throw InputError("W takes an even number from 0 to 254");
  NamedTable rule{"W" + number.to_string(), {}};
  for (unsigned block = 0; block < 512; ++block) {
    rule.table[block] = (block & Rule::kCentre) != 0 || number.bit(block >> 6);
  }
  return rule;
}

bool looks_like_birth_survival(std::string_view lower) {
  if (lower.empty()) return false;
  const std::string_view rest = lower.substr(lower[0] == 'b' || lower[0] == 's' ? 1 : 0);
  return rest.empty() || is_digit(rest[0]) || rest[0] == '/' ||
         (rest[0] == 's' && made_of(rest, "s012345678"));
}

std::optional<NamedTable> parse_two_state(const std::string& text, bool many_states) {
  std::string lower = lower_case(text);
  for (const auto& [name, meaning] : kRuleNames) {
    if (lower == name) lower = meaning;
  }
  if (lower.starts_with("map")) return parse_map(text.substr(3), many_states);
  if (!many_states && lower.starts_with('w') && all_digits(lower.substr(1)))
    return parse_wolfram(lower.substr(1));
  if (looks_like_birth_survival(lower)) return parse_birth_survival(lower);
  return std::nullopt;
}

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

Spelling as_generations(NamedTable rule, std::string_view digits) {
  const BigInt number = BigInt::from_decimal(digits.substr(0, 20)).value_or(0);
  if (number < 2 || number > 256) throw InputError("a Generations rule has from 2 to 256 states");
  const auto states = static_cast<unsigned>(number.low_bits());
  if (states == 2) {
    rule.name = two_state_name(rule);
    return {std::move(rule), "", Rule::Family::kTwoState, 2};
  }
  if (rule.table[0]) throw InputError("a Generations rule cannot have B0");
  rule.name = generations_name(rule.name, states);
  return {std::move(rule), "", Rule::Family::kGenerations, states};
}

Spelling as_history(NamedTable rule) {
  if (rule.table[0] && !rule.table[511])
    throw InputError("with B0, a History rule must keep a cell alive when all its neighbours are");
  std::string base_name = two_state_name(rule);
  rule.name = (rule.name == "B3/S23" ? "Life" : rule.name) + "History";
  return {std::move(rule), std::move(base_name), Rule::Family::kHistory, kHistoryStates};
}

}  // namespace

std::optional<Spelling> parse_spelling(std::string text) {
  const bool is_history = text.size() > kHistorySuffix.size() && lower_case(text).ends_with(kHistorySuffix);
  if (is_history) text.resize(text.size() - kHistorySuffix.size());
  const std::string states = is_history ? "" : take_states(text);
  std::optional<NamedTable> rule = parse_two_state(text, is_history || !states.empty());
  if (!rule) return std::nullopt;
  if (is_history) return as_history(std::move(*rule));
  if (!states.empty()) return as_generations(std::move(*rule), states);
  return Spelling{std::move(*rule), "", Rule::Family::kTwoState, 2};
}

std::string_view unsupported_family(std::string_view text) {
  const std::string lower = lower_case(text);
  if (lower.ends_with("super"))
    return "Super rules run only as their live cells, when a pattern file names one";
  if (lower.ends_with("investigator")) return "there are no Investigator rules here";
  if (lower.size() > 1 && lower[0] == 'r' && is_digit(lower[1]) && lower.find(',') != std::string::npos)
    return "Larger than Life rules reach beyond the nearest neighbours";
  if (lower == "jvn29" || lower == "nobili32" || lower == "hutton32")
    return "the JvN family is not built in, and Golly has no rule file for it";
  return "";
}

}  // namespace hashlife
