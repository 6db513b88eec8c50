#include <iostream>

#include "cli/session.hpp"
#include "cli/signals.hpp"
#include "hashlife/checkpoint.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

constexpr double kCheckpointSeconds = 60;
// A result that took longer than this is worth a stray file if the output is refused.
constexpr double kWorthRescuingSeconds = 2;

BigInt last_generation(const Arguments& arguments, const Pattern& start) {
  const BigInt end =
      arguments.count("--to").value_or(start.generation() + arguments.count("--gens").value_or(0));
  if (end >= start.generation()) return end;
  throw InputError("--to: the pattern is at generation " + with_commas(start.generation()) + " already");
}

void add_stats(Report& report, const Stats& stats, double seconds) {
  std::vector<std::vector<std::string>> rows{
      {"level", "nodes", "lookups", "computed", "hit rate", "batch width", "collected"}};
  Json levels = Json::array();
  for (const LevelStats& level : stats.levels) {
    const auto share = [](std::uint64_t part, std::uint64_t whole) {
      return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    };
    const double hit_rate = share(level.lookups - level.computed, level.lookups);
    const double width = share(level.computed, level.batches);
    rows.push_back({std::to_string(level.level), with_commas(level.nodes), with_commas(level.lookups),
                    with_commas(level.computed), level.lookups > 0 ? fixed(100 * hit_rate, 1) + "%" : "-",
                    level.batches > 0 ? fixed(width, 1) : "-", with_commas(level.collected)});
    levels.push(Json::object()
                    .set("level", BigInt(level.level))
                    .set("nodes", BigInt(level.nodes))
                    .set("lookups", BigInt(level.lookups))
                    .set("computed", BigInt(level.computed))
                    .set("hit_rate", Json::real(hit_rate))
                    .set("batch_width", Json::real(width))
                    .set("collected", BigInt(level.collected)));
  }
  report.add("stats",
             Json::object()
                 .set("seconds", Json::real(seconds))
                 .set("kernel", stats.kernel)
                 .set("threads", BigInt(stats.threads))
                 .set("peak_table_bytes", BigInt(stats.peak_memory))
                 .set("collections", BigInt(stats.collections))
                 .set("direct_squares", BigInt(stats.direct_squares))
                 .set("stream_leaps", BigInt(stats.stream_leaps))
                 .set("levels", levels),
             fixed(seconds, 3) + " s, kernel " + stats.kernel + ", threads " + std::to_string(stats.threads) +
                 ", tables " + size_text(stats.peak_memory) + " at most, collections " +
                 with_commas(stats.collections) + ", 64x64 squares stepped whole " +
                 with_commas(stats.direct_squares) + ", slices on the stream engine " +
                 with_commas(stats.stream_leaps));
  report.say("\n" + table(rows, 0));
}

// Saves a run's latest whole generation: at intervals if it has a checkpoint, and whenever it ends early.
class Keeper {
 public:
  Keeper(const Arguments& arguments, Session& session, const Pattern& start)
      : session_(session),
        latest_(start),
        interval_(arguments.seconds("--checkpoint-every").value_or(kCheckpointSeconds)),
        due_(interval_),
        asked_for_(arguments.has("--checkpoint")) {
    const std::string output = arguments.text("--output", "-");
    if (asked_for_) {
      checkpoint_.emplace(arguments.text("--checkpoint"), start);
      OutputFile::check(checkpoint_->path());
      if (names_a_file(output) && resolved(output) == resolved(checkpoint_->path()))
        throw InputError("--checkpoint and -o name one file; give either alone, or two names");
      resume(*checkpoint_);
    } else if (names_a_file(output)) {
      checkpoint_.emplace(unused_name(output), start);
    }
  }

  const Pattern& latest() const { return latest_; }

  void reach(const Pattern& pattern) {
    latest_ = pattern;
    if (!asked_for_ || session_.seconds() < due_) return;
    const double before = session_.seconds();
    save();
    // However large the pattern, saving takes at most a fifth of the run.
    due_ = session_.seconds() + std::max(interval_, 4 * (session_.seconds() - before));
  }

  void finish(const Pattern& result) {
    latest_ = result;
    if (asked_for_) save();
  }

