// `rules` looks for the rules that suit a pattern, and `survey` at the patterns that a rule makes.

#include "hashlife/rule_space.hpp"

#include "cli/searching.hpp"
#include "hashlife/rule_survey.hpp"

namespace hashlife::cli {
namespace {

// It depends on the result alone, so that equal ones print alike.
Report rule_space_report(const RuleSpace& space) {
  const std::string unfinished = "NO: unfinished, with " + with_commas(space.done.size()) +
                                 (space.units ? " of " + with_commas(*space.units) : "") +
                                 " units of work done";
  Report report(space, {{"complete", space.is_random       ? "NO: the search is random"
                                     : space.is_complete() ? ""
                                                           : unfinished}});
  Rows rows{{"speed", "dx", "dy", "period", "solutions", "cells", "for example in"}};
  for (const auto& [speed, total] : space.speeds) {
    const Solution& own = total.example;
    const std::string stationary = own.period == 1 ? "still life" : "oscillator";
    rows.push_back({own.moves() ? Report::words_for(record_of(own)["speed"]) : stationary,
                    std::to_string(own.dx), std::to_string(own.dy), with_commas(own.period),
                    with_commas(total.solutions), std::to_string(own.population), rule_name(own.least)});
  }
  report.tabulate(rows, 1, true);
  return report;
}

struct SearchRules : Resumable<Session> {
  using Sides = std::pair<unsigned, unsigned>;
  using Large = Given<std::uint64_t>;

  static Sides parse_sides(const std::string& text) {
    const std::vector<std::string> sides = parts_of(text, "xX");
    if (sides.size() != 2) throw InputError("expected WIDTHxHEIGHT, like 5x4");
    return {from(1, RuleQuery::kMostSide)(sides[0]), from(1, RuleQuery::kMostSide)(sides[1])};
  }

  Text files{this, "FILE", "TEXT", std::string(kPatternHelp) + "; or saved searches, for --merge", kRepeated};
  Given<Sides> box{this, "--box", "WxH", "Every generation must fit in this box, which follows the pattern",
                   parse_sides};
  Large most{this, "--max", "P", "The longest period (default: 10,000, or the end of --period)",
             from<std::uint64_t>(1, RuleQuery::kMostPeriod)};
  Given<Between> period{this, "--period", "RANGE", "Keep these periods: 7, 5..9, 20..", Between::parse};
  Given<Between> population{this, "--population", "RANGE",
                            "Every generation must have so many cells: ..8, 3..12", Between::parse};
  Text speeds{
      this, "--speed", "SPEED",
      "Keep this speed: c/4, 2c/5o, c/3d, (2,1)c/6, orthogonal, diagonal, oblique, ships or stationary; "
      "give it again for more",
      kRepeated};
  Text min_rule{this, "--min-rule", "RULE", "Try only rules that have all of its transitions"};
  Text max_rule{this, "--max-rule", "RULE", "Try only rules that have no other transitions"};
  Flag totalistic{this, "--totalistic", "Try only rules without letters"};
  Text seed{this, "--seed", "TEXT", "Search at random, until --time-limit or for some --rounds"};
  Large rounds{this, "--rounds", "N", "How many rounds of 1,000 random tries",
               from<std::uint64_t>(1, RuleQuery::kMostRounds)};
  Text output{this, "-o,--output", "FILE",
              "Write each solution here as it is found: .csv, .jsonl, .5s, or -; with --merge, save the sum"};
  Text format{this, "--format", "NAME",
              "csv, jsonl or 5s, whatever the name; without -o, to standard output"};

  RuleQuery query() const {
    const RuleRange all;
    return {(*box).first,
            (*box).second,
            most.if_given(),
            *period,
            *population,
            speeds.all,
            RuleRange::between(Rule::parse(min_rule.value_or(all.min_rule)),
                               Rule::parse(max_rule.value_or(all.max_rule))),
            totalistic.given(),
            seed.if_given(),
            rounds.if_given()};
  }

