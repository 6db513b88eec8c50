#pragma once

#include <map>
#include <string_view>

#include "base/budget.hpp"
#include "rule/decision_tree.hpp"

namespace hashlife {

/// What a `@TABLE` says. The first transition that matches, under any symmetry, gives the new state.
struct Transitions {
  /// The centre and then its neighbours, as the table lists them.
  template <class Value>
  using Inputs = std::array<Value, 9>;

  /// One line, with one value for each variable that it uses twice.
  struct Transition {
    Inputs<std::uint32_t> inputs;  ///< positions in `sets`
    std::uint8_t output;
  };

  unsigned states = 0;
  std::vector<std::uint8_t> places;  ///< where each input is in a `Rule::Block`
  std::vector<StateSet> sets;        ///< all different; the first `states` hold one state each
  std::vector<Transition> lines;
  bool any_order = false;                         ///< the symmetry `permute`
  std::vector<Inputs<std::uint8_t>> reorderings;  ///< any other symmetry, as the input that each one becomes

  /// Tries each transition in turn.
  unsigned next(const Rule::Block& block) const;
  /// True if moving each place of a block to its image is one of the symmetries.
  bool declares(const Rule::Block& images) const;
};

/// Takes a `@TABLE` a line at a time, without comments or blank lines. Errors give the cause alone.
class TableParser {
 public:
  explicit TableParser(Reservation& memory) : memory_(memory) {}

  void read(std::string_view line);
  Transitions finish();

 private:
  struct Variable {
    std::vector<std::uint8_t> values;
    std::uint32_t set;
  };

  void read_setting(std::string_view key, std::string_view value);
  void read_variable(std::string_view text);
  std::vector<std::string_view> fields_of(std::string_view line) const;
  void read_transition(std::string_view line);
  void begin_body();
  std::uint8_t state_of(std::string_view word) const;
  const Variable* variable(std::string_view name) const;

  Reservation& memory_;
  Transitions table_;
  std::string neighbourhood_;
  std::string symmetry_;
  std::map<std::string, Variable, std::less<>> variables_;
  std::map<std::string, std::uint32_t> set_numbers_;
};

/// The same rule, quick to look up. Throws `InputError`, soon, if that would take too much time or memory.
DecisionTree compile_table(const Transitions& table, Reservation& memory);

}  // namespace hashlife
