#include "hashlife/salvo.hpp"

#include <tuple>

#include "engineering/salvo_runner.hpp"
#include "hashlife/findings.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

std::optional<Point> move_in(const Finding& finding) {
  return finding.move ? std::optional(Point{finding.move->first, finding.move->second}) : std::nullopt;
}

// Of two that cost the same, the one that needs fewer odd ships is the easier to use.
auto cost_of_salvo(std::uint64_t ships, const std::string& text) {
  return std::tuple(ships, std::ranges::count(text, 'O'), text.size(), std::string_view(text));
}

}  // namespace

std::string Salvo::caption() const {
  constexpr std::size_t kLetters = 32;
  const std::string text = finding.name.substr(0, kLetters) + (finding.name.size() > kLetters ? " ..." : "");
  const std::string below = finding.caption(rule);
  const std::optional<Point> move = move_in(finding);
  return text + "\n" + below.substr(below.find('\n') + 1) +
         (move ? "\nmoves " + move->x.to_string() + "," + move->y.to_string() : "");
}

Salvo run_salvo(const Pattern& target, const ShipRecipe& recipe, const SalvoOptions& options) {
  const Spots ship = engineering::ship_or_glider(options.ship);
  const Access access(target, options.control);
  const Rule rule = collisions::steady_rule(target.rule());
  engineering::SalvoRunner runner(target.universe(), rule,
                                  collisions::listed_cells(as_two_state(target, "a salvo")), ship);
  if (!recipe.is_slow()) build_recipe(target, recipe, {.ship = options.ship});  // which refuses crowded ships
  return {runner.run(recipe, options.channel, options.most_lifespan), rule};
}

std::size_t Salvos::bytes() const {
  std::size_t sum = 0;
  for (const auto& [outcome, salvo] : kept) sum += outcome.capacity() + bytes_of(salvo);
  return sum;
}

std::vector<const Finding*> Salvos::results() const {
  std::vector<const Finding*> all = each(kept, GET(&it.second));
  std::ranges::stable_sort(all, {}, GET(std::pair(it->number, move_in(*it))));
  return all;
}

bool Salvos::would_keep(const std::string& outcome, std::uint64_t ships, const std::string& text) const {
  if (!keeps_all && !kept.empty() && ships > kept.begin()->second.number) return false;
  const auto old = kept.find(outcome);
  return old == kept.end() ||
         cost_of_salvo(ships, text) < cost_of_salvo(old->second.number, old->second.name);
}

void Salvos::keep(const std::string& outcome, Finding salvo) {
  if (!would_keep(outcome, salvo.number, salvo.name)) return;
  if (!keeps_all && !kept.empty() && salvo.number < kept.begin()->second.number) kept.clear();
  kept[outcome] = std::move(salvo);
}

void Salvos::merge(Salvos other) {
  if (rule != other.rule)
    throw InputError("their rules differ: " + rule.name() + " and " + other.rule.name());
  if (job != other.job || units != other.units)
    throw InputError("one is of '" + job + "', and the other of '" + other.job + "'");
  if (const Ranges both = done.shared_with(other.done); !both.empty())
    throw InputError("both hold unit " + with_commas(both.first()));
  done.add(other.done);
  for (auto& [outcome, salvo] : other.kept) keep(outcome, std::move(salvo));
}

DESCRIBE(Salvo, {"Salvo", "A recipe with its target, and what came of running it."},
         {{"lanes", GET(it.finding.name), "the recipe's text"},
          {"gliders", GET(it.finding.number), "how many ships it has"},
          {"/rle", GET(it.finding.rle), "the target and the ships, on one line, with no header"},
          {"/lifespan", GET(it.finding.lifespan), "None if it does not settle"},
          {"/census", GET(it.finding.census(it.rule))},
          {"/products", GET(it.finding.products(it.rule)), "the census in words"},
          {"move", GET(move_in(it.finding)), "of the target, if it is there at the end"},
          {"/rule", GET(it.rule)},
          {"/_caption", GET(it.caption())}})

DESCRIBE(Salvos, {"Salvos", "The cheapest slow salvo for each outcome.", Description::kProperties},
         {{"rule", GET(it.rule), "The rule that they ran in"},
          {"job", GET(it.job), "What was searched, in words", kDetail},
          {"complete", GET(it.is_complete()), "False for one part of a search, or one that was stopped",
           kDetail},
          {"found", GET(it.kept.size()), "How many results there are"},
          {"/results", GET(each(it.results(), [&](const Finding* salvo) { return Salvo{*salvo, it.rule}; })),
           "The cheapest first"}})

}  // namespace hashlife
