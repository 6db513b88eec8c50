// The commands that measure circuits, and that read, build and search for recipes.

#include <fstream>
#include <sstream>

#include "cli/listing.hpp"
#include "cli/searching.hpp"
#include "hashlife/circuitry.hpp"
#include "hashlife/salvo.hpp"

namespace hashlife::cli {
namespace {

constexpr const char* kShipHelp = "Another spaceship, instead of the glider";

// The text of a recipe, or the name of a file that holds it.
ShipRecipe parse_recipe(const std::string& text) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(text, error)) return ShipRecipe::parse(text);
  const std::ifstream file(text, std::ios::binary);
  if (!file) throw InputError("cannot read " + text);
  std::ostringstream contents;
  contents << file.rdbuf();
  return parsed(text, contents.str(), ShipRecipe::parse);
}

// `74-75, 109`
std::string runs_in(const std::vector<std::int64_t>& numbers) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += (text.empty() ? "" : ", ") + std::to_string(numbers[first]);
    if (last > first) text += "-" + std::to_string(numbers[last]);
  }
  return text;
}

struct MeasureCircuit : Listing {
  Text file{this, "FILE", "TEXT", "The circuit, with one input in place unless that is given apart",
            kRequired};
  Text input{this, "--input", "PATTERN", "The input, in the circuit's coordinates"};
  Given<OutputRule> outputs{this, "--outputs", "RULE",
                            "What is done with a Herschel that comes out: free, erase or keep-glider",
                            output_rule_named};
  Text signal{this, "--signal", "PATTERN", "An active pattern to look for, instead of the Herschel"};
  Number most{this, "--max", "N", "Generations in which one input must be dealt with (default: 10,000)",
              from(1, 2'000'000)};
  Flag no_repeat{this, "--no-repeat-time", "Leave out the repeat time, which is slow for a long track"};

  MeasureCircuit() { output_.help = "Its stages, as one .rle or .mc, a .txt list, or a .png or .svg sheet"; }

  std::string caption_of(const Finding& stage, const Rule& /*rule*/) const override { return stage.name; }

  static std::string remarks_on(const CircuitOutput& output) {
    if (output.offset) return "at " + text_of(*output.offset);
    if (!output.turn) return "";
    return "turns " + std::to_string(*output.turn) + " degrees" +
           (!output.keeps_colour   ? ""
            : *output.keeps_colour ? ", keeps colour"
                                   : ", changes colour");
  }

  int work() override {
    if (output_ && !claim_output()) throw InputError("-o: end the name in .rle, .mc, .txt, .png or .svg");
    const Pattern whole = load(*file);
    const CircuitReport found =
        measure_circuit(whole, {input ? std::optional(load(*input)) : std::nullopt, outputs.if_given(),
                                signal ? std::optional(load(*signal)) : std::nullopt,
                                most.value_or(CircuitOptions().most), !no_repeat, control()});
    if (output_) {
      std::vector<Finding> stages;
      std::vector<const Finding*> listed;
      stages.reserve(found.stages.size());
      listed.reserve(found.stages.size());
      for (const auto& [caption, rle] : found.stages)
        listed.push_back(&stages.emplace_back(Finding{0, caption, rle}));
      write(found.rule, listed);
    }
    const bool works = found.fault.empty();
    Report::Words words{{"restored", works ? "yes" : "NO: " + found.fault},
                        {"also_works_at", runs_in(found.also_works_at)}};
    if (found.period == 1) words["period"] = "";
    if (found.origin == Point()) words["origin"] = "";
    if (works && !no_repeat && !found.repeat_time)
      words["repeat_time"] = "none: however late a second input is, it may fail";
    Report report(found, words);
    Rows rows{{"output", "object", "delay", ""}};
    for (const CircuitOutput& output : found.outputs)
      rows.push_back({output.name, output.object, with_commas(output.delay), remarks_on(output)});
    report.tabulate(rows, 2, true);
    return print(report, works);
  }
};

