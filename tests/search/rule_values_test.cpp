// Rules as sets of transitions, ranges of them, and what is said of a rule's objects.

#include <set>

#include "hashlife/object_names.hpp"
#include "hashlife/period.hpp"
#include "hashlife/rule_range.hpp"
#include "hashlife/rule_survey.hpp"
#include "hashlife/settle.hpp"
#include "hashlife/soup.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("a set of transitions is spelled as its rule is") {
  Random random(5);
  for (int i = 0; i < 300; ++i) {
    TransitionSet set;
    for (std::size_t bit = 0; bit < set.size(); ++bit) set[bit] = pick(random, 0, 9) <= i % 10;
    const Rule rule = rule_with(set);
    CHECK(rule.name() == rule_name(set));
    CHECK(transitions_of(rule) == set);
  }
  CHECK(transition_names(transitions_of(Rule::parse("B2-aeikn/S08"))) ==
        std::vector<std::string>{"B2c", "S0", "S8"});
  CHECK(transitions_of(Rule::parse("LifeHistory")) == (transitions_named("B3") | transitions_named("s2") |
                                                       transitions_named("S3-k") | transitions_named("S3k")));
  for (const char* name : {"", "3a", "B9", "B2z", "B3/S23", "B34", "B2H"})
    CHECK_MESSAGE(has(refusal([&] { transitions_named(name); }), "no transition"), name);
  for (const char* rule : {"B2/S34H", "345/2/4", "R2,C2,S2-3,B3"})
    CHECK(!transitions_if_isotropic(Rule::parse(rule)));
}

TEST_CASE("a rule range is a set of rules") {
  static_assert(std::ranges::input_range<RuleRange>);
  const auto between = [](const char* least, const char* most) {
    return RuleRange::between(Rule::parse(least), Rule::parse(most));
  };
  const auto names = [](const auto& rules) {
    std::multiset<std::string> all;
    for (const Rule& rule : rules) all.insert(rule.name());
    return all;
  };
  const RuleRange small = between("B3/S23", "B38/S023");
  CHECK(names(small) == std::multiset<std::string>{"B3/S23", "B38/S23", "B3/S023", "B38/S023"});
  CHECK(names(small.sample(4, "a")) == names(small));
  CHECK(has(refusal([&] { small.sample(5, "a"); }), "at most 4"));
  CHECK(has(refusal([&] { small.at(4); }), "0 to 3"));
  CHECK((present(small & between("B38/S", "B38/S0238")) == between("B38/S23", "B38/S023")));
  CHECK(!(small & between("B36/S", "B36/S23")));
  CHECK((RuleRange() == between("B/S", "B12345678/S012345678") &&
         RuleRange().size() == BigInt::power_of_two(101)));

  const Pattern glider = Universe({.threads = 1}).parse(kGlider);
  const RuleRange range = rule_range(glider, 4);
  CHECK((range.contains(Rule::parse("B36/S23")) && !range.contains(Rule::parse("B34/S23")) &&
         !range.contains(Rule::parse("B3/S2")) && !range.contains(Rule::parse("23/3/3"))));
  CHECK(range.at(range.size() - 1).name() == range.max_rule);
  CHECK(names(range.sample(9, "a")) == names(range.sample(9, "a")));
  CHECK(names(range.sample(9, "a")) != names(range.sample(9, "b")));
  for (const Rule& rule : range.sample(20, "a"))
    CHECK(plainly(glider.with_rule(rule), 4) == plainly(glider, 4));
}

TEST_CASE("an object has its name just where the plain stepper runs it as in Life") {
  const Universe universe({.threads = 1});
  int named = 0;
  for (const auto& [apgcode, period] :
       {std::pair("xs4_33", 1), {"xp2_7", 2}, {"xq4_153", 4}, {"xq4_6frc", 4}, {"xp15_4r4z4r4", 15}}) {
    const Pattern object = universe.parse(apgcode);
    for (const char* text :
         {"B36/S23", "B3/S2-i34q", "B3/S238", "B34/S34", "B3/S12", "B2n3/S23-q", "B35/S236"}) {
      const Rule rule = Rule::parse(text);
      bool is_same = true;
      for (int time = 1; time <= period; ++time)
        is_same = is_same && plainly(object.with_rule(rule), time) == plainly(object, time);
      CHECK_MESSAGE(name_in_rule(apgcode, rule) == (is_same ? common_name(apgcode) : ""), apgcode, " in ",
                    text);
      named += is_same ? 1 : 0;
    }
  }
  CHECK((named > 10 && named < 30));
  CHECK(name_in_rule("xs4_33", Rule::parse("23/3/3")) == "block");
  CHECK(name_in_rule("xp2_7", Rule::parse("23/3/3")).empty());
  CHECK(name_in_rule("xq4_153", Rule::parse("B0123478/S01234678")) == "glider");
  CHECK(name_in_rule("xs4_33", Rule::parse("B/S23H")).empty());
  const Pattern glider = universe.parse(kGlider).with_rule(Rule::parse("B36/S23"));
  CHECK(present(settle(glider)).census.at(0).name == "glider");
}

TEST_CASE("a census gives the published speeds") {
  const std::vector<CensusEntry> census = parse_census("xs4_33:9 xq4_153:3 xq4_6frc:2 xq7_3nw17862z6952:1");
  CHECK(speeds_in(census, Rule()) == Named<std::string>{{"xq4_153", "c/4 diagonal"},
                                                        {"xq4_6frc", "c/2 orthogonal"},
                                                        {"xq7_3nw17862z6952", "c/7 orthogonal"}});
  const Pattern photon = Universe({.threads = 1}).parse("x = 2, y = 2, rule = /2/3\n2A$2B!");
  CHECK(speeds_in(present(settle(photon)).census, photon.rule()).at(0).second == "c orthogonal");
}

TEST_CASE("a survey gives the known character of a rule") {
  const Universe universe({.threads = 1});
  const auto survey = [&](const char* rule, std::uint64_t soups) {
    return survey_rule(universe, Rule::parse(rule), {soups});
  };
  CHECK(survey("B4/S", 5).verdict() == "die");
  const RuleSurvey seeds = survey("B2/S", 40);
  CHECK((seeds.verdict() == "explode" && seeds.exploded == 40));
  CHECK(seeds.ships.at(0).speed == "c orthogonal");
  CHECK(has(seeds.sentence(), "40 random 16x16 soups"));

  const RuleSurvey life = survey("B3/S23", 50);
  const Census census = search_soups({"survey"}, {0, 50}, {{.threads = 1}});
  CHECK(life.verdict() == "settle");
  for (const auto& [objects, name] :
       {std::pair(&life.ships, "glider"), {&life.oscillators, "blinker"}, {&life.still_lifes, "block"}}) {
    const CommonObject& first = objects->at(0);
    CHECK(first.name == name);
    CHECK(first.count == census.objects.at(first.apgcode).count);
    CHECK(first.soup == census.search.id(census.objects.at(first.apgcode).numbers().at(0)));
  }
  CHECK(has(refusal([&] { survey("B03/S23", 5); }), "steady background"));
  CHECK_THROWS_AS(survey_rule(universe, Rule(), {}, {[] { return true; }}), Cancelled);
}

}  // namespace
}  // namespace hashlife::test
