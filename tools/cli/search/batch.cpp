#include "hashlife/batch.hpp"

#include <iostream>

#include "cli/search/counter.hpp"
#include "cli/search/row_file.hpp"
#include "cli/session.hpp"
#include "cli/signals.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

BatchJob job_of(const Arguments& arguments) {
  BatchJob job{BatchJob::task_named(arguments.text("TASK"))};
  const bool runs = job.task == BatchJob::Task::kRun;
  if (runs && (!arguments.has("--gens") || arguments.has("--max")))
    throw InputError("batch run takes --gens, not --max");
  if (!runs && arguments.has("--gens"))
    throw InputError("batch " + arguments.text("TASK") + " takes --max, not --gens");
  job.generations = arguments.count(runs ? "--gens" : "--max");
  const std::filesystem::path input = arguments.text("INPUT");
  job.read = read_options(arguments, std::filesystem::is_directory(input) ? input / "" : input);
  job.item_seconds = arguments.seconds("--item-time-limit").value_or(job.item_seconds);
  return job;
}

bool wants_csv(const Arguments& arguments, const std::string& output) {
  if (output.ends_with(".gz"))
    throw InputError("rows are added as they finish, so " + output + " cannot be packed");
  const bool csv = arguments.has("--format") ? arguments.choice("--format", {"jsonl", "json", "csv"}) == 2
                                             : output.ends_with(".csv");
  if (csv && output.empty() && arguments.has("--json"))
    throw InputError("give --json or --format csv, not both");
  return csv;
}

std::vector<BatchItem> items_of(const std::string& input, const std::string& output) {
  std::error_code ignored;
  if (std::filesystem::equivalent(input, output, ignored))
    throw InputError("the output would replace the input, " + input);
  std::vector<BatchItem> items = input == "-" ? batch_items(std::cin) : batch_items(input);
  // The output may lie among the patterns.
  std::erase_if(items, [&](const BatchItem& item) {
    return !item.file.empty() && std::filesystem::equivalent(item.file, output, ignored);
  });
  if (items.empty())
    throw InputError("there are no patterns in " + (input == "-" ? "standard input" : input));
  return items;
}

int batch(const Arguments& arguments) {
  const BatchJob job = job_of(arguments);
  arguments.choice("--engine", {"auto", "hashlife"});
  Session session(arguments);
  Counter counter(arguments, "items");
  std::string output = arguments.text("--output");
  if (output == "-" || output == "/dev/stdout") output.clear();
  const RowText text(job, wants_csv(arguments, output));
  std::vector<BatchItem> items = items_of(arguments.text("INPUT"), output);
  std::vector<std::string> keys;
  keys.reserve(items.size());
  for (const BatchItem& item : items) keys.push_back(batch_key(item, job));
  RowFile file(output, text, job, std::move(keys), arguments.has("--retry"));

  std::vector<std::size_t> positions;
  std::vector<BatchItem> left;
  for (std::size_t position = 0; position < items.size(); ++position) {
    if (file.has(position)) continue;
    positions.push_back(position);
    left.push_back(std::move(items[position]));
  }
  const std::size_t resumed = items.size() - left.size();
  if (resumed > 0)
    counter.note("resuming: " + output + " has " + with_commas(resumed) + " of the rows already");

  std::size_t done = 0;
  auto options = resources<BatchOptions>(arguments);
  options.finished = [&](std::size_t index, const BatchRow& row) {
    if (output.empty()) counter.clear();
    file.add(positions[index], row);
    counter.show(++done, left.size());
  };
  try {
    const DeferSignals defer;
    run_batch(left, job, options, counter.control());
    file.finish();
  } catch (const Cancelled&) {
    file.finish();
    if (!output.empty())
      counter.note(output + " has " + with_commas(resumed + done) + " rows; the same command resumes");
    throw;
  }
  counter.clear();
  Report report;
  report.add("items", BigInt(items.size()));
  report.add("resumed", BigInt(resumed));
  report.add("errors", BigInt(file.failures()));
  if (!output.empty()) session.print(report);
  if (output.empty() && file.failures() > 0)
    counter.note("rows with errors: " + with_commas(file.failures()));
  return file.failures() == 0 ? kDone : kAnsweredNo;
}

}  // namespace

Command batch_command() {
  return {"batch",
          "Apply run, period or settle to many patterns, a row for each",
          {"period patterns/ -o periods.csv", "run list.txt --gens 1e6 -o rows.jsonl",
           "settle - --max 1e5 --item-time-limit 5 < list.txt"},
          Options{{"TASK", "NAME", "run, period or settle", Option::kRequired},
                  {"INPUT", "PATH",
                   "A folder, or a list with a pattern or a file name on each line; - for standard input",
                   Option::kRequired},
                  {"--gens", "N", "For run: advance each by N generations"},
                  {"--max", "N", "For period and settle: as in those commands"},
                  {"-o,--output", "FILE", "Write the rows here, and resume from those that it holds"},
                  {"--format", "NAME", "jsonl or csv (default: csv if the name ends in .csv)"},
                  {"--item-time-limit", "SECONDS",
                   "Give an item an error row after this long; 0 for never (default: 60)"},
                  {"--retry", "", "On resuming, run again the items whose rows are errors"}} +
              search_options(),
          batch};
}

}  // namespace hashlife::cli
