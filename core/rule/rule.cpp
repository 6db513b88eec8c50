#include "hashlife/rule.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/families/families.hpp"
#include "rule/families/rule_file.hpp"

namespace hashlife {
namespace {

// A family whose spellings start like those of another comes before it.
constexpr std::array kFamilies{parse_history, parse_generations, parse_two_state};

const Model& life_model() {
  static const Model life = parse_two_state("B3/S23");
  return life;
}

}  // namespace

Rule::Rule() : model_(life_model()) {}

Rule Rule::parse(std::string_view text, const std::vector<std::filesystem::path>& folders) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  std::string name(text.substr(0, colon));
  std::erase_if(name, is_blank);

  std::string problem;
  Model model;
  try {
    for (std::size_t i = 0; i < kFamilies.size() && !model; ++i) model = kFamilies[i](name);
  } catch (const InputError& cause) {
    problem = "bad rule " + in_quotes(name) + ": " + cause.what();
  }
  if (!model) model = find_rule_file(name, folders);
  if (model) return Rule(model).on(Grid::parse(text.substr(colon)));

  if (const std::string_view family = unsupported_family(name); !family.empty())
    throw InputError("the rule " + in_quotes(name) + " is not supported: " + std::string(family));
  if (!problem.empty()) throw InputError(problem);
  std::string places;
  for (const std::filesystem::path& folder : with_golly_folders(folders))
    places += (places.empty() ? "" : ", ") + folder.string();
  throw InputError("unknown rule " + in_quotes(name) + ": it is not written like B3/S23, and there is no " +
                   in_quotes(name + ".rule") + " in " + places);
}

Rule Rule::from_definition(std::string_view text) { return Rule(parse_rule_file(text)); }
Rule Rule::from_file(const std::filesystem::path& path) { return Rule(load_rule_file(path)); }

std::string Rule::name() const { return grid_.bounded() ? model_->name + ":" + grid_.name() : model_->name; }
Rule::Family Rule::family() const { return model_->family; }
unsigned Rule::states() const { return model_->states; }
unsigned Rule::range() const { return model_->range; }
bool Rule::is_wide() const { return model_->stepping == RuleModel::Stepping::kWide; }
bool Rule::is_triangular() const { return model_->is_triangular; }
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