struct ReadRecipe : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp};
  Text lane{this, "--lane", "LANE", "One lane, like NW31; or a direction, like NW, for a slow salvo"};
  Window window{this, "--window", "X,Y,W,H", "Read only the ships in this rectangle"};
  Given<ShipRecipe> build{this, "--build", "RECIPE",
                          "Make the ships of this text, or of the text in this file", parse_recipe};
  Count spacing{this, "--spacing", "N",
                "With --build: generations between the ships of a slow salvo (default: 512)"};
  Text ship{this, "--ship", "PATTERN", kShipHelp};

  int work() override {
    constexpr std::size_t kLanesShown = 20;
    if (file.given() == build.given()) throw InputError("give a pattern to read, or a recipe after --build");
    const RecipeOptions how{*lane, ship ? std::optional(load(*ship)) : std::nullopt, control()};
    if (build) {
      refuse({&window}, "does not go with --build");
      if (!(*build).is_slow()) refuse({&spacing}, "is for a slow salvo; a single channel has its own gaps");
      const Pattern like = begin("!");
      const Rule& rule = how.ship && !rule_ ? how.ship->rule() : like.rule();
      return deliver(build_recipe(like.with_rule(rule), *build, how, spacing.value_or(kDefaultSlowSpacing)));
    }
    refuse({&spacing}, "goes only with --build");
    const Pattern whole = begin(*file);
    const LaneReading reading = read_recipe(window ? whole.cropped(*window) : whole, how);
    if (reading.recipe) write(reading.cells);
    if (!reading.recipe && output_) note("no recipe was read, so " + *output_ + " is not written");
    const bool must_choose = !reading.recipe && !reading.lanes.empty();
    Report::Words words{{"first", reading.first ? reading.first->name() : ""}};
    if (must_choose)
      words["ships"] = "on " + with_commas(reading.lanes.size()) + " lanes; choose one with --lane";
    Report report(reading, words);
    Rows rows{{"lane", "first", "ships"}};
    for (const auto& [first, ships] :
         std::span(reading.lanes).first(must_choose ? std::min(reading.lanes.size(), kLanesShown) : 0))
      rows.push_back({first.direction() + first.lane().to_string(), first.name(), with_commas(ships)});
    report.tabulate(rows, 2);
    if (must_choose && reading.lanes.size() > kLanesShown)
      report.say("(and " + with_commas(reading.lanes.size() - kLanesShown) + " more)");
    return print(report, !reading.lanes.empty());
  }
};

