#include "hashlife/batch.hpp"

#include "cli/lists.hpp"
#include "cli/session.hpp"
#include "hashlife/error.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

BatchJob job_of(Console& console, const Arguments& arguments) {
  BatchJob job{BatchJob::task_named(arguments.text("TASK"))};
  const bool runs = job.task == BatchJob::Task::kRun;
  if (runs && (!arguments.has("--gens") || arguments.has("--max")))
    throw InputError("batch run takes --gens, not --max");
  if (!runs && arguments.has("--gens"))
    throw InputError("batch " + arguments.text("TASK") + " takes --max, not --gens");
  job.generations = arguments.count(runs ? "--gens" : "--max");
  const std::filesystem::path input = arguments.text("INPUT");
  job.read = read_options(console, arguments, std::filesystem::is_directory(input) ? input / "" : input);
  job.item_seconds = arguments.seconds("--item-time-limit").value_or(job.item_seconds);
  return job;
}

RowOutput output_of(const Arguments& arguments) {
  RowOutput output{.path = arguments.text("--output", "-"), .retry = arguments.has("--retry")};
  if (output.path.empty() || output.path == "/dev/stdout") output.path = "-";
  if (arguments.has("--format")) output.csv = arguments.choice("--format", {"jsonl", "json", "csv"}) == 2;
  if (output.csv == true && output.path == "-" && arguments.has("--json"))
    throw InputError("give --json or --format csv, not both");
  return output;
}

int batch(const Arguments& arguments) {
  const Resources resources(arguments);
  Console console(arguments, resources.time_limit);
  const BatchJob job = job_of(console, arguments);
  const RowOutput output = output_of(arguments);
  const bool is_piped = output.path == "-";
  Batch batch(items_of(arguments.text("INPUT"), output.path, console.limits()), job, output,
              resources.universe.memory);
  const auto watch = [&, control = console.control()] {
    // On a terminal the rows themselves are the progress.
    if (!is_piped || !platform::is_terminal(platform::Stream::kOutput))
      console.count(batch.counts().made, std::nullopt, "items");
    return control.should_stop();
  };
  try {
    const platform::DeferSignals defer;
    batch.run(resources.as<BatchOptions>(console), {watch});
  } catch (const Cancelled&) {
    const Batch::Counts counts = batch.counts();
    if (names_a_file(output.path)) {
      console.note(output.path.string() + " has " + with_commas(counts.resumed + counts.made) +
                   " rows; the same command resumes");
    }
    throw;
  }
  const Batch::Counts counts = batch.counts();
  Report report;
  report.add("items", BigInt(counts.items));
  report.add("resumed", BigInt(counts.resumed));
  report.add("errors", BigInt(counts.errors));
  if (!is_piped) console.print(report);
  if (is_piped && counts.errors > 0) console.note("rows with errors: " + with_commas(counts.errors));
  return counts.errors == 0 ? kDone : kAnsweredNo;
}

}  // namespace

Command batch_command() {
  return {"batch",
          "Apply run, period, settle or identify to many patterns, a row for each",
          {"period patterns/ -o periods.csv", "run list.txt --gens 1e6 -o rows.jsonl",
           "settle - --max 1e5 --item-time-limit 5 < list.txt"},
          Options{{"TASK", "NAME", "run, period, settle or identify", Option::kRequired},
                  {"INPUT", "PATH",
                   "A folder, or a list with a pattern or a file name on each line; - for standard input",
                   Option::kRequired},
                  {"--gens", "N", "For run: advance each by N generations"},
                  {"--max", "N", "For the other tasks: as in those commands"},
                  {"-o,--output", "FILE", "Write the rows here, and resume from those that it holds"},
                  {"--format", "NAME", "jsonl or csv (default: csv if the name ends in .csv)"},
                  {"--item-time-limit", "SECONDS",
                   "Give an item an error row after this long; 0 for never (default: 60)"},
                  {"--retry", "", "On resuming, run again the items whose rows are errors"}} +
              search_options(),
          batch};
}

}  // namespace hashlife::cli
