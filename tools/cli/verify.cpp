#include "hashlife/verify.hpp"

#include "cli/session.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

void add_mismatch(Report& report, const Mismatch& mismatch, const Rule& rule, const std::string& other) {
  const auto described = [&](unsigned state) {
    return rule.many_states() || state > 1 ? "in state " + std::to_string(state)
           : state == 1                    ? "alive"
                                           : "dead";
  };
  report.add("generation", mismatch.generation);
  report.add("cell", Json(mismatch.cell),
             text_of(mismatch.cell) + " is " + described(mismatch.plain_state) +
                 " in the plain stepper and " + described(mismatch.other_state) + " in " + other);
  report.add("plain_alive", mismatch.plain_alive, "");
  report.add("plain_state", BigInt(mismatch.plain_state), "");
}

void add_coverage(Report& report, const SpotCoverage& coverage) {
  const std::string side = std::to_string(coverage.window_side);
  report.add("covered",
             Json{{"samples", BigInt(coverage.samples)},
                  {"windows", BigInt(coverage.windows)},
                  {"window_side", BigInt(coverage.window_side)},
                  {"generations_each", coverage.generations_each},
                  {"live_cells", BigInt(coverage.live_cells)}},
             with_commas(coverage.windows) + " windows of " + side + "x" + side + " holding " +
                 with_commas(coverage.live_cells) + " live cells, at " + with_commas(coverage.samples) +
                 " points in time, each followed for " + with_commas(coverage.generations_each) +
                 " generations; the rest was not checked");
}

// bgolly's RLE holds no position, so a right result of its own would seem wrong.
Pattern placed_result(Session& session, const Arguments& arguments, const Pattern& start,
                      const BigInt& generations) {
  const Loaded result = session.read(arguments.text("--against"));
  const BigInt& generation = result.pattern.generation();
  if (!generation.is_zero() && generation != start.generation() + generations) {
    session.note("the result says that it is at generation " + with_commas(generation));
  }
  const std::optional<Rect> box = result.pattern.extent();
  if (result.has_position || !box) return result.pattern;
  const std::optional<Rect> expected = start.advance(generations, session.control(start)).extent();
  if (!expected || expected->corner() == box->corner()) return result.pattern;
  session.note("the result holds no position, so only its shape is checked");
  return result.pattern.shifted(expected->corner() - box->corner());
}

int check(const Arguments& arguments) {
  const BigInt generations = arguments.count("--gens").value_or(0);
  Session session(arguments);
  const Pattern start = session.load(arguments.text("FILE"));
  VerifyOptions options;
  options.spot = arguments.has("--spot");
  options.samples = arguments.number("--samples", 2, 1'000'000).value_or(options.samples);
  options.seed = arguments.count("--seed").value_or(options.seed).low_bits();
  if (arguments.has("--against")) options.against = placed_result(session, arguments, start, generations);
  options.refuse_hours = !arguments.has("--time-limit");
  options.control = session.control(start, start.generation() + generations);

  const Verdict verdict = verify(start, generations, options);
  Report report;
  report.add("ok", verdict.ok(), verdict.ok() ? "yes" : "NO");
  if (verdict.mismatch) {
    add_mismatch(report, *verdict.mismatch, start.rule(), options.against ? "the result" : "the engine");
  } else {
    report.add("generation", start.generation() + generations);
  }
  if (verdict.coverage) {
    add_coverage(report, *verdict.coverage);
  } else {
    report.add("covered", std::string("every cell"));
  }
  session.print(report);
  return verdict.ok() ? kDone : kAnsweredNo;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check the engine, or another program's result, against the plain stepper",
          {"acorn.rle --gens 5206", "acorn.rle --gens 1000 --against theirs.mc",
           "gosper-gun.rle --gens 1e12 --spot"},
          file_argument() +
              Options{{"--gens", "N", "The length of the jump", Option::kRequired},
                      {"--against", "FILE", "Check this result instead of the engine's"},
                      {"--spot", "", "Check busy windows along the way, so that any length can be checked"},
                      {"--samples", "N", "Points in time for --spot (default: 16)"},
                      {"--seed", "N", "Chooses the windows for --spot (default: 1)"}} +
              evolving_options(),
          check};
}

}  // namespace hashlife::cli
