// The commands that take a pattern to another generation.

#include "cli/long_run.hpp"
#include "hashlife/rewind.hpp"
#include "hashlife/verify.hpp"

namespace hashlife::cli {
namespace {

void add_stats(Report& report, const Stats& stats, double seconds) {
  Json all = json_of(stats);
  all["seconds"] = seconds;
  report.add("stats", all,
             fixed(seconds, 3) + " s, kernel " + stats.kernel + ", threads " + std::to_string(stats.threads) +
                 ", tables " + size_text(stats.peak_memory) + " at most, collections " +
                 with_commas(stats.collections) + ", serial " + fixed(stats.serial_seconds, 3) +
                 " s, 64x64 squares stepped whole " + with_commas(stats.direct_squares) +
                 ", slices on the stream engine " + with_commas(stats.stream_leaps) + ", tiles stepped " +
                 with_commas(stats.tile_steps) + ", beat " + with_commas(stats.beat));
  if (stats.metacell_leaps + stats.metacell_failures > 0) {
    report.label("metacells", "slices " + with_commas(stats.metacell_leaps) + ", lattices given up " +
                                  with_commas(stats.metacell_failures) + ", side " +
                                  with_commas(stats.metacell_side) + ", period " +
                                  with_commas(stats.metacell_period));
  }
  if (const DeviceStats& device = stats.device; !device.name.empty()) {
    report.add("device", device,
               device.name + ": squares " + with_commas(device.squares) + ", tiles stepped " +
                   with_commas(device.tile_steps) + ", launches " + with_commas(device.launches) +
                   ", waits " + with_commas(device.waits) + ", collections " +
                   with_commas(device.collections) + ", memory " + size_text(device.peak_memory) +
                   " at most");
  }
  Rows rows{{"level", "nodes", "lookups", "computed", "hit rate", "batch width", "collected"}};
  for (const LevelStats& level : stats.levels) {
    const Json own = json_of(level);
    rows.push_back({std::to_string(level.level), with_commas(level.nodes), with_commas(level.lookups),
                    with_commas(level.computed),
                    level.lookups > 0 ? fixed(100 * own["hit_rate"].get<double>(), 1) + "%" : "-",
                    level.batches > 0 ? fixed(own["batch_width"], 1) : "-", with_commas(level.collected)});
  }
  report.tabulate(rows, 0);
}

struct Run : LongRun {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Count gens{this, "--gens", "N", "Advance by this many generations"};
  Count to{this, "--to", "GEN", "Advance up to this generation"};
  Flag stats{this, "--stats", "Show nodes, hit rates, batch widths and collections by level"};

  int work() override {
    if (!gens == !to) throw InputError("give either --gens N or --to GEN (see 'hashlife run --help')");
    const Pattern start = begin(*file);
    const BigInt end = to.value_or(start.generation() + *gens);
    if (end < start.generation())
      throw InputError("--to: the pattern is at generation " + with_commas(start.generation()) + " already");
    always_prints_ = stats.given();
    const Pattern result = jump(start, end);
    write_or_keep(result);
    Report report;
    describe(report, result);
    if (stats) add_stats(report, universe().stats(), seconds());
    return print(report);
  }

  Pattern jump(const Pattern& start, const BigInt& end) {
    try {
      return keep(start, end, "", [&](const Pattern& from, const Control& watch) {
        return from.advance(end - from.generation(), watch);
      });
    } catch (const InputError&) {
      throw;
    } catch (const Error&) {
      if (!stats) throw;
      Report report;
      report.add("finished", false, "NO");
      add_stats(report, universe().stats(), seconds());
      print(report);
      throw;
    }
  }
};

struct Rewind : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Count gens{this, "--gens", "N", "Go back this many generations", kRequired};

