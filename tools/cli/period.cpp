#include "hashlife/period.hpp"

#include "cli/findings.hpp"
#include "cli/session.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

void add_period(Report& report, const Period& found, const Pattern& start) {
  const BigInt& from = found.first.generation();
  report.add("kind", found.kind());
  report.add("period", found.period);
  report.add("dx", found.displacement.x);
  report.add("dy", found.displacement.y);
  report.add("speed", or_null(found.speed()), found.speed());
  report.add("from", from,
             from == start.generation()
                 ? ""
                 : "generation " + with_commas(from) + "; it is not periodic before then");
  report.add("population", found.first.population());
}

int period(const Arguments& arguments) {
  const std::optional<BigInt> claim = arguments.count("--expect");
  if (claim && arguments.has("--max"))
    throw InputError("give --max to search or --expect to prove, not both");
  const BigInt most = arguments.count("--max").value_or(kDefaultMostPeriod);
  Session session(arguments);
  const Pattern start = session.load(arguments.text("FILE"));
  const Control control =
      session.control(start, claim ? std::optional(start.generation() + *claim) : std::nullopt);
  const std::optional<Period> found =
      claim ? check_period(start, *claim, control) : find_period(start, most, control);
  const bool yes = found && (!claim || found->period == *claim);

  Report report;
  if (claim) {
    report.add(
        "proved", yes,
        yes     ? "yes"
        : found ? "NO: it comes back after " + with_commas(*claim) + " generations, but that is not the least"
                : "NO: it does not come back after " + with_commas(*claim) + " generations");
  }
  if (found) {
    add_period(report, *found, start);
    if (const auto facts = describe_object(*found, control)) {
      if (!facts->apgcode.empty()) report.add("apgcode", facts->apgcode);
      if (!facts->name.empty()) report.add("name", facts->name);
      add_measures(report, *facts);
    }
  } else {
    report.add("period", Json(),
               claim ? "" : "none up to " + with_commas(most) + ", setting in within as many generations");
    if (!claim) report.say(kSeeIdentify);
  }
  session.print(report);
  return yes ? kDone : kAnsweredNo;
}

}  // namespace

Command period_command() {
  return {"period",
          "Find or prove the least period and the displacement",
          {"xq4_6frc", "waterbear.mc.gz --json", "demonoid.mc.gz --expect 2097152"},
          file_argument() +
              Options{{"--max", "N", "The longest period to look for, and the latest start (default: 1e7)"},
                      {"--expect", "P", "Prove that P is the least period of the pattern as it stands"}} +
              evolving_options(),
          period};
}

}  // namespace hashlife::cli
