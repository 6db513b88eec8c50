#include "hashlife/synthesis.hpp"

#include "cli/results.hpp"

namespace hashlife::cli {
namespace {

Json json_of(const RecipeClash& clash) {
  return {{"ship", clash.ship},
          {"other", clash.other},
          {"is_target", clash.is_target},
          {"generations_ago", clash.generations_ago}};
}

int check_recipe(const Arguments& arguments) {
  const BigInt most = arguments.count("--max").value_or(kDefaultMostLifespan);
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  std::optional<Pattern> expected;
  if (arguments.has("--expect"))
    expected = session.load(arguments.text("--expect") == "0" ? "!" : arguments.text("--expect"));
  session.prepare_output(input);
  const SynthesisCheck check = check_synthesis(input.pattern, expected, most, session.control(input.pattern));
  Report report;
  report.add("valid", check.fault.empty(), check.fault.empty() ? "yes" : "NO: " + check.fault);
  report.add("fault", or_null(check.fault), "");
  report.add("gliders", BigInt(check.gliders));
  report.add("cost", BigInt(check.cost),
             check.cost == check.gliders ? "" : with_commas(check.cost) + " ships");
  add_counts(report, "ships", check.ships, check.cost != check.gliders);
  report.add("target", check.target.population(),
             check.target.empty() ? "" : with_commas(check.target.population()) + " cells");
  report.add("rewindable", check.rewindable, check.rewindable ? "yes" : "NO");
  report.add("clash", check.clash ? json_of(*check.clash) : Json(), "");
  if (check.product) {
    session.write(check.product->ash);
    report.add("lifespan", check.product->lifespan);
    add_counts(report, "census", check.product->census);
  } else {
    report.add("lifespan", Json(), "");
    report.add("census", Json(),
               check.was_run ? "unknown: not settled within " + with_commas(most) + " generations"
                             : "unknown: the recipe is wider than --max generations, so it was not run");
    if (arguments.has("--output")) session.note("there is no product to write");
  }
  report.add("apgcode", or_null(check.apgcode), check.apgcode);
  session.print(report);
  return check.fault.empty() ? kDone : kAnsweredNo;
}

}  // namespace

Command synthesis_command() {
  return {"synthesis",
          "Check that a recipe's gliders can come from afar, and what they make",
          {"'o$b2o$2o3$7b3o$7bo$8bo!' --expect xs5_253", "recipe.rle --json -o product.rle"},
          file_argument() +
              Options{{"--expect", "APGCODE",
                       "All that it must leave, as an apgcode, RLE or a file; 0 for nothing"},
                      {"--max", "N", "Run it for at most this many generations (default: 1e6)"}} +
              output_options() + evolving_options(),
          check_recipe};
}

}  // namespace hashlife::cli
