// The commands that say what a pattern is, or becomes.

#include "cli/session.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/object_names.hpp"
#include "hashlife/split.hpp"
#include "hashlife/synthesis.hpp"

namespace hashlife::cli {
namespace {

constexpr const char* kSeeIdentify =
    "If it is a gun or a puffer, or sends out ships, 'hashlife identify' says what it is.";

Report::Words with_volatility(Report::Words words, const std::optional<ObjectFacts>& facts) {
  if (facts && facts->rotor)
    words["volatility"] =
        fixed(facts->rotor->volatility, 2) + " (strict " + fixed(facts->rotor->strict_volatility, 2) + ")";
  words["strict_volatility"] = "";
  return words;
}

void add_pieces(Report& report, const std::vector<Piece>& pieces, bool as_json) {
  report.add_list("objects", pieces.size(), [&](std::size_t i) { return json_of(pieces[i]); });
  Rows rows{{"name", "x", "y", "width", "height", "cells", "period"}};
  for (const Piece& piece : as_json ? std::span<const Piece>() : pieces) {
    const Rect& box = piece.bounds;
    rows.push_back({piece.name, with_commas(box.x), with_commas(box.y), with_commas(box.width),
                    with_commas(box.height), with_commas(piece.pattern.population()),
                    piece.period ? with_commas(*piece.period) : "-"});
    if (piece.course) add_course(rows, *piece.course);
  }
  const std::size_t columns = rows[0].size();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].resize(columns);
    rows[i].push_back(i == 0 ? "apgcode" : pieces[i - 1].apgcode);
  }
  report.tabulate(rows, 1, true);
}

struct FindPeriod : Session {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Count most{this, "--max", "N", "The longest period to look for, and the latest start (default: 1e7)"};
  Count claim{this, "--expect", "P", "Prove that P is the least period of the pattern as it stands"};

  int work() override {
    if (claim && most) throw InputError("give --max to search or --expect to prove, not both");
    const BigInt limit = most.value_or(kDefaultMostPeriod);
    const Pattern start = load(*file);
    const Control watch = control(start, claim ? std::optional(start.generation() + *claim) : std::nullopt);
    const std::optional<Period> found =
        claim ? check_period(start, *claim, watch) : find_period(start, limit, watch);
    const bool yes = found && (!claim || found->period == *claim);
    Report report;
    if (const std::string after = "back after " + with_commas(*claim) + " generations"; claim)
      report.add("proved", yes,
                 yes     ? "yes"
                 : found ? "NO: it comes " + after + ", but that is not the least"
                         : "NO: it does not come " + after);
    if (found) {
      const PeriodFacts all = with_facts(*found, watch);
      const BigInt& onset = found->first.generation();
      const std::string late = "generation " + with_commas(onset) + "; it is not periodic before then";
      report.add_all(record_of(all),
                     with_volatility({{"from", onset == start.generation() ? "" : late}}, all.facts));
    } else {
      report.add("period", Json(),
                 claim ? "" : "none up to " + with_commas(limit) + ", setting in within as many generations");
      if (!claim) report.say(kSeeIdentify);
    }
    return print(report, yes);
  }
};

struct Identify : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Count most{this, "--max", "N", "Search for periods and starts up to N, however long that takes"};
  Count hint{this, "--period", "P", "Try this period first; it is proved like any other"};
  Flag no_rules{this, "--no-rules", "Leave out the rule range"};
  Count gens{this, "--gens", "N", "Give only the rule range, of the next N generations"};

  int work() override {
    if (gens) refuse({&most, &hint, &no_rules}, "does not go with --gens, which gives only the rule range");
    const Pattern start = begin(*file);
    if (gens) {
      const RuleRange range = rule_range(start, *gens, control(start));
      Report report(range);
      report.label("rules", "2^" + std::to_string(range.free_transitions));
      return print(report);
    }
    const Identity found = identify(start, {most.if_given(), hint.if_given(), !no_rules, control(start)});
    if (found.becomes) write(*found.becomes);
    Report report;
    report.say(printable(found.sentence) + "\n");
    report.add_all(
        record_of(found),
        with_volatility({{"streams", ""}, {"ships", found.course ? "" : text_of(found.ships)}}, found.facts));
    if (found.rules) report.label("rules", "2^" + std::to_string(found.rules->free_transitions));
    Rows rows{{"output", "name", "going", "speed", "in a period"}};
    for (const Output& own : found.output) {
      rows.push_back({own.apgcode.empty() ? "?" : own.apgcode, own.name, own.direction, own.speed,
                      own.apgcode.empty() ? "?" : with_commas(own.count)});
    }
    report.tabulate(rows, 4);
    if (found.census.size() != 1 || found.census[0].apgcode != found.apgcode) report.tabulate(found.census);
    return print(report, found.kind != "unknown");
  }
};

