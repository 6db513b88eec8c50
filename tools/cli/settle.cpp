#include "hashlife/settle.hpp"

#include "cli/findings.hpp"
#include "cli/session.hpp"

namespace hashlife::cli {
namespace {

int run_to_ash(const Arguments& arguments) {
  const BigInt most = arguments.count("--max").value_or(kDefaultMostLifespan);
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  session.prepare_output(input);
  const std::optional<Settled> settled = settle(input.pattern, most, session.control(input.pattern));
  Report report;
  report.add("settled", settled.has_value(),
             settled ? "" : "NO: not settled within " + with_commas(most) + " generations");
  if (settled) {
    session.write(settled->ash);
    report.add("lifespan", settled->lifespan);
    report.add("population", settled->ash.population());
    add_census(report, settled->census);
  } else {
    report.add("lifespan", Json(), "");
    report.say(kSeeIdentify);
  }
  session.print(report);
  return settled ? kDone : kAnsweredNo;
}

}  // namespace

Command settle_command() {
  return {"settle",
          "Find the lifespan, and take a census of what is left",
          {"'b2o$2o$bo!'", "lidka.rle --json -o ash.rle", "soup.rle --max 1e7"},
          file_argument() + Options{{"--max", "N", "The longest lifespan to look for (default: 1e6)"}} +
              output_options() + evolving_options(),
          run_to_ash};
}

}  // namespace hashlife::cli
