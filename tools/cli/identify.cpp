#include "hashlife/identify.hpp"

#include "cli/findings.hpp"
#include "cli/session.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

void add_rule_range(Report& report, const std::optional<RuleRange>& range) {
  report.add("min_rule", range ? Json(range->min_rule) : Json(), range ? range->min_rule : "");
  report.add("max_rule", range ? Json(range->max_rule) : Json(), range ? range->max_rule : "");
  if (!range) return;
  report.add("free_transitions", BigInt(range->free_transitions), "");
  report.say("rules       2^" + std::to_string(range->free_transitions));
}

void add_engine_output(Report& report, const std::vector<Output>& outputs) {
  Json streams = Json::array();
  std::vector<std::vector<std::string>> rows{{"output", "name", "going", "speed", "in a period"}};
  for (const auto& [apgcode, name, count, direction, speed, eaten] : outputs) {
    streams.push_back(Json{{"apgcode", or_null(apgcode)},
                           {"name", or_null(name)},
                           {"count", apgcode.empty() ? Json() : Json(count)},
                           {"direction", or_null(direction)},
                           {"speed", or_null(speed)},
                           {"eaten", eaten}});
    rows.push_back({apgcode.empty() ? "?" : apgcode, name, direction, speed,
                    apgcode.empty() ? "?" : with_commas(count)});
  }
  report.add("streams", streams, "");
  if (!outputs.empty()) report.say("\n" + table(rows, 4));
}

void add_identity(Report& report, const Identity& found) {
  const auto add_count = [&](const std::string& key, const std::optional<BigInt>& count) {
    report.add(key, or_null(count), count ? with_commas(*count) : "");
  };
  report.say(printable(found.sentence) + "\n");
  report.add("sentence", found.sentence, "");
  report.add("kind", found.kind);
  report.add("proved", found.proved, "");
  add_count("period", found.period);
  add_count("dx", found.period ? std::optional(found.displacement.x) : std::nullopt);
  add_count("dy", found.period ? std::optional(found.displacement.y) : std::nullopt);
  report.add("speed", or_null(found.speed), found.speed);
  add_count("from", found.from);
  report.add("exponent", or_null(found.exponent), found.exponent ? fixed(*found.exponent, 2) : "");
  report.add("apgcode", or_null(found.apgcode), found.apgcode);
  report.add("name", or_null(found.name), found.name);
  if (found.facts) add_measures(report, *found.facts);
  add_rule_range(report, found.rules);
  report.add("output", found.output_counts(), "");
  add_engine_output(report, found.output);
  const bool is_one = found.census.size() == 1 && found.census[0].apgcode == found.apgcode;
  add_census(report, found.census, !is_one);
}

int say_what_it_is(const Arguments& arguments) {
  const std::optional<BigInt> generations = arguments.count("--gens");
  if (generations && (arguments.has("--max") || arguments.has("--period") || arguments.has("--no-rules")))
    throw InputError("--gens gives only the rule range, and does not go with --max, --period or --no-rules");
  IdentifyOptions options{
      arguments.count("--max"), arguments.count("--period"), !arguments.has("--no-rules"), {}};
  Session session(arguments);
  const Pattern start = session.load(arguments.text("FILE"));
  options.control = session.control(start);
  Report report;
  if (generations) {
    report.add("generations", *generations);
    add_rule_range(report, rule_range(start, *generations, options.control));
    session.print(report);
    return kDone;
  }
  const Identity found = identify(start, options);
  add_identity(report, found);
  session.print(report);
  return found.kind == "unknown" ? kAnsweredNo : kDone;
}

}  // namespace

Command identify_command() {
  return {"identify",
          "Say what a pattern is or becomes: oscillator, ship, gun, puffer, rake; and its rule range",
          {"gosper-gun.rle", "'b2o$b2o9$2bo$bobo2$o2bo$2o$o!' --json", "caterpillar.mc.gz --period 270",
           "acorn.rle --gens 100"},
          file_argument() +
              Options{{"--max", "N", "Search for periods and starts up to N, however long that takes"},
                      {"--period", "P", "Try this period first; it is proved like any other"},
                      {"--no-rules", "", "Leave out the rule range"},
                      {"--gens", "N", "Give only the rule range, of the next N generations"}} +
              evolving_options(),
          say_what_it_is};
}

}  // namespace hashlife::cli
