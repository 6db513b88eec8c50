#include "hashlife/rule.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/families/families.hpp"
#include "rule/families/rule_file.hpp"
#include "rule/names.hpp"

namespace hashlife {
namespace {

// A family whose spellings start like those of another comes before it.
constexpr std::array kFamilies{parse_larger_than_life, parse_jvn,         parse_history,  parse_super,
                               parse_investigator,     parse_generations, parse_two_state};

Model parse_built_in(const std::string& name) {
  Model model;
  for (std::size_t i = 0; i < kFamilies.size() && !model; ++i) model = kFamilies[i](name);
  return model;
}

// The end of a message.
std::string suggestions(const std::string& name, const std::vector<std::filesystem::path>& folders) {
  std::vector<std::string> others = rule_file_names(folders);
  others.insert(others.end(),
                {"LifeHistory", "LifeSuper", "LifeInvestigator", "JvN29", "Nobili32", "Hutton32"});
  std::string text;
  for (const std::string& near : names_like(name, std::move(others)))
    text += (text.empty() ? "; did you mean " : " or ") + in_quotes(near);
  return text.empty() ? text : text + "?";
}

const Model& life_model() {
  static const Model life = parse_two_state("B3/S23");
  return life;
}

}  // namespace

Grid grid_for(const RuleModel& model, std::string_view text) {
  Grid grid = Grid::parse(text);
  // In Larger than Life a side of 0 is the shortest, where it is otherwise infinite.
  if (model.family == Rule::Family::kLargerThanLife && !grid.bounded() &&
      text.find('0') != std::string_view::npos)
    grid.shape = lower_case(text).find('t') != std::string::npos ? Grid::Shape::kTorus : Grid::Shape::kPlane;
  return model.fitted(std::move(grid));
}

Rule::Rule() : model_(life_model()) {}

Rule Rule::parse(std::string_view text, const std::vector<std::filesystem::path>& folders,
                 const Limits& limits) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  std::string name(text.substr(0, colon));
  std::erase_if(name, is_blank);

  std::string problem;
  Model model;
  try {
    model = parse_built_in(name);
  } catch (const InputError& cause) {
    problem = "bad rule " + in_quotes(name) + ": " + cause.what();
  }
  // No file's name has a blank, so "Star Wars" is the common name, whether or not there is a StarWars.rule.
  if (!model && words(text.substr(0, colon)).size() > 1) model = parse_built_in(rule_called(name));
  if (Budget budget(limits); !model) model = find_rule_file(name, folders, budget);
  if (!model) model = parse_built_in(rule_called(name));
  if (model) return Rule(model).on(grid_for(*model, text.substr(colon)));

  if (const std::string_view family = unsupported_family(name); !family.empty())
    throw InputError("the rule " + in_quotes(name) + " is not supported: " + std::string(family));
  if (!problem.empty()) throw InputError(problem);
  std::string places;
  for (const std::filesystem::path& folder : with_golly_folders(folders))
    places += (places.empty() ? "" : ", ") + folder.string();
  throw InputError("unknown rule " + in_quotes(name) + ": it is not written like B3/S23, and there is no " +
                   in_quotes(name + ".rule") + " in " + places + suggestions(name, folders));
}

Rule Rule::from_definition(std::string_view text, const Limits& limits) {
  Budget budget(limits);
  return Rule(parse_rule_file(text, budget));
}

Rule Rule::from_file(const std::filesystem::path& path, const Limits& limits) {
  Budget budget(limits);
  return Rule(load_rule_file(path, budget));
}

std::string Rule::name() const { return grid_.bounded() ? model_->name + ":" + grid_.name() : model_->name; }
Rule::Family Rule::family() const { return model_->family; }
unsigned Rule::states() const { return model_->states; }
unsigned Rule::range() const { return model_->range; }
bool Rule::is_wide() const { return model_->stepping == RuleModel::Stepping::kWide; }
bool Rule::is_triangular() const { return model_->is_triangular; }
bool Rule::is_hexagonal() const { return model_->is_hexagonal; }
const Rule::Table& Rule::table() const { return model_->table; }
unsigned Rule::neighbours() const { return model_->neighbours; }
bool Rule::has_marks() const { return model_->base != nullptr; }
Rule Rule::base() const { return has_marks() ? Rule(model_->base).on(grid_) : *this; }
std::string Rule::definition() const { return std::string(model_->definition()); }
std::vector<Colour> Rule::colours() const { return model_->colours(); }
bool Rule::is_alive(unsigned state) const { return model_->live[state % 256]; }
bool Rule::background(const BigInt& generation) const {
  return model_->background[generation.is_odd() ? 1 : 0];
}
bool Rule::strobes() const { return model_->background[0] != model_->background[1]; }

Rule Rule::on(Grid grid) const {
  Rule rule = *this;
  rule.grid_ = model_->fitted(std::move(grid));
  return rule;
}

unsigned Rule::next(const Block& block, const BigInt& generation) const {
  if (is_wide()) throw InputError("a 3x3 block does not decide a cell in the rule " + name());
  return model_->next({block, generation.is_odd()});
}

std::vector<Orientation> Rule::symmetries() const {
  std::vector<Orientation> found;
  std::ranges::copy_if(Orientation::all(), std::back_inserter(found), [&](Orientation orientation) {
    return model_->is_unchanged_by(Symmetry::of(orientation));
  });
  return found;
}

bool Rule::acts_like(const Rule& other) const {
  const RuleModel& a = *model_;
  const RuleModel& b = *other.model_;
  if (&a == &b) return true;
  if (a.stepping != b.stepping || a.states != b.states || a.table != b.table) return false;
  return a.stepping == RuleModel::Stepping::kBits || (a.family == b.family && a.acts_like(b));
}

}  // namespace hashlife
