// `census` and `collide` differ only in where their patterns come from.

#include "cli/findings_report.hpp"
#include "cli/lists.hpp"
#include "cli/results.hpp"
#include "hashlife/sweep.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

Options sweep_job_options() {
  return {
      {"--want", "APGCODE", "Keep those that make this; give it again for more products", Option::kRepeated},
      {"--clean", "", "Keep those that leave nothing but what is asked for"},
      {"--ships-out", "RANGE", "Keep those that send out so many spaceships: 0, 1.., 2..4"},
      {"--lifespan", "RANGE", "Keep those that last so long: ..50, 1000.."},
      {"--max", "N", "List a pattern as unsettled if it lives longer (default: 1e5)"},
      {"--max-population", "N", "List a pattern as unsettled if it grows larger (default: 1e5)"},
      {"--index", "FILE", "Like --checkpoint, and with all that the spark command needs"},
      {"--checkpoint", "FILE", "Save the findings here as they come, and resume from them"},
      {"--checkpoint-every", "SECONDS", "How often to save them (default: 10)"},
      {"--part", "K/N", "Do only share K of N, counting from 0"}};
}

Options collision_plan_options() {
  return {
      {"--gliders", "N", "How many gliders"},
      {"--ship", "PATTERN", "Another ship, from any direction", Option::kRepeated},
      {"--with", "TARGET", "A still life, oscillator or spaceship to hit"},
      {"--lanes", "RANGE", "How far from the middle ships hit: 0 is dead centre (default: all that touch)"},
      {"--timings", "RANGE",
       "Generations from one contact to the next: ..20 (default: until it has settled)"},
      {"--target", "FATE", "Keep those in which the target stays, moves or is gone"}};
}

Options sweep_output_options() {
  return Options{{"--merge", "", "Add up saved findings, and report the sum"},
                 {"-o,--output", "FILE",
                  "Those kept, as one .rle or .mc, a .txt list, or a .png or .svg sheet; any other name is a "
                  "checkpoint"}} +
         Results::options() + search_options();
}

std::optional<Between> range_of(const Arguments& arguments, const std::string& name) {
  try {
    return arguments.has(name) ? std::optional(Between::parse(arguments.text(name))) : std::nullopt;
  } catch (const InputError& cause) {
    throw InputError(name + ": " + cause.what() + "; a range is like 5, 5..9, 5.. or ..9");
  }
}

SweepJob sweep_job_of(Console& console, const Arguments& arguments, const std::filesystem::path& beside) {
  SweepJob job{read_options(console, arguments, beside)};
  job.most_lifespan = arguments.number("--max", 0, ~0U).value_or(job.most_lifespan);
  job.most_population = arguments.number("--max-population", 0, ~0U).value_or(job.most_population);
  job.sieve = {arguments.all("--want"), arguments.has("--clean"),
               Sieve::target_named(arguments.text("--target", "any")),
               range_of(arguments, "--ships-out").value_or(Between()),
               range_of(arguments, "--lifespan").value_or(Between())};
  job.index = arguments.has("--index");
  return job;
}

// Where the findings themselves are saved; empty for nowhere.
std::string findings_file(const Arguments& arguments) {
  std::vector<std::string> files;
  for (const std::string name : {"--index", "--checkpoint", "--output"}) {
    if (arguments.has(name) && (name != "--output" || !Results::can_write(arguments.text(name))))
      files.push_back(arguments.text(name));
  }
  if (files.size() > 1) {
    throw InputError("the findings can be saved in one file, not both " + files[0] + " and " + files[1] +
                     "; for the patterns, end -o in .rle, .txt, .png or .svg");
  }
  if (!files.empty() && !names_a_file(files[0]))
    throw InputError("findings cannot be resumed from " + files[0]);
  return files.empty() ? "" : files[0];
}

SweepOptions sweep_options_of(const Arguments& arguments, Console& console) {
  auto options = Resources(arguments).as<SweepOptions>(console);
  options.file = findings_file(arguments);
  options.seconds_between_saves =
      arguments.seconds("--checkpoint-every").value_or(options.seconds_between_saves);
  const std::vector<std::string> part = parts_of(arguments.text("--part", "0/1"), "/");
  if (part.size() != 2) throw InputError("--part: expected K/N, like 0/100");
  options.parts = Arguments({{"--part", part[1]}}).number("--part", 1, ~0U).value_or(1);
  options.part = Arguments({{"--part", part[0]}}).number("--part", 0, options.parts - 1).value_or(0);
  return options;
}

int deliver_findings(Results& results, const Findings& findings) {
  results.deliver(findings_report(findings), findings.rule, findings.results());
  const bool found_none = findings.is_filtered && findings.is_complete() && findings.kept.empty();
  return findings.errors.count > 0 || found_none ? kAnsweredNo : kDone;
}