  /// For when the output has failed already, and that failure is the one to report.
  void try_rescue() {
    try {
      rescue();
    } catch (const Error& error) {
      session_.note(error.what());
    }
  }

  void rescue() {
    const DeferSignals defer;
    std::string message = "the run stopped at generation " + with_commas(latest_.generation());
    if (checkpoint_) {
      save();
      message += ", which is saved in " + checkpoint_->path().string() +
                 (asked_for_ ? "; the same command goes on from there"
                             : "; to go on, add --checkpoint with that name");
    }
    session_.clear_progress();
    std::cerr << "hashlife: " << message << '\n';
  }

 private:
  static std::filesystem::path resolved(const std::filesystem::path& path) {
    return weakly_canonical(absolute(path));
  }

  static std::string unused_name(const std::string& output) {
    std::string name = output + ".partial.mc";
    for (int n = 2; std::filesystem::exists(name); ++n)
      name = output + ".partial-" + std::to_string(n) + ".mc";
    return name;
  }

  void resume(const Checkpoint& checkpoint) {
    const std::optional<Pattern> saved = checkpoint.resume();
    if (!saved) return;
    latest_ = *saved;
    saved_ = saved->generation();
    session_.note("resuming from " + checkpoint.path().string() + " at generation " +
                  with_commas(saved->generation()));
  }

  void save() {
    if (!checkpoint_ || saved_ == latest_.generation()) return;
    checkpoint_->save(latest_);
    saved_ = latest_.generation();
  }

  Session& session_;
  std::optional<Checkpoint> checkpoint_;
  Pattern latest_;
  std::optional<BigInt> saved_;
  double interval_;
  double due_;
  bool asked_for_;
};

int run(const Arguments& arguments) {
  if (arguments.count("--gens").has_value() == arguments.count("--to").has_value()) {
    throw InputError("give either --gens N or --to GEN (see 'hashlife run --help')");
  }
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  const BigInt end = last_generation(arguments, input.pattern);
  session.prepare_output(input);
  Keeper keeper(arguments, session, input.pattern);
  const Pattern start = keeper.latest();
  if (start.generation() > end) {
    throw InputError("the checkpoint is at generation " + with_commas(start.generation()) + ", beyond the " +
                     with_commas(end) + " asked for; choose another name, or remove it");
  }

  Control control = session.control(start, end);
  control.reached = [&keeper, show = control.reached](const Pattern& pattern) {
    show(pattern);
    keeper.reach(pattern);
  };
  try {
    const DeferSignals defer;
    keeper.finish(start.advance(end - start.generation(), control));
  } catch (const WriteError&) {
    throw;  // the checkpoint itself failed
  } catch (const InputError&) {
    if (session.seconds() > kWorthRescuingSeconds) keeper.rescue();
    throw;
  } catch (const std::exception&) {
    keeper.rescue();
    throw;
  }
  try {
    session.write(keeper.latest());
  } catch (const Error&) {
    if (session.seconds() > kWorthRescuingSeconds) keeper.try_rescue();
    throw;
  }
  Report report;
  report.describe(keeper.latest());
  if (arguments.has("--stats")) add_stats(report, session.universe().stats(), session.seconds());
  session.print(report);
  return kDone;
}

}  // namespace

Command run_command() {
  return {"run",
          "Advance a pattern by any number of generations",
          {"gosper-gun.rle --gens 1e12", "'b2o$2o$bo!' --gens 1103 -o ash.rle", "board.json --gens 1 -o -",
           "gemini.mc.gz --to 2^20 --memory 4G --checkpoint gemini-run.mc"},
          file_argument() +
              Options{{"--gens", "N", "Advance by this many generations"},
                      {"--to", "GEN", "Advance up to this generation"}} +
              output_options() +
              Options{{"--checkpoint", "FILE",
                       "Save progress here as Macrocell, and resume from it if it exists"},
                      {"--checkpoint-every", "SECONDS", "How often to save it (default: 60)"},
                      {"--stats", "", "Show nodes, hit rates, batch widths and collections by level"}} +
              evolving_options(),
          run};
}

}  // namespace hashlife::cli