  int work() override {
    const Pattern start = begin(*file);
    const std::optional<Pattern> earlier = rewind(start, *gens, control());
    if (!earlier) {
      Report report;
      report.add("rewindable", false, "NO: its objects would have met");
      return print(report, false);
    }
    if (*gens > start.generation())
      note("generations cannot be negative, so the result is called generation " +
           with_commas(earlier->generation()));
    return deliver(*earlier);
  }
};

struct Verify : Session {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Count gens{this, "--gens", "N", "The length of the jump", kRequired};
  Text against{this, "--against", "FILE", "Check this result instead of the engine's"};
  Flag spot{this, "--spot", "Check busy windows along the way, so that any length can be checked"};
  Number samples{this, "--samples", "N", "Points in time for --spot (default: 16)", from(2, 1'000'000)};
  Count seed{this, "--seed", "N", "Chooses the windows for --spot (default: 1)"};

  // bgolly's RLE holds no position, so a right result of its own would seem wrong.
  Pattern placed_result(const Pattern& start) {
    const Loaded result = read(*against);
    const BigInt& generation = result.pattern.generation();
    if (!generation.is_zero() && generation != start.generation() + *gens)
      note("the result says that it is at generation " + with_commas(generation));
    const std::optional<Rect> box = result.pattern.extent();
    if (result.has_position || !box) return result.pattern;
    const std::optional<Rect> expected = start.advance(*gens, control(start)).extent();
    if (!expected || expected->corner() == box->corner()) return result.pattern;
    note("the result holds no position, so only its shape is checked");
    return result.pattern.shifted(expected->corner() - box->corner());
  }

  int work() override {
    const Pattern start = load(*file);
    const BigInt end = start.generation() + *gens;
    const Verdict verdict = verify(start, *gens,
                                   {against ? std::optional(placed_result(start)) : std::nullopt,
                                    spot.given(),
                                    samples.value_or(16),
                                    seed.value_or(1).low_bits(),
                                    {},
                                    control(start, end),
                                    time_limit_.if_given()});
    const auto described = [&](unsigned state) {
      return start.rule().many_states() || state > 1 ? "in state " + std::to_string(state)
             : state == 1                            ? "alive"
                                                     : "dead";
    };
    Report report;
    report.add("ok", verdict.ok());
    if (const std::optional<Mismatch>& wrong = verdict.mismatch) {
      const std::string how = text_of(wrong->cell) + " is " + described(wrong->plain_state) +
                              " in the plain stepper and " + described(wrong->other_state) +
                              (against ? " in the result" : " in the engine");
      report.add_all(record_of(*wrong), {{"cell", how}, {"plain_state", ""}, {"other_state", ""}});
    } else {
      report.add("generation", end);
    }
    if (const std::optional<SpotCoverage>& covered = verdict.coverage) {
      const std::string side = std::to_string(covered->window_side);
      report.add("covered", *covered,
                 with_commas(covered->windows) + " windows of " + side + "x" + side + " holding " +
                     with_commas(covered->live_cells) + " live cells, at " + with_commas(covered->samples) +
                     " points in time, each followed for " + with_commas(covered->generations_each) +
                     " generations; the rest was not checked");
    } else {
      report.add("covered", std::string("every cell"));
    }
    return print(report, verdict.ok());
  }
};

}  // namespace

Entries jump_commands() {
  return {{"run",
           make<Run>,
           "Advance a pattern by any number of generations",
           {"gosper-gun.rle --gens 1e12", "'b2o$2o$bo!' --gens 1103 -o ash.rle", "board.json --gens 1 -o -",
            "gemini.mc.gz --to 2^20 --memory 4G --checkpoint gemini-run.mc"}},
          {"rewind",
           make<Rewind>,
           "Run a periodic pattern, or separate periodic objects, backwards",
           {"synthesis.rle --gens 100 -o earlier.rle", "xq4_153 --gens 1e12"}},
          {"verify",
           make<Verify>,
           "Check the engine, or another program's result, against the plain stepper",
           {"acorn.rle --gens 5206", "acorn.rle --gens 1000 --against theirs.mc",
            "gosper-gun.rle --gens 1e12 --spot"}}};
}

}  // namespace hashlife::cli