  int show(const RuleSpace& space, bool has_ended) {
    return print(rule_space_report(space), !has_ended || space.count() > 0);
  }

  int merge() {
    const auto sum = merged<RuleSpace>(files.all, {&box, &most, &period, &population, &speeds, &min_rule,
                                                   &max_rule, &totalistic, &seed, &rounds, &format});
    if (output) names_a_file(*output) ? save_to(*output, sum) : write_file(*output, sum.to_text());
    return show(sum, sum.is_complete());
  }

  int work() override {
    if (merge_) return merge();
    refuse({&rule_, &grid_}, "does not go with a search of all rules; --min-rule and --max-rule narrow it");
    if (files.all.size() != 1 || !box)
      throw InputError("give one pattern and --box, or --merge and saved searches");
    if (output && is_one_file(*output, *files))
      throw InputError("the output would replace the input, " + *files);
    const Pattern pattern = load(*files);
    if (pattern.rule().grid().bounded())
      note("the pattern is searched on the open plane, and not on its grid");
    const std::string rows = output.value_or(format ? "-" : "");
    wrote_stdout_ = rows == "-";
    RuleSearch search(pattern, query(), resumable_options(*checkpoint_), {rows, *format});
    int status = kDone;
    try {
      run_search(search, *checkpoint_, "solutions", [&] { status = show(search.result(), !part_); });
    } catch (const Cancelled&) {
      // The time limit is how a random search is meant to end.
      if (seed && !rounds && platform::caught_signal() == 0) return status;
      throw;
    }
    return show(search.result(), !part_);
  }
};

struct SurveyRule : Session {
  Text named{this, "RULE", "TEXT", "The rule, in any spelling that --rule takes"};
  Given<std::uint64_t> count{this, "--count", "N", "How many soups (default: 1,000, or as many as take 3 s)",
                             from<std::uint64_t>(1, Ranges::kLimit - 1)};
  Text seed{this, "--seed", "TEXT", "A soup's id is this text followed by its number (default: survey)"};

  int work() override {
    refuse_both(named, rule_);
    refuse({&grid_}, "does not go with a survey, which needs the open plane");
    if (named) rule_.take(*named);
    const std::optional<Rule> rule = read_options().rule;
    if (!rule) throw InputError("give a rule, like B36/S23");
    const RuleSurvey survey =
        survey_rule(universe(), *rule, {count.if_given(), seed.value_or(SurveyOptions().seed)}, control());
    Report report;
    report.say(survey.sentence() + "\n");
    report.add_all(record_of(survey));
    Rows rows{{"kind", "name", "first soup", "period", "count", "apgcode"}};
    for (const auto& [kind, objects] :
         {std::pair("", &survey.ships), std::pair("oscillator", &survey.oscillators),
          std::pair("still life", &survey.still_lifes)}) {
      for (const CommonObject& own : std::span(*objects).first(std::min<std::size_t>(objects->size(), 5))) {
        rows.push_back({kind + own.speed, own.name, own.soup, with_commas(own.period), with_commas(own.count),
                        own.apgcode});
      }
    }
    report.tabulate(rows, 3, true);
    return print(report);
  }
};

}  // namespace

Entries rule_space_commands() {
  return {{"rules",
           make<SearchRules>,
           "Find the rules in which a pattern is a spaceship or an oscillator",
           {"'3o$bo!' --box 5x3", "xq4_153 --box 4x4 --max 5 --speed oblique --format 5s",
            "'3o$bo!' --box 3x4 -o all.csv --checkpoint all.rules",
            "'2o$obo!' --box 12x12 --seed abc --time-limit 60", "--merge part*.rules"}},
          {"survey",
           make<SurveyRule>,
           "Take a first look at a rule: what soups do, and the commonest objects",
           {"B36/S23", "B2-a/S12 --json", "345/2/4 --count 100"}}};
}

}  // namespace hashlife::cli
