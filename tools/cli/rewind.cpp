#include "hashlife/rewind.hpp"

#include "cli/session.hpp"

namespace hashlife::cli {
namespace {

int run_backwards(const Arguments& arguments) {
  const BigInt generations = arguments.count("--gens").value_or(0);
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  session.prepare_output(input);
  const std::optional<Pattern> earlier = rewind(input.pattern, generations, session.control());
  if (!earlier) {
    Report report;
    report.add("rewindable", false, "NO: its objects would have met");
    session.print(report);
    return kAnsweredNo;
  }
  if (generations > input.pattern.generation())
    session.note("generations cannot be negative, so the result is called generation " +
                 with_commas(earlier->generation()));
  return session.deliver(*earlier);
}

}  // namespace

Command rewind_command() {
  return {"rewind",
          "Run a periodic pattern, or separate periodic objects, backwards",
          {"synthesis.rle --gens 100 -o earlier.rle", "xq4_153 --gens 1e12"},
          file_argument() + Options{{"--gens", "N", "Go back this many generations", Option::kRequired}} +
              output_options() + evolving_options(),
          run_backwards};
}

}  // namespace hashlife::cli
