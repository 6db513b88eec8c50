#include "rule/transitions.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostTransitions = 2'000'000;
constexpr std::size_t kMostVariables = 100'000;

struct Neighbourhood {
  std::string_view name;
  std::string_view places;  // the centre, then clockwise
  std::string_view symmetries;
};

constexpr std::array<Neighbourhood, 4> kNeighbourhoods{{
    {"moore", "412587630", "none permute rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal"},
    {"vonneumann", "41573", "none permute rotate4 rotate4reflect reflect_horizontal"},
    {"hexagonal", "4158730", "none permute rotate2 rotate3 rotate6 rotate6reflect"},
    {"onedimensional", "435", "none permute reflect"},
}};

// Every symmetry but `permute` turns the ring of neighbours, and may mirror it about the first.
std::vector<Transitions::Inputs<std::uint8_t>> reorderings_of(std::string_view symmetry, std::size_t ring) {
  const std::size_t turns = symmetry.starts_with("rotate") ? symmetry[6] - '0'
                            : symmetry == "reflect"        ? 2
                                                           : 1;
  const bool mirrors = symmetry != "reflect" && symmetry.find("reflect") != std::string_view::npos;
  std::vector<Transitions::Inputs<std::uint8_t>> all;
  for (std::size_t way = 0; way < (mirrors ? 2 : 1) * turns; ++way) {
    Transitions::Inputs<std::uint8_t>& order = all.emplace_back();
    for (std::size_t i = 0; i < ring; ++i)
      order[1 + i] =
          static_cast<std::uint8_t>(1 + ((way < turns ? i : ring - i) + way * ring / turns) % ring);
  }
  return all;
}

// True if the neighbours from `first` on can each be given an input that accepts them and is not `taken`.
bool matches_in_any_order(const Transitions& table, const Transitions::Transition& line,
                          const Rule::Block& block, std::size_t first, unsigned taken) {
  if (first == table.places.size()) return true;
  std::uint32_t tried = ~0U;
  for (std::size_t input = 1; input < table.places.size(); ++input) {
    const std::uint32_t set = line.inputs[input];
    if ((taken >> input) % 2 == 1 || set == tried || !table.sets[set][block[table.places[first]]]) continue;
    if (matches_in_any_order(table, line, block, first + 1, taken | 1U << input)) return true;
    tried = set;
  }
  return false;
}

// A number may have marks after it, as in `2;` or `{1]`. More digits or letters would leave its meaning open.
std::string_view without_closing_marks(std::string_view word) {
  const std::string_view digits = word.substr(0, word.find_first_not_of("0123456789"));
  const std::string_view rest = word.substr(digits.size());
  return !digits.empty() && (made_of(rest, ";:.)]}") || rest.starts_with("//")) ? digits : word;
}

}  // namespace

unsigned Transitions::next(const Rule::Block& block) const {
  for (const Transition& line : lines) {
    if (!sets[line.inputs[0]][block[4]]) continue;
    const auto matches = [&](const Inputs<std::uint8_t>& order) {
      for (std::size_t i = 1; i < places.size(); ++i) {
        if (!sets[line.inputs[order[i]]][block[places[i]]]) return false;
      }
      return true;
    };
    if (any_order ? matches_in_any_order(*this, line, block, 1, 0)
                  : std::ranges::any_of(reorderings, matches))
      return line.output;
  }
  return block[4];
}

bool Transitions::declares(const Rule::Block& images) const {
  Inputs<std::uint8_t> order{};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto image = std::ranges::find(places, images[places[i]]);
    if (image == places.end()) return false;
    order[i] = static_cast<std::uint8_t>(image - places.begin());
  }
  return any_order || std::ranges::find(reorderings, order) != reorderings.end();
}

void TableParser::read(std::string_view line) {
  if (const std::size_t colon = line.find(':'); colon < line.find(',') && !is_digit(line[0]))
    return read_setting(lower_case(trimmed(line.substr(0, colon))), trimmed(line.substr(colon + 1)));
  begin_body();
  if (line.size() > 3 && starts_with_any_case(line, "var") && is_blank(line[3]))
    return read_variable(line.substr(4));
  read_transition(line);
}

Transitions TableParser::finish() {
  begin_body();
  return std::move(table_);
}

void TableParser::read_setting(std::string_view key, std::string_view value) {
  if (!table_.places.empty())
    throw InputError(in_quotes(key) + " must come before the variables and transitions");
  if (key == "n_states") {
    const BigInt states = BigInt::from_decimal(value.substr(0, 20)).value_or(0);
    if (states < 2 || states > 256)
      throw InputError("n_states must be from 2 to 256, not " + in_quotes(value));
    table_.states = static_cast<unsigned>(states.low_bits());
  } else if (key == "neighborhood" || key == "neighbourhood") {
    neighbourhood_ = lower_case(value);
    if (std::ranges::find(kNeighbourhoods, neighbourhood_, &Neighbourhood::name) == kNeighbourhoods.end()) {
      throw InputError("the neighborhood must be Moore, vonNeumann, hexagonal or oneDimensional, not " +
                       in_quotes(value));
    }
  } else if (key == "symmetries") {
    symmetry_ = lower_case(value);
  } else {
    throw InputError("unknown setting " + in_quotes(key));
  }
  const auto shape = std::ranges::find(kNeighbourhoods, neighbourhood_, &Neighbourhood::name);
  if (shape == kNeighbourhoods.end() || symmetry_.empty()) return;
  if (std::ranges::count(words(shape->symmetries), symmetry_) == 0) {
    throw InputError("this neighborhood has no symmetry " + in_quotes(symmetry_) + "; it has " +
                     std::string(shape->symmetries));
  }
}

