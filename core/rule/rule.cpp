#include "hashlife/rule.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/rule_file.hpp"
#include "rule/spelling.hpp"

namespace hashlife {

struct Rule::Spelled : Spelling {};

namespace {

const Spelling& life_spelling() {
  static const Spelling life{parse_birth_survival("b3/s23"), "", Rule::Family::kTwoState, 2};
  return life;
}

// The cells of a block that `counts`, as an index into a table.
template <class Predicate>
unsigned index_of(const Rule::Block& block, const Predicate& counts) {
  unsigned index = 0;
  for (const unsigned state : block) index = 2 * index + (counts(state) ? 1 : 0);
  return index;
}

// For each place of a block, in reading order, the place that it is moved to.
Rule::Block block_images(Orientation orientation) {
  Rule::Block images{};
  for (int place = 0; place < 9; ++place) {
    const Point image = orientation({place % 3 - 1, place / 3 - 1});
    images[place] = static_cast<std::uint8_t>(4 + image.x.int64() + 3 * image.y.int64());
  }
  return images;
}

bool is_unchanged(const Rule::Table& table, const Rule::Block& images) {
  for (unsigned block = 0; block < 512; ++block) {
    unsigned image = 0;
    for (unsigned bit = 0; bit < 9; ++bit) image |= ((block >> bit) & 1U) << images[bit];
    if (table[image] != table[block]) return false;
  }
  return true;
}

}  // namespace

Rule::Rule() : Rule(Spelled{life_spelling()}) {}

Rule::Rule(const Spelled& spelled)
    : name_(spelled.rule.name),
      base_name_(spelled.base_name),
      family_(spelled.family),
      states_(spelled.states),
      neighbours_(spelled.rule.neighbours),
      table_(spelled.rule.table) {}

Rule::Rule(std::shared_ptr<const RuleFile> file)
    : name_(file->name), family_(Family::kRuleFile), states_(file->tree.states), file_(std::move(file)) {
  for (const unsigned place : file_->tree.places) neighbours_ |= (256U >> place) & ~kCentre;
  for (unsigned index = 0; states_ == 2 && index < 512; ++index) {
    Block block{};
    for (unsigned place = 0; place < 9; ++place) block[place] = (index >> (8 - place)) & 1U;
    table_[index] = file_->tree.next(block) == 1;
  }
}

Rule Rule::parse(std::string_view text, const std::vector<std::filesystem::path>& folders) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  std::string name(text.substr(0, colon));
  std::erase_if(name, is_blank);
  const auto on_grid = [&](const Rule& rule) { return rule.on(Grid::parse(text.substr(colon))); };

  std::string problem;
  std::optional<Spelling> spelling;
  try {
    spelling = parse_spelling(name);
  } catch (const InputError& cause) {
    problem = "bad rule " + in_quotes(name) + ": " + cause.what();
  }
  if (spelling) return on_grid(Rule(Spelled{*spelling}));

  const std::vector<std::filesystem::path> searched = with_golly_folders(folders);
  if (const auto path = find_rule_file(name, searched)) {
    const std::shared_ptr<RuleFile> file = load_rule_file(*path);
    // It has the file's name, whatever its @RULE line says, as in Golly.
    if (std::exchange(file->name, name) != name || !file->text.starts_with("@RULE " + name))
      file->text.insert(0, "@RULE " + name + "\n");
    file->is_in_golly = find_rule_file(name, with_golly_folders({})) == path;
    return on_grid(Rule(file));
  }
  if (const std::string_view family = unsupported_family(name); !family.empty())
    throw InputError("the rule " + in_quotes(name) + " is not supported: " + std::string(family));
  if (!problem.empty()) throw InputError(problem);
  std::string places;
  for (const std::filesystem::path& folder : searched)
    places += (places.empty() ? "" : ", ") + folder.string();
  throw InputError("unknown rule " + in_quotes(name) + ": it is not written like B3/S23, and there is no " +
                   in_quotes(name + ".rule") + " in " + places);
}

Rule Rule::from_definition(std::string_view text) { return Rule(parse_rule_file(text)); }

Rule Rule::from_file(const std::filesystem::path& path) { return Rule(load_rule_file(path)); }

Rule Rule::on(Grid grid) const {
  Rule rule = *this;
  rule.grid_ = std::move(grid);
  return rule;
}

Rule Rule::base() const {
  if (family_ != Family::kHistory) return *this;
  return Rule(Spelled{{{base_name_, table_, neighbours_}, "", Family::kTwoState, 2}}).on(grid_);
}

std::string Rule::definition() const { return file_ ? file_->text : ""; }

std::vector<Colour> Rule::colours() const {
  if (file_) return file_->colours;
  if (family_ != Family::kHistory) return default_colours(states_);
  return {{0, 0, 0},     {60, 230, 90},  {30, 45, 130},  {225, 250, 225},
          {220, 50, 50}, {245, 220, 60}, {110, 110, 110}};
}

unsigned Rule::next(const Block& block, const BigInt& generation) const {
  if (file_) return file_->next(block);
  const unsigned centre = block[4];
  const unsigned live = index_of(
      block, [&](unsigned state) { return family_ == Family::kHistory ? state % 2 == 1 : state == 1; });
  const bool lives = table_[live ^ (background(generation) ? 511 : 0)] != background(generation + 1);
  if (family_ != Family::kHistory) {
    if (centre <= 1 && lives) return 1;
    return centre == 0 ? 0 : (centre + 1) % states_;
  }
  constexpr std::array<unsigned, 7> kIfAlive{1, 1, 1, 3, 3, 5, 6};
  constexpr std::array<unsigned, 7> kIfDead{0, 2, 2, 4, 4, 4, 6};
  const unsigned boundaries =
      index_of(block, [](unsigned state) { return state == kBoundary; }) & neighbours_;
  const bool killed = centre % 2 == 1 && boundaries != 0;
  return lives && !killed ? kIfAlive.at(centre) : kIfDead.at(centre);
}

std::vector<Orientation> Rule::symmetries() const {
  Table neighbourhood;
  neighbourhood[family_ == Family::kHistory ? neighbours_ : 0] = true;
  std::vector<Orientation> found;
  for (const Orientation orientation : Orientation::all()) {
    const Block images = block_images(orientation);
    if (file_ && states_ > 2 ? orientation == Orientation{} || file_->declares(images)
                             : is_unchanged(table_, images) && is_unchanged(neighbourhood, images)) {
      found.push_back(orientation);
    }
  }
  return found;
}

bool Rule::acts_like(const Rule& other) const {
  if (states_ != other.states_ || table_ != other.table_) return false;
  if (states_ == 2) return true;
  if (family_ != other.family_) return false;
  if (family_ == Family::kHistory) return neighbours_ == other.neighbours_;
  return file_ == other.file_ || file_->tree == other.file_->tree;
}

}  // namespace hashlife
