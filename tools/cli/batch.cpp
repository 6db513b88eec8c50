#include "hashlife/batch.hpp"

#include "cli/searching.hpp"

namespace hashlife::cli {
namespace {

struct RunBatch : Searching<Session> {
  Text task{this, "TASK", "NAME", "run, period, settle or identify", kRequired};
  Text input{
      this, "INPUT", "PATH",
      "A folder, a zip archive, or a list with a pattern or a file name on each line; - for standard input",
      kRequired};
  Count gens{this, "--gens", "N", "For run: advance each by N generations"};
  Count most{this, "--max", "N", "For the other tasks: as in those commands"};
  Text output{this, "-o,--output", "FILE", "Write the rows here, and resume from those that it holds"};
  Number format{this, "--format", "NAME", "jsonl or csv (default: csv if the name ends in .csv)",
                one_of({"jsonl", "json", "csv"})};
  Seconds item_limit{this, "--item-time-limit", "SECONDS",
                     "Give an item an error row after this long; 0 for never (default: 60)"};
  Flag retry{this, "--retry", "On resuming, run again the items whose rows are errors"};

  int work() override {
    const BatchJob::Task kind = BatchJob::task_named(*task);
    const bool runs = kind == BatchJob::Task::kRun;
    if (runs && (!gens || most)) throw InputError("batch run takes --gens, not --max");
    if (!runs && gens) throw InputError("batch " + *task + " takes --max, not --gens");
    const bool is_piped = (*output).empty() || *output == "-" || *output == "/dev/stdout";
    const std::string path = is_piped ? "-" : *output;
    if (*format == 2 && is_piped && json_) throw InputError("give --json or --format csv, not both");
    auto [items, how] = open_list(*input, path);
    Batch batch(std::move(items), {kind, (runs ? gens : most).if_given(), how, item_limit.value_or(60)},
                search_options(path), {format ? std::optional(*format == 2) : std::nullopt, retry.given()});
    // On a terminal the rows themselves are the progress.
    run_search(batch, path, is_piped && platform::is_terminal(platform::Stream::kOutput) ? "" : "rows");
    if (is_piped && batch.errors() > 0) note("rows with errors: " + with_commas(batch.errors()));
    if (is_piped) return batch.errors() == 0 ? kDone : kAnsweredNo;
    Report report;
    report.add("items", batch.count());
    report.add("resumed", batch.resumed());
    report.add("errors", batch.errors());
    return print(report, batch.errors() == 0);
  }
};

}  // namespace

Entries batch_commands() {
  return {{"batch",
           make<RunBatch>,
           "Apply run, period, settle or identify to many patterns, a row for each",
           {"period patterns/ -o periods.csv", "run list.txt --gens 1e6 -o rows.jsonl",
            "settle - --max 1e5 --item-time-limit 5 < list.txt"}}};
}

}  // namespace hashlife::cli