void TableParser::begin_body() {
  if (!table_.places.empty()) return;
  if (table_.states == 0 || neighbourhood_.empty() || symmetry_.empty())
    throw InputError("a table must start with n_states, neighborhood and symmetries");
  for (const char place : std::ranges::find(kNeighbourhoods, neighbourhood_, &Neighbourhood::name)->places)
    table_.places.push_back(static_cast<std::uint8_t>(place - '0'));
  table_.any_order = symmetry_ == "permute";
  table_.reorderings = reorderings_of(symmetry_, table_.places.size() - 1);
  for (unsigned state = 0; state < table_.states; ++state)
    set_numbers_[table_.sets.emplace_back(StateSet().set(state)).to_string()] = state;
}

std::uint8_t TableParser::state_of(std::string_view word) const {
  word = without_closing_marks(word);
  if (!all_digits(word)) throw InputError(in_quotes(word) + " is neither a state nor a variable");
  const BigInt state = BigInt::from_decimal(word.substr(0, 20)).value_or(0);
  if (word.size() > 20 || state >= table_.states)
    throw InputError("there is no state " + in_quotes(word) + ", as n_states is " +
                     std::to_string(table_.states));
  return static_cast<std::uint8_t>(state.low_bits());
}

const TableParser::Variable* TableParser::variable(std::string_view name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : &found->second;
}

void TableParser::read_variable(std::string_view text) {
  const std::vector<std::string_view> fields = words(text, " \t={},");
  if (fields.size() < 2) throw InputError("a variable is declared like this: var a={0,1,2}");
  if (variables_.size() == kMostVariables)
    throw InputError("the table is too large: it has over " + with_commas(kMostVariables) + " variables");
  memory_.add(table_.states + 512);
  StateSet set;
  std::vector<std::uint8_t> values;
  for (std::size_t i = 1; i < fields.size(); ++i) {
    const Variable* const earlier = variable(fields[i]);
    for (const std::uint8_t state : earlier != nullptr ? earlier->values : std::vector{state_of(fields[i])}) {
      if (!set[state]) values.push_back(state);
      set[state] = true;
    }
  }
  const auto [entry, is_new] = set_numbers_.emplace(set.to_string(), table_.sets.size());
  if (is_new) table_.sets.push_back(set);
  variables_[std::string(fields[0])] = {std::move(values), entry->second};
}

// Words after the last field are a remark, as in Golly; but what could be one more field is more likely a
// mistake.
std::vector<std::string_view> TableParser::fields_of(std::string_view line) const {
  const std::size_t wanted = table_.places.size() + 1;
  std::vector<std::string_view> fields = words(line, " \t,");
  if (!fields.empty() && variable(fields[0]) == nullptr) fields[0] = without_closing_marks(fields[0]);
  if (!fields.empty() && fields[0].size() == wanted && (fields.size() == 1 || all_digits(fields[0])) &&
      variable(fields[0]) == nullptr) {
    const std::string_view packed = fields[0];
    fields.erase(fields.begin());
    for (std::size_t i = wanted; i-- > 0;) fields.insert(fields.begin(), packed.substr(i, 1));
  }
  const auto is_field = [&](std::string_view word) {
    return all_digits(without_closing_marks(word)) || variable(word) != nullptr;
  };
  if (fields.size() > wanted &&
      !std::all_of(fields.begin() + std::ssize(table_.places), fields.end(), is_field))
    fields.resize(wanted);
  if (std::ranges::any_of(fields,
                          [](std::string_view field) { return field.find('{') != std::string_view::npos; }))
    throw InputError("a set of states must be declared as a variable");
  if (fields.size() != wanted)
    throw InputError("a transition here has " + std::to_string(wanted) + " fields, not " +
                     std::to_string(fields.size()));
  return fields;
}

void TableParser::read_transition(std::string_view line) {
  const std::size_t inputs = table_.places.size();
  const std::vector<std::string_view> fields = fields_of(line);
  // A variable that is used twice takes each of its values in turn. Which comes first matters when a symmetry
  // lets two match: as in Golly, the variable whose name sorts first changes fastest.
  std::map<std::string_view, std::size_t> strides;
  for (const std::string_view field : fields) {
    if (variable(field) != nullptr && std::ranges::count(fields, field) > 1) strides[field] = 0;
  }
  const Variable* const output = variable(fields[inputs]);
  if (output != nullptr && output->values.size() > 1 && !strides.contains(fields[inputs]))
    throw InputError("the new state " + in_quotes(fields[inputs]) +
                     " is a variable that is not among the inputs");
  std::size_t combinations = 1;
  for (auto& [name, stride] : strides)
    stride = std::exchange(combinations, combinations * variable(name)->values.size());
  if (table_.lines.size() + combinations > kMostTransitions) {
    throw InputError("the table is too large: its variables make over " + with_commas(kMostTransitions) +
                     " transitions");
  }
  memory_.add(2 * combinations * sizeof(Transitions::Transition));
  const std::size_t first = table_.lines.size();
  table_.lines.resize(first + combinations);
  for (std::size_t field = 0; field <= inputs; ++field) {
    const Variable* const named = variable(fields[field]);
    const std::uint32_t fixed = named != nullptr ? named->set : state_of(fields[field]);
    const auto bound = strides.find(fields[field]);
    for (std::size_t i = 0; i < combinations; ++i) {
      const std::uint32_t set =
          bound == strides.end() ? fixed : named->values[i / bound->second % named->values.size()];
      if (field < inputs) table_.lines[first + i].inputs[field] = set;
      if (field == inputs) table_.lines[first + i].output = static_cast<std::uint8_t>(set);
    }
  }
}

}  // namespace hashlife
