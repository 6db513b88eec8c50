#include "hashlife/rule_space.hpp"

#include <set>

#include "base/text.hpp"
#include "e2e/program.hpp"
#include "hashlife/period.hpp"
#include "plain/plain.hpp"

namespace hashlife::test {
namespace {

constexpr const char* kTee = "3o$bo!";

RuleSpace rules_for(const std::string& rle, const RuleQuery& query, std::vector<Solution>* all = nullptr,
                    const SearchOptions& options = {{.threads = 1}}) {
  SolutionOutput output;
  if (all != nullptr) output.listener = [all](const Solution& solution) { all->push_back(solution); };
  return search_rules(Universe({.threads = 1}).parse(rle), query, options, output);
}

std::vector<Solution> solutions_for(const std::string& rle, const RuleQuery& query, unsigned threads = 1) {
  std::vector<Solution> all;
  rules_for(rle, query, &all, {{.threads = threads}});
  return all;
}

RuleRange range_from(const char* least, const char* most) {
  return RuleRange::between(Rule::parse(least), Rule::parse(most));
}

// The definition, on the plain stepper: dx, dy, the period and the least population.
using Return = std::array<BigInt, 4>;
std::optional<Return> plain_return(const Cells& start, const Rule& rule, const RuleQuery& query) {
  Cells cells = start;
  std::size_t fewest = cells.size();
  for (std::uint64_t time = 1; time <= query.most_period.value_or(RuleQuery::kUsualMostPeriod); ++time) {
    cells = plain_step(cells, rule, 0);
    if (cells.empty() || !query.population.holds(cells.size())) break;
    const auto [west, east] = std::ranges::minmax(cells, {}, &Point::x);
    if (east.x - west.x >= query.width || cells.back().y - cells[0].y >= query.height) break;
    fewest = std::min(fewest, cells.size());
    const Point move = cells[0] - start[0];
    if (std::ranges::equal(start, cells, [&](const Point& a, const Point& b) { return a + move == b; }))
      return Return{move.x, move.y, time, fewest};
  }
  return std::nullopt;
}

Return return_of(const Solution& own) { return {own.dx, own.dy, own.period, own.population}; }

std::vector<TransitionSet> rules_asked_for(const RuleQuery& query) {
  std::vector<TransitionSet> rules;
  if (!query.totalistic) {
    for (const Rule& rule : query.within) rules.push_back(transitions_of(rule));
    return rules;
  }
  rules.push_back(query.within.least());
  for (const std::string_view name : words("B1 B2 B3 B4 B5 B6 B7 B8 S0 S1 S2 S3 S4 S5 S6 S7 S8")) {
    const TransitionSet more = transitions_named(name) & query.within.most() & ~query.within.least();
    for (std::size_t i = more.any() ? rules.size() : 0; i-- > 0;) rules.push_back(rules[i] | more);
  }
  return rules;
}

// Each rule of the range must be in just the solution that the plain stepper says, or in none.
void check_every_rule(const std::string& rle, const RuleQuery& query) {
  const Cells start = Universe({.threads = 1}).parse(rle).cells();
  const std::vector<Solution> all = solutions_for(rle, query);
  BigInt uncovered;
  for (const Solution& solution : all) uncovered += solution.rules();
  CHECK(!all.empty());
  for (const TransitionSet& own : rules_asked_for(query)) {
    const Rule rule = rule_with(own);
    const auto found = std::ranges::find_if(
        all, [&](const Solution& it) { return (it.least & ~own).none() && (own & ~it.most).none(); });
    const auto claimed = found == all.end() ? std::nullopt : std::optional(return_of(*found));
    CHECK_MESSAGE((claimed == plain_return(start, rule, query)), rule.name());
    if (claimed) uncovered -= 1;
  }
  CHECK(uncovered == 0);
}

std::filesystem::path rule_space_table() {
  const char* const folder = std::getenv("HASHLIFE_RESEARCH");
  return folder != nullptr ? std::filesystem::path(folder) / "rulespace.tsv" : "";
}

doctest::skip needs_rule_space_table() {
  const bool runs = std::filesystem::exists(rule_space_table());
  if (!runs)
    std::fputs("*** SKIPPED: a test needs rulespace.tsv in the folder HASHLIFE_RESEARCH ***\n", stderr);
  return {!runs};
}

TEST_CASE("rules: the totals are those of EnumPattEvo") {
  const auto totals = [](const char* rle, const RuleQuery& query) {
    const RuleSpace space = rules_for(rle, query);
    CHECK(space.is_complete());
    return std::to_string(space.count()) + " " + std::to_string(space.ship_count()) + " " +
           std::to_string(space.speeds.size()) + " " + space.rules().to_string();
  };
  CHECK(totals("obo!", {5, 5}) == "527 0 30 178299376853224173790417649664");
  CHECK(totals(kTee, {5, 3}) == "10087 3832 203 50606839592164448078053507072");
  CHECK(totals(kGlider, {4, 4, 4}) == "2006 828 21 5207454885519042811128709120");
}

TEST_CASE("rules: so is each speed of each problem of a table" * needs_rule_space_table()) {
  const auto rows = read_table(rule_space_table());
  CHECK(!rows.empty());
  for (const std::vector<std::string>& row : rows) {
    const auto number = [&](std::size_t field) { return static_cast<unsigned>(std::stoul(row[field])); };
    std::set<std::string> found;
    for (const auto& [speed, total] : rules_for(row[0], {number(1), number(2), number(3)}).speeds) {
      const Solution& own = total.example;
      found.insert(std::to_string(own.dx) + "," + std::to_string(own.dy) + "," + std::to_string(own.period) +
                   ":" + std::to_string(total.solutions) + ":" + total.rules.to_string());
    }
    const std::vector<std::string_view> expected = words(row.back());
    CHECK_MESSAGE((found == std::set<std::string>(expected.begin(), expected.end())), row[0]);
  }
}

TEST_CASE("rules: the plain stepper agrees with samples, at both ends of their ranges") {
  const Universe universe({.threads = 1});
  const std::vector<std::pair<const char*, RuleQuery>> problems{
      {kTee, {5, 3}},
      {kGlider, {4, 4, 4}},
      {"2o$obo!", {.width = 9, .height = 8, .seed = "a", .rounds = 5}},
      {kTee, {.width = 25, .height = 9, .most_period = 300, .seed = "b", .rounds = 5}},
      {kTee,
       {.width = 7, .height = 62, .most_period = 300, .population = {0, 12}, .seed = "c", .rounds = 2}}};
  for (const auto& [rle, query] : problems) {
    const std::vector<Solution> all = solutions_for(rle, query);
    REQUIRE(all.size() > 20);
    const Pattern start = universe.parse(rle);
    for (std::size_t i = 0; i < all.size(); i += all.size() / 20) {
      const Solution& own = all[i];
      for (const Rule& rule : {rule_with(own.least), rule_with(own.most)}) {
        CHECK_MESSAGE((plain_return(start.cells(), rule, query) == return_of(own)), rule.name());
        CHECK((plain_return(universe.parse(own.rle).cells(), rule, query) == return_of(own)));
      }
      CHECK(universe.parse(own.rle).population() == own.population);
      CHECK((rule_range(start.with_rule(rule_with(own.most)), own.period) == own.range()));
    }
  }
}

TEST_CASE("rules: within a range, every rule is where the plain stepper puts it, on boards of each size") {
  const RuleRange within = range_from("B3ai/S1c", "B2c3aeijn/S1ce2c3ei");
  check_every_rule(kTee, {.width = 6, .height = 6, .most_period = 12, .within = within});
  check_every_rule(kTee, {.width = 4, .height = 3, .most_period = 4, .population = {4, 5}, .within = within});
  for (const unsigned side : {14, 22, 30, 62}) {
    // A second copy, in the far corner.
    std::string two = "3o$bo" + std::to_string(side - 7) + "$";
    for (const char* row : {"b3o$", "bbo!"}) two += std::to_string(side - 5) + row;
    check_every_rule(two, {.width = side, .height = side, .most_period = 12, .within = within});
  }
}

TEST_CASE("rules: totalistic ones alone") {
  const std::vector<Solution> all =
      solutions_for(kGlider, {.width = 4, .height = 4, .speeds = {"c/4d"}, .totalistic = true});
  const auto life = std::ranges::find(all, transitions_of(Rule()), &Solution::least);
  REQUIRE(life != all.end());
  // Eppstein's list of gliders gives these 256 rules.
  CHECK(rule_name(life->most) == "B3678/S0235678");
  CHECK(life->rules() == 256);
  check_every_rule("3o!", {.width = 9,
                           .height = 9,
                           .most_period = 30,
                           .within = range_from("B3/S", "B345/S01234"),
                           .totalistic = true});
}

TEST_CASE("rules: filters keep just what they name") {
  const std::vector<Solution> all = solutions_for(kTee, {5, 3, 6});
  const auto check = [&](const std::vector<std::string>& speeds, Between period, const auto& holds) {
    std::vector<Solution> expected;
    std::ranges::copy_if(all, std::back_inserter(expected), [&](const Solution& own) {
      return holds(std::abs(own.dx), std::abs(own.dy), static_cast<std::int64_t>(own.period));
    });
    const std::vector<Solution> found = solutions_for(kTee, {5, 3, 6, period, {}, speeds});
    CHECK(!expected.empty());
    CHECK(std::ranges::is_permutation(found, expected));
  };
  check({"C/2 orthogonal"}, {}, [](auto, auto dy, auto period) { return 2 * dy == period; });
  check({"(0, 2)c/6", "c"}, {}, [](auto, auto dy, auto period) { return 3 * dy == period || dy == period; });
  check({"ships"}, {3, 4}, [](auto, auto dy, auto period) { return dy > 0 && (period == 3 || period == 4); });
  check({"stationary"}, {5}, [](auto, auto dy, auto period) { return dy == 0 && period >= 5; });
  CHECK(rules_for(kGlider, {.width = 4, .height = 4, .period = {4, 4}, .speeds = {"c/4d"}}).count() ==
        1 + 23 + 59 + 80);
  CHECK(rules_for(kGlider, {.width = 4, .height = 4, .most_period = 4, .speeds = {"oblique"}}).count() == 0);
  for (const char* speed :
       {"", "c/0", "0c/2", "c/4x", "(2,1)c/6d", "(2,)c/5", "3c/2", "fast", "c/9999999999"})
    CHECK_MESSAGE(!refusal([&] { rules_for(kTee, {3, 3, 2, {}, {}, {speed}}); }).empty(), speed);
}

TEST_CASE("rules: threads, parts and stops change nothing") {
  const RuleQuery query{4, 4, 4};
  std::vector<Solution> all;
  const RuleSpace whole = rules_for(kGlider, query, &all);
  CHECK((solutions_for(kGlider, query, 2) == all));
  CHECK((RuleSpace::from_text(whole.to_text()) == whole));
  RuleSpace sum = rules_for(kGlider, query, nullptr, {.part = 2, .parts = 3});
  CHECK(!sum.is_complete());
  for (const std::uint64_t part : {0, 1})
    sum.merge(rules_for(kGlider, query, nullptr, {.part = part, .parts = 3}));
  CHECK(sum.to_text() == whole.to_text());
  CHECK(has(refusal([&] { sum.merge(whole); }), "overlap"));
  CHECK(has(refusal([&] { sum.merge(rules_for(kGlider, {4, 4, 2})); }), "period 1..2"));

  const Scratch folder;
  const Pattern glider = Universe({.threads = 1}).parse(kGlider);
  const SearchOptions options{{.threads = 1}, folder / "saved"};
  search_rules(glider, query, {}, {folder / "whole.csv"});
  {
    // The third unit comes back, but waits for the second, which never does.
    RuleSearch search(glider, query, options, {folder / "rows.csv"});
    const std::array lots{search.next(2), search.next(1), search.next(1)};
    for (const std::size_t lot : {2, 0}) search.add(search.work(present(lots.at(lot))));
    search.finish();
    CHECK(search.result().done.size() == 2);
    CHECK(search.count() > 0);
  }
  CHECK(has(refusal([&] { search_rules(glider, query, options, {folder / "other.csv"}); }), "does not hold"));
  CHECK(has(refusal([&] { search_rules(glider, {4, 4, 3}, options); }), "another search"));
  write_file(folder / "rows.csv", read_file(folder / "rows.csv") + "a line after the last save\nand half of");
  CHECK((search_rules(glider, query, options, {folder / "rows.csv"}) == whole));
  CHECK((read_file(folder / "rows.csv") == read_file(folder / "whole.csv")));
}

TEST_CASE("rules: a search that version 1 saved is resumed") {
  const Scratch folder;
  std::filesystem::copy(source_path("tests/stored/rules-1-part.txt"), folder / "saved");
  CHECK(RuleSpace::load(folder / "saved").count() < 10'087);
  CHECK((rules_for(kTee, {5, 3}, nullptr, {{.threads = 1}, folder / "saved"}) == rules_for(kTee, {5, 3})));
  std::filesystem::copy(source_path("tests/stored/rules-1-random.txt"), folder / "random");
  CHECK((RuleSpace::load(folder / "random") ==
         rules_for(kTee, {.width = 4, .height = 4, .most_period = 5, .seed = "a", .rounds = 1})));
}

TEST_CASE("rules: a random search finds true solutions, and none twice") {
  const auto names = [](const std::vector<Solution>& all) {
    std::multiset<std::string> texts;
    for (const Solution& own : all) texts.insert(own.least.to_string() + own.most.to_string() + own.rle);
    return texts;
  };
  const auto all = names(solutions_for(kTee, {5, 3}));
  const std::vector<Solution> some =
      solutions_for(kTee, {.width = 5, .height = 3, .seed = "a", .rounds = 40});
  CHECK(some.size() > 200);
  CHECK(std::ranges::includes(all, names(some)));
  CHECK((some == solutions_for(kTee, {.width = 5, .height = 3, .seed = "a", .rounds = 40}, 2)));
  CHECK(names(some) != names(solutions_for(kTee, {.width = 5, .height = 3, .seed = "b", .rounds = 40})));
  // So small a tree is covered.
  CHECK(names(solutions_for("obo!", {.width = 3, .height = 3, .seed = "a", .rounds = 20})) ==
        names(solutions_for("obo!", {3, 3})));
}

TEST_CASE("rules: the command writes 5S lines that are true") {
  const Workplace sh;
  const std::string lines = sh.output("hashlife rules xq4_153 --box 4x4 --max 4 --format 5s");
  const std::vector<std::string_view> ships = words(lines, "\n");
  REQUIRE(ships.size() == 828);
  const Universe universe({.threads = 1});
  for (const std::string_view ship : ships) {
    const std::vector<std::string_view> fields = words(ship, ", ");
    const Return claim{parse_count(fields.at(2)), parse_count(fields.at(3)), parse_count(fields.at(4)),
                       parse_count(fields.at(0))};
    const Cells cells = universe.parse(fields.at(5)).cells();
    CHECK((claim[0] >= claim[1] && claim[3] == cells.size()));
    CHECK_MESSAGE((plain_return(cells, Rule::parse(fields.at(1)), {4, 4, 4}) == claim), ship);
  }
}

TEST_CASE("rules: the command's statuses") {
  const Workplace sh;
  const std::string tee = "hashlife rules '3o$bo!' --threads 1 ";
  CHECK(sh.output("for k in 0 1; do " + tee +
                  "--box 5x3 --part $k/2 --checkpoint $k.rules >/dev/null; done; " +
                  "hashlife rules --merge 0.rules 1.rules --json") == sh.output(tee + "--box 5x3 --json"));
  CHECK(has(sh.output(tee + "--box 9x9 --seed a --time-limit 0.1"), "the search is random"));
  sh.fails(tee + "--box 9x9 --time-limit 0.1", 3, "unfinished");
  sh.fails(tee + "--box 3x3 --speed oblique", 1, "solutions   0");
  sh.fails(tee + "--box 2x3", 2, "does not fit");
  sh.fails(tee + "--box 63x3", 2, "from 1 to 62");
  sh.fails(tee + "--box 3", 2, "WIDTHxHEIGHT");
  sh.fails(tee + "--box 3x3 --rule B3/S23", 2, "--min-rule");
  sh.fails(tee + "--box 3x3 --min-rule B3/S23 --max-rule B2/S23", 2, "lacks");
  sh.fails(tee + "--box 3x3 --max-rule B03/S23", 2, "B0");
  sh.fails(tee + "--box 3x3 --min-rule B2/S34H", 2, "not an isotropic");
  sh.fails(tee + "--box 3x3 --min-rule B3a/S --max-rule B3-i/S --totalistic", 2, "no totalistic rule");
  sh.fails(tee + "--box 3x3 --period 20000..", 2, "above the limit");
  sh.fails(tee + "--box 3x3 --population 5..", 2, "own population");
  sh.fails(tee + "--box 3x3 --rounds 1", 2, "seed");
  sh.fails(tee + "--box 3x3 -o all.rle", 2, ".csv");
  sh.fails(tee + "--box 3x3 -o all.csv --checkpoint all.csv", 2, "cannot both");
  sh.fails("hashlife rules 'b!' --box 3x3", 2, "no live cells");
}

}  // namespace
}  // namespace hashlife::test
