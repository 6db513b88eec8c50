#include "hashlife/isotropic.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/birth_survival.hpp"

namespace hashlife {
namespace {

std::string_view hensel_letters(std::size_t count) {
  constexpr std::array<std::string_view, 5> kLetters{" ", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
  return kLetters.at(std::min(count, 8 - count));
}

struct TransitionIndex {
  std::vector<std::string> names;
  std::array<std::uint8_t, 512> by_block{};

  TransitionIndex() {
    for (const char half : {'B', 'S'}) {
      for (std::size_t count = 0; count <= 8; ++count) {
        for (const char letter : hensel_letters(count))
          add(half + std::to_string(count) + std::string(letter == ' ' ? 0 : 1, letter));
      }
    }
  }

  void add(const std::string& name) {
    const Rule::Table blocks = parse_birth_survival(lower_case(name)).table;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      if (blocks[block]) by_block.at(block) = static_cast<std::uint8_t>(names.size());
    }
    names.push_back(name);
  }
};

const TransitionIndex& transition_index() {
  static const TransitionIndex index;
  return index;
}

std::optional<TransitionSet> transitions_in(const Rule::Table& table) {
  const TransitionIndex& index = transition_index();
  std::array<TransitionSet, 2> by_outcome;
  for (std::size_t block = 0; block < table.size(); ++block)
    by_outcome[table[block] ? 1 : 0].set(index.by_block[block]);
  return (by_outcome[0] & by_outcome[1]).none() ? std::optional(by_outcome[1]) : std::nullopt;
}

}  // namespace

const std::string& transition_name(std::size_t transition) { return transition_index().names.at(transition); }

std::vector<std::string> transition_names(const TransitionSet& transitions) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < kTransitionCount; ++i) {
    if (transitions[i]) names.push_back(transition_name(i));
  }
  return names;
}

TransitionSet transitions_named(std::string_view name) {
  const std::string text = lower_case(trimmed(name));
  if (text.size() < 2 || !made_of(text.substr(0, 1), "bs") || !is_digit(text[1]) ||
      !made_of(text.substr(2), "-aceijknqrtwyz"))
    throw InputError(in_quotes(name) + " is no transition; they are written like B3a, S2 or S4-k");
  try {
    return transitions_in(parse_birth_survival(text).table).value_or(TransitionSet());
  } catch (const InputError& cause) {
    throw InputError(in_quotes(name) + " is no transition: " + cause.what());
  }
}

std::size_t transition_at(std::size_t block) { return transition_index().by_block.at(block); }

std::optional<TransitionSet> transitions_if_isotropic(const Rule& rule) {
  const Rule base = rule.base();
  if (base.many_states() || base.is_wide() || base.is_triangular()) return std::nullopt;
  return transitions_in(base.table());
}

TransitionSet transitions_of(const Rule& rule) {
  if (const std::optional<TransitionSet> transitions = transitions_if_isotropic(rule)) return *transitions;
  throw InputError(rule.name() + " is not an isotropic two-state rule of range 1");
}

std::string rule_name(const TransitionSet& transitions) {
  std::string name;
  std::size_t next = 0;
  for (const std::string_view half : {"B", "/S"}) {
    name += half;
    for (std::size_t count = 0; count <= 8; ++count) {
      std::string listed;
      std::string missing = "-";
      for (const char letter : hensel_letters(count)) (transitions[next++] ? listed : missing) += letter;
      if (listed.empty()) continue;
      name += static_cast<char>('0' + count);
      if (missing.size() > 1) name += listed.size() <= missing.size() ? listed : missing;
    }
  }
  return name;
}

}  // namespace hashlife
