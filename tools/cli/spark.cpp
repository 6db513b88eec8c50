#include "hashlife/spark.hpp"

#include "cli/results.hpp"

namespace hashlife::cli {
namespace {

int look_up_spark(const Arguments& arguments) {
  if (arguments.has("--output") && !Results::can_write(arguments.text("--output")))
    throw InputError("-o: end the name in .rle, .mc, .txt, .png or .svg");
  Session session(arguments);
  Results results(arguments, session);
  const SparkSources found =
      find_spark(session.load(arguments.text("FILE")), arguments.text("--index"), session.control());
  if (!found.is_complete) session.note("the index holds only a part of its search");
  std::vector<const Finding*> findings;
  findings.reserve(found.sources.size());
  for (const SparkSource& source : found.sources) findings.push_back(&source.finding);
  Report report;
  report.add("rule", found.rule.name());
  report.add("searched", BigInt(found.searched));
  report.add("found", BigInt(findings.size()));
  const auto fields = [&](std::size_t i, Json& json) {
    json["generation"] = BigInt(found.sources[i].generation);
    json["x"] = found.sources[i].corner.x;
    json["y"] = found.sources[i].corner.y;
  };
  results.deliver(
      report, found.rule, findings,
      {"generation", [&](std::size_t i) { return with_commas(found.sources[i].generation); }, fields});
  return findings.empty() ? kAnsweredNo : kDone;
}

}  // namespace

Command spark_command() {
  return {"spark",
          "Look up the collisions that pass through a small pattern",
          {"'3o$obo$obo!' --index three.findings", "spark.rle --index three.findings -o ways.rle"},
          file_argument() +
              Options{{"--index", "FILE", "What collide or census saved with --index", Option::kRequired},
                      {"-o,--output", "FILE",
                       "The collisions, as one .rle or .mc, a .txt list, or a .png or .svg sheet"}} +
              Results::options() + reading_options(),
          look_up_spark};
}

}  // namespace hashlife::cli
