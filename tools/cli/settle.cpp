#include "hashlife/settle.hpp"

#include "cli/findings.hpp"
#include "cli/pieces.hpp"
#include "cli/session.hpp"

namespace hashlife::cli {
namespace {

void add_places(Report& report, const Settled& settled, Session& session, const Arguments& arguments) {
  constexpr int kMostPlacesUnasked = 10'000;
  BigInt count;
  for (const CensusEntry& entry : settled.census) count += entry.count;
  if (arguments.has("--places") || (arguments.has("--json") && count <= kMostPlacesUnasked))
    add_pieces(report, split(settled, session.control()), !arguments.has("--json"));
}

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
    const BigInt& generation = settled->ash.generation();
    report.add("generation", generation, generation == settled->lifespan ? "" : with_commas(generation));
    report.add("population", settled->ash.population());
    add_census(report, settled->census);
    add_places(report, *settled, session, arguments);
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
          file_argument() +
              Options{{"--max", "N", "The longest lifespan to look for (default: 1e6)"},
                      {"--places", "", "List each object with its place, as --json does for up to 10,000"}} +
              output_options() + evolving_options(),
          run_to_ash};
}

}  // namespace hashlife::cli