struct FireSalvo : Resumable<Listing> {
  Text saved{this, "SALVOS", "FILE", "Saved searches, for --merge", kRepeated};
  Text target{this, "--with", "TARGET", "A still life, or an oscillator of period 2 (default: a block)"};
  Given<ShipRecipe> lanes{this, "--lanes", "RECIPE",
                          "Build and run this, or the text in this file: 'E5 O-7', or gaps like 109,91,(90)",
                          parse_recipe};
  Given<Shot> channel{this, "--channel", "LANE", "The lane of a recipe of gaps (default: E-3)", Shot::parse};
  Text ship{this, "--ship", "PATTERN", kShipHelp};
  Number most{this, "--most", "N", "Search salvos of up to N gliders (default: 4)",
              from(1, SalvoJob::kMostShips)};
  Given<Point> move{this, "--move", "X,Y",
                    "Find the cheapest that moves the target so (default: list every move)", parse_point};
  Text want{this, "--want", "APGCODE", "Find the cheapest that make this; give it again for more products",
            kRepeated};
  Flag clean{this, "--clean", "They must leave nothing but what is asked for"};
  Flag all{this, "--all", "With --want: also give the outcomes that cost more"};
  Number colour{this, "--colour", "0|1", "Use only even lanes, or only odd ones", one_of({"0", "1"})};
  Number parity{this, "--parity", "E|O", "Use only this parity", one_of({"E", "O"})};
  Number period{this, "--period", "1|2", "The longest period of a target between gliders (default: 2)",
                from(1, 2)};
  Number most_population{this, "--max-population", "N",
                         "The most cells in a target between gliders (default: 52)", from(1, 100'000)};
  Number most_lifespan{this, "--max", "N",
                       "The longest that one reaction may last (default: 512 in a search, and otherwise 1e5)",
                       from(1, 10'000'000)};

  FireSalvo() { output_.help += "; any other name is a checkpoint"; }

  std::string caption_of(const Finding& salvo, const Rule& rule) const override {
    return Salvo{salvo, rule}.caption();
  }

  void list(Report report, const Rule& rule, const std::vector<const Finding*>& salvos) {
    deliver(std::move(report), rule, salvos, [&](std::size_t i) { return json_of(Salvo{*salvos[i], rule}); });
  }

  int show(const Salvos& salvos) {
    const std::string unfinished = "NO: unfinished, with " + with_commas(salvos.count()) + " of " +
                                   with_commas(salvos.units) + " units of work done";
    list(Report(salvos, {{"complete", salvos.is_complete() ? "" : unfinished}}), salvos.rule,
         salvos.results());
    return salvos.is_complete() && salvos.kept.empty() ? kAnsweredNo : kDone;
  }

  // Where the search itself is saved; empty for nowhere.
  std::string search_file() {
    if (!output_ || claim_output()) return *checkpoint_;
    refuse({&checkpoint_},
           "is a second file for the search; for the patterns, end -o in .rle, .txt, .png or .svg");
    return *output_;
  }

  // An apgcode cannot name its rule, so Life yields to that of the ship.
  std::pair<Pattern, std::optional<Pattern>> pieces() {
    const Pattern hit = load(target.value_or("2o$2o!"));
    if (!ship) return {hit, std::nullopt};
    const Pattern fired = load(*ship);
    return {hit.rule() == Rule() ? hit.with_rule(fired.rule()) : hit, fired};
  }

  int fire() {
    refuse({&most, &move, &want, &clean, &all, &colour, &parity, &period, &most_population, &checkpoint_,
            &every_, &part_},
           "is for a search, and does not go with --lanes");
    if ((*lanes).is_slow()) refuse({&channel}, "is for a recipe of gaps; a slow salvo has its own lanes");
    if (output_ && !claim_output()) throw InputError("-o: end the name in .rle, .mc, .txt, .png or .svg");
    const auto [hit, fired] = pieces();
    const SalvoOptions usual;
    const Salvo salvo = run_salvo(
        hit, *lanes,
        {fired, channel.value_or(usual.channel), most_lifespan.value_or(usual.most_lifespan), control()});
    Report report;
    report.add("rule", salvo.rule);
    report.add("gliders", salvo.finding.number);
    list(report, salvo.rule, {&salvo.finding});
    return salvo.finding.lifespan ? kDone : kAnsweredNo;
  }

  int work() override {
    if (merge_) {
      const auto sum =
          merged<Salvos>(saved.all, {&target, &lanes, &channel, &ship, &most, &move, &want, &clean, &all,
                                     &colour, &parity, &period, &most_population, &most_lifespan});
      if (const std::string file = search_file(); !file.empty()) save_to(file, sum);
      return show(sum);
    }
    if (saved) throw InputError("give a target after --with, or saved searches after --merge");
    if (lanes) return fire();
    refuse({&channel}, "goes only with --lanes");
    const std::string file = search_file();
    const auto [hit, fired] = pieces();
    const SalvoJob usual{hit};
    SalvoSearch search({hit, fired, most.value_or(usual.most), move.if_given(), want.all, clean.given(),
                        all.given(), colour.if_given(), parity ? std::optional(*parity == 1) : std::nullopt,
                        period.value_or(usual.period), most_population.value_or(usual.most_population),
                        most_lifespan.value_or(usual.most_lifespan)},
                       resumable_options(file));
    run_search(search, file, "targets", [&] {
      const StopScope shield(universe());
      spare_file();
      show(search.result());
    });
    return show(search.result());
  }
};

}  // namespace

Entries engineering_commands() {
  return {
      {"circuit",
       make<MeasureCircuit>,
       "Say what a reflector, conduit or converter does, and find its repeat time",
       {"snark.rle", "fx77.rle --outputs keep-glider --json", "bare.rle --input glider.rle -o stages.png"}},
      {"salvo",
       make<FireSalvo>,
       "Build and run a slow salvo or a single-channel recipe, or search for slow salvos",
       {"--lanes 'E5 E5 O-7 E-1' -o pull.rle", "--lanes '109,91,94,91,91,92,90,119,90,(90)'", "--move 11,0",
        "--with xs6_696 --want xs7_2596 --clean --colour 0", "--most 5 --json"}},
      {"recipe",
       make<ReadRecipe>,
       "Read the gliders of one lane as a recipe, or make them from its text",
       {"demonoid.mc.gz", "demonoid.mc.gz --lane NW31 --json",
        "--build '109,91,94' --lane SE5 -o tape.rle"}}};
}

}  // namespace hashlife::cli
