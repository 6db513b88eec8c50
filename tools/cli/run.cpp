
#include "cli/long_run.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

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
    levels.push_back(Json{{"level", BigInt(level.level)},
                          {"nodes", BigInt(level.nodes)},
                          {"lookups", BigInt(level.lookups)},
                          {"computed", BigInt(level.computed)},
                          {"hit_rate", hit_rate},
                          {"batch_width", width},
                          {"collected", BigInt(level.collected)}});
  }
  report.add("stats",
             Json{{"seconds", seconds},
                  {"kernel", stats.kernel},
                  {"threads", BigInt(stats.threads)},
                  {"peak_table_bytes", BigInt(stats.peak_memory)},
                  {"collections", BigInt(stats.collections)},
                  {"direct_squares", BigInt(stats.direct_squares)},
                  {"stream_leaps", BigInt(stats.stream_leaps)},
                  {"tile_steps", BigInt(stats.tile_steps)},
                  {"beat", BigInt(stats.beat)},
                  {"levels", levels}},
             fixed(seconds, 3) + " s, kernel " + stats.kernel + ", threads " + std::to_string(stats.threads) +
                 ", tables " + size_text(stats.peak_memory) + " at most, collections " +
                 with_commas(stats.collections) + ", 64x64 squares stepped whole " +
                 with_commas(stats.direct_squares) + ", slices on the stream engine " +
                 with_commas(stats.stream_leaps) + ", tiles stepped " + with_commas(stats.tile_steps) +
                 ", beat " + with_commas(stats.beat));
  const DeviceStats& device = stats.device;
  if (!device.name.empty()) {
    report.add("device",
               Json{{"name", device.name},
                    {"squares", BigInt(device.squares)},
                    {"tile_steps", BigInt(device.tile_steps)},
                    {"launches", BigInt(device.launches)},
                    {"waits", BigInt(device.waits)},
                    {"collections", BigInt(device.collections)},
                    {"peak_bytes", BigInt(device.peak_memory)}},
               device.name + ": squares " + with_commas(device.squares) + ", tiles stepped " +
                   with_commas(device.tile_steps) + ", launches " + with_commas(device.launches) +
                   ", waits " + with_commas(device.waits) + ", collections " +
                   with_commas(device.collections) + ", memory " + size_text(device.peak_memory) +
                   " at most");
  }
  report.say("\n" + table(rows, 0));
}

int run(const Arguments& arguments) {
  if (arguments.count("--gens").has_value() == arguments.count("--to").has_value()) {
    throw InputError("give either --gens N or --to GEN (see 'hashlife run --help')");
  }
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  const BigInt end = last_generation(arguments, input.pattern);
  session.prepare_output(input);
  LongRun long_run(arguments, session, input.pattern);
  const Pattern result = long_run.run(end, [&](const Pattern& from, const Control& control) {
    return from.advance(end - from.generation(), control);
  });
  long_run.write(result);
  Report report;
  report.describe(result);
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
              output_options() + checkpoint_options() +
              Options{{"--stats", "", "Show nodes, hit rates, batch widths and collections by level"}} +
              evolving_options(),
          run};
}

}  // namespace hashlife::cli