struct Settle : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Count most{this, "--max", "N", "The longest lifespan to look for (default: 1e6)"};
  Flag places{this, "--places", "List each object with its place, as --json does for up to 10,000"};

  int work() override {
    constexpr int kMostPlacesUnasked = 10'000;
    const BigInt limit = most.value_or(kDefaultMostLifespan);
    const Pattern start = begin(*file);
    const std::optional<Settled> settled = settle(start, limit, control(start));
    Report report;
    report.add("settled", settled.has_value(),
               settled ? "" : "NO: not settled within " + with_commas(limit) + " generations");
    if (!settled) {
      report.add("lifespan", Json(), "");
      report.say(kSeeIdentify);
      return print(report, false);
    }
    write(settled->ash);
    report.add_all(record_of(*settled),
                   start.generation().is_zero() ? Report::Words{{"generation", ""}} : Report::Words());
    const Named<std::string> speeds = speeds_in(settled->census, start.rule());
    report.add("speeds", speeds);
    report.tabulate(settled->census, speeds);
    BigInt objects;
    for (const CensusEntry& entry : settled->census) objects += entry.count;
    if (!places && (!json_ || objects > kMostPlacesUnasked)) return print(report);
    const std::vector<Piece> pieces = split(*settled, control());
    add_pieces(report, pieces, json_.given());
    return print(report);
  }
};

struct Split : Session {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Number halo{this, "--halo", "N", "Part the cells by distance alone: those at most N apart stay together",
              from(1, kMostHalo)};
  Text output{this, "-o,--output", "FOLDER", "Write each object as an RLE file in this new or empty folder"};

  // Files of an earlier split would be taken for part of this one.
  static void prepare(const std::filesystem::path& folder) {
    if (folder == "-")
      throw InputError("--output: give a folder; --json lists the objects on standard output");
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw WriteError("cannot make the folder " + folder.string() + ": " + error.message());
    OutputFile::check(folder / "1.rle");
    if (!std::filesystem::is_empty(folder))
      throw InputError("the folder " + folder.string() + " is not empty, and is left alone");
  }

  void save(const std::vector<Piece>& pieces, const std::filesystem::path& folder) {
    constexpr std::size_t kLongestCodeInName = 60;
    for (std::size_t done = 0; const Piece& piece : pieces) {
      control().check();
      std::string name = std::to_string(++done);
      name.insert(0, std::to_string(pieces.size()).size() - name.size(), '0');
      const std::string& code = piece.apgcode;
      if (!code.empty())
        name += "-" + code.substr(0, code.size() > kLongestCodeInName ? code.find('_') : code.size());
      const std::vector<std::string> comments(piece.name.empty() ? 0 : 1, "#N " + piece.name);
      write_file((folder / (name + ".rle")).string(), piece.pattern.with_comments(comments).to_string());
      show_count(done, pieces.size(), "files");
    }
  }

  int work() override {
    const Pattern whole = load(*file);
    if (output) prepare(*output);
    const std::vector<Piece> pieces = split(whole, {halo.if_given(), control()});
    if (output) save(pieces, *output);
    const auto restless = std::ranges::count_if(pieces, [](const Piece& piece) { return !piece.period; });
    if (restless > 0 && !halo) {
      note("pieces that do not repeat: " + with_commas(restless) +
           "; what will meet stays in one piece, unless --halo parts it by distance");
    }
    Report report;
    report.add("rule", (pieces.empty() ? whole : pieces[0].pattern).rule());
    report.add("count", pieces.size());
    add_pieces(report, pieces, json_.given());
    return print(report);
  }
};

struct Synthesis : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Text expect{this, "--expect", "APGCODE",
              "All that it must leave, as an apgcode, RLE or a file; 0 for nothing"};
  Count most{this, "--max", "N", "Run it for at most this many generations (default: 1e6)"};

  int work() override {
    const BigInt limit = most.value_or(kDefaultMostLifespan);
    const Pattern recipe = begin(*file);
    const auto expected = expect ? std::optional(load(*expect == "0" ? "!" : *expect)) : std::nullopt;
    const SynthesisCheck check = check_synthesis(recipe, expected, limit, control(recipe));
    Report::Words words{
        {"valid", check.fault.empty() ? "yes" : "NO: " + check.fault},
        {"cost", check.cost == check.gliders ? "" : with_commas(check.cost) + " ships"},
        {"target", check.target.empty() ? "" : with_commas(check.target.population()) + " cells"}};
    if (check.cost == check.gliders) words["ships"] = "";
    if (check.product) {
      write(check.product->ash);
    } else {
      words["census"] = check.was_run
                            ? "unknown: not settled within " + with_commas(limit) + " generations"
                            : "unknown: the recipe is wider than --max generations, so it was not run";
      if (output_) note("there is no product to write");
    }
    return print(Report(check, words), check.fault.empty());
  }
};

}  // namespace

Entries question_commands() {
  return {{"period",
           make<FindPeriod>,
           "Find or prove the least period and the displacement",
           {"xq4_6frc", "waterbear.mc.gz --json", "demonoid.mc.gz --expect 2097152"}},
          {"identify",
           make<Identify>,
           "Say what a pattern is or becomes: oscillator, ship, gun, puffer, rake; and its rule range",
           {"gosper-gun.rle", "'b2o$b2o9$2bo$bobo2$o2bo$2o$o!' --json", "caterpillar.mc.gz --period 270",
            "acorn.rle --gens 100"}},
          {"settle",
           make<Settle>,
           "Find the lifespan, and take a census of what is left",
           {"'b2o$2o$bo!'", "lidka.rle --json -o ash.rle", "soup.rle --max 1e7"}},
          {"split",
           make<Split>,
           "List the separate objects, with their places",
           {"ash.rle", "oscillators.rle -o parts", "gun.rle --halo 1 --json"}},
          {"synthesis",
           make<Synthesis>,
           "Check that a recipe's gliders can come from afar, and what they make",
           {"'o$b2o$2o3$7b3o$7bo$8bo!' --expect xs5_253", "recipe.rle --json -o product.rle"}}};
}

}  // namespace hashlife::cli