int merge_findings(const Arguments& arguments, const std::vector<std::string>& paths) {
  for (const Option& option :
       sweep_job_options() + collision_plan_options() + Options{{"--rule"}, {"--grid"}}) {
    if (arguments.has(option.names)) throw InputError(option.names + " does not go with --merge");
  }
  if (paths.empty()) throw InputError("--merge needs one file of findings or more");
  Session session(arguments);
  Results results(arguments, session);
  const std::string file = findings_file(arguments);
  const std::optional<OutputLock> lock = file.empty() ? std::nullopt : std::optional(OutputLock(file));
  const Findings sum =
      Findings::load_all({paths.begin(), paths.end()}, session.limits(Resources(arguments).universe.memory));
  if (!file.empty()) {
    const platform::DeferSignals defer;
    sum.save(file);
  }
  return deliver_findings(results, sum);
}

int run_sweep(const Arguments& arguments, Session& session, const SweepJob& job, ItemSource list) {
  const SweepOptions options = sweep_options_of(arguments, session);
  const std::string unit = job.collisions ? "collisions" : "patterns";
  Results results(arguments, session);
  Sweep sweep(job, std::move(list), options, session.control());
  const std::uint64_t resumed = sweep.patterns();
  if (resumed > 0)
    session.note("resuming from " + options.file.string() + ", which holds " + with_commas(resumed) + " " +
                 unit);
  const auto watch = [&, control = session.control()] {
    session.count(sweep.patterns() - resumed, std::nullopt, unit);
    return control.should_stop();
  };
  Findings findings;
  try {
    const platform::DeferSignals defer;
    sweep.run({watch});
    findings = sweep.finish();
  } catch (const Cancelled&) {
    if (!options.file.empty())
      session.note(options.file.string() + " holds " + with_commas(sweep.patterns()) + " " + unit +
                   "; the same command resumes");
    throw;
  }
  if (const double seconds = session.seconds(); seconds >= 1) {
    const std::uint64_t ran = findings.patterns - resumed;
    session.note("ran " + with_commas(ran) + " " + unit + " in " + fixed(seconds, 1) + " s, " +
                 fixed(static_cast<double>(ran) / seconds, 0) + " a second");
  }
  return deliver_findings(results, findings);
}

int census_of_list(const Arguments& arguments) {
  const std::vector<std::string> lists = arguments.all("LIST");
  if (arguments.has("--merge")) return merge_findings(arguments, lists);
  if (lists.size() != 1) throw InputError("give one list or folder of patterns, or - for standard input");
  const std::filesystem::path input = lists[0];
  if (arguments.has("--output") && is_one_file(arguments.text("--output"), input))
    throw InputError("the output would replace the input, " + input.string());
  Session session(arguments);
  const SweepJob job =
      sweep_job_of(session, arguments, std::filesystem::is_directory(input) ? input / "" : input);
  const std::string file = findings_file(arguments);
  return run_sweep(arguments, session, job,
                   items_of(input, file.empty() ? arguments.text("--output") : file, session.limits()));
}

int collide(const Arguments& arguments) {
  if (arguments.has("--merge")) return merge_findings(arguments, arguments.all("FINDINGS"));
  if (arguments.has("FINDINGS"))
    throw InputError("give a target after --with, or saved findings after --merge");
  Session session(arguments);
  SweepJob job = sweep_job_of(session, arguments, {});
  CollisionPlan& plan = job.collisions.emplace();
  plan.gliders = arguments.number("--gliders", 0, CollisionPlan::kMostPieces).value_or(0);
  for (const std::string& ship : arguments.all("--ship")) plan.ships.push_back(session.load(ship));
  if (arguments.has("--with")) plan.target = session.load(arguments.text("--with"));
  plan.lanes = range_of(arguments, "--lanes").value_or(Between());
  plan.timings = range_of(arguments, "--timings");
  return run_sweep(arguments, session, job, {});
}

}  // namespace

Command census_command() {
  return {"census",
          "Take one census of many patterns, and keep those that make something",
          {"list.txt.gz -o list.findings", "patterns/ --json", "- --want xq4_6frc -o lwss.txt < list.txt",
           "--merge part*.findings"},
          Options{{"LIST", "PATH", "A folder, a list with a pattern or a file name on each line, or -",
                   Option::kRepeated}} +
              sweep_job_options() + sweep_output_options(),
          census_of_list};
}

Command collide_command() {
  return {"collide",
          "List the distinct collisions of ships, and keep those that make something",
          {"--gliders 2 -o all.png", "--gliders 3 --want xq4_6frc --clean -o lwss.rle",
           "--gliders 1 --with xs7_178c --target stays", "--gliders 3 --index three.findings"},
          Options{{"FINDINGS", "FILE", "Saved findings, for --merge", Option::kRepeated}} +
              collision_plan_options() + sweep_job_options() + sweep_output_options(),
          collide};
}

}  // namespace hashlife::cli
