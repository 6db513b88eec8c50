// `census` and `collide` differ only in where their patterns come from. `spark` looks in what they saved.

#include "cli/listing.hpp"
#include "cli/searching.hpp"
#include "hashlife/object_names.hpp"
#include "hashlife/spark.hpp"
#include "hashlife/sweep.hpp"

namespace hashlife::cli {
namespace {

std::string why_incomplete(const Findings& findings) {
  if (findings.is_complete()) return "";
  if (findings.is_finished()) return "NO: some reactions were cut short";
  if (!findings.units) return "NO: unfinished, since the list was not read to its end";
  return "NO: unfinished, with " + with_commas(findings.done.size()) + " of " + with_commas(*findings.units) +
         " units of work done";
}

// It depends on the findings alone, so that equal ones print alike.
Report findings_report(const Findings& findings) {
  constexpr std::size_t kShown = 3;
  Report report(findings, {{"complete", why_incomplete(findings)}});
  if (findings.open_ended > 0) {
    report.label("open ended", with_commas(findings.open_ended) +
                                   " of the reactions: their ships can be hit later still, with --timings");
  }
  for (const auto& [key, tally] :
       {std::pair("cut short", &findings.cut_short), std::pair("unsettled", &findings.unsettled),
        std::pair("errors", &findings.errors)}) {
    if (tally->count > 0) report.label(key, with_commas(tally->count));
    for (std::size_t i = 0; const auto& [number, id] : tally->samples) {
      if (i++ <= kShown) report.say("  " + (i <= kShown ? printable(id) : "..."));
    }
  }
  if (!findings.longest_lived.empty()) {
    const Finding& first = findings.longest_lived[0];
    report.label("longest", with_commas(first.lifespan.value_or(0)) + " generations: " + first.id());
  }
  if (findings.is_filtered) {
    report.label("kept", with_commas(findings.kept.size()));
    return report;
  }
  Rows rows{{"apgcode", "name", "count", "first from"}};
  const std::vector<CensusEntry> entries = findings.census(findings.rule);
  for (const auto& [apgcode, name, count] : entries) {
    const std::vector<std::string> ids = findings.objects.at(apgcode).ids();
    rows.push_back({apgcode, name, with_commas(count), ids.empty() ? "" : ids[0]});
  }
  report.tabulate(rows, entries, speeds_in(entries, findings.rule), true);
  return report;
}

Between parse_between(const std::string& text) {
  try {
    return Between::parse(text);
  } catch (const InputError& cause) {
    throw InputError(cause.what() + std::string("; a range is like 5, 5..9, 5.. or ..9"));
  }
}

struct Sweeping : Resumable<Listing> {
  Text want{this, "--want", "APGCODE", "Keep those that make this; give it again for more products",
            kRepeated};
  Flag clean{this, "--clean", "Keep those that leave nothing but what is asked for"};
  Given<Between> ships_out{this, "--ships-out", "RANGE",
                           "Keep those that send out so many spaceships: 0, 1.., 2..4", parse_between};
  Given<Between> lifespan{this, "--lifespan", "RANGE", "Keep those that last so long: ..50, 1000..",
                          parse_between};
  Number most{this, "--max", "N", "List a pattern as unsettled if it lives longer (default: 1e5)",
              from(0, ~0U)};
  Number most_population{this, "--max-population", "N",
                         "List a pattern as unsettled if it grows larger (default: 1e5)", from(0, ~0U)};
  Text index{this, "--index", "FILE", "Like --checkpoint, and with all that the spark command needs"};

  Sweeping() {
    output_.help += "; any other name is a checkpoint";
    share_options();
  }

  // Where the findings themselves are saved; empty for nowhere.
  std::string findings_file() {
    std::vector<std::string> files = index.all;
    if (checkpoint_) files.push_back(*checkpoint_);
    if (output_ && !claim_output()) files.push_back(*output_);
    if (files.size() > 1) {
      throw InputError("the findings can be saved in one file, not both " + files[0] + " and " + files[1] +
                       "; for the patterns, end -o in .rle, .txt, .png or .svg");
    }
    if (!files.empty() && !names_a_file(files[0]))
      throw InputError("findings cannot be resumed from " + files[0]);
    return files.empty() ? "" : files[0];
  }

  SweepJob job_of(ReadOptions how) const {
    const SweepJob usual;
    return {std::move(how),
            most.value_or(usual.most_lifespan),
            most_population.value_or(usual.most_population),
            {want.all, clean.given(), Sieve::Target::kAny, *ships_out, *lifespan},
            index.given()};
  }

  int show(const Findings& findings) {
    if (!findings.of_version_1.empty())
      note(
          "some of these findings are of version 1, which left some ships unsettled, and some late timings "
          "untried");
    if (findings.cut_short.count > 0)
      note(
          "reactions that are too long or too large to follow were hit only early on; --timings tries later "
          "ones");
    if (!findings.is_complete() && !path_.empty()) note("the results are of a search that is not complete");
    deliver(findings_report(findings), findings.rule, findings.results());
    const bool found_none = findings.is_filtered && findings.is_finished() && findings.kept.empty();
    return findings.errors.count > 0 || found_none ? kAnsweredNo : kDone;
  }

  int merge(const std::vector<std::string>& paths) {
    const auto sum =
        merged<Findings>(paths, {&want, &clean, &ships_out, &lifespan, &most, &most_population, &index});
    if (const std::string file = findings_file(); !file.empty()) save_to(file, sum);
    return show(sum);
  }

  // Findings that have no file of their own go beside the output.
  void rescue(const Findings& findings, const std::string& file) {
    if (!file.empty() || !output_ || !names_a_file(*output_)) return;
    const std::string partial = partial_name(*output_, ".findings");
    save_to(partial, findings);
    warn("what was found is saved in " + partial + "; to go on, add --checkpoint with that name");
  }

  int search(const SweepJob& job, const std::string& file, ItemSource list = {}) {
    Sweep sweep = [&] {
      try {
        return Sweep(job, std::move(list), resumable_options(file));
      } catch (const Cancelled&) {
        warn("the search was still being prepared, so nothing has been tried");
        throw;
      }
    }();
    const auto salvage = [&] {
      const StopScope shield(universe());
      rescue(sweep.result(), file);
      spare_file();
      show(sweep.result());
    };
    run_search(sweep, file, job.collisions ? "collisions" : "patterns", salvage);
    try {
      return show(sweep.result());
    } catch (const Error&) {
      rescue(sweep.result(), file);
      throw;
    }
  }
};

struct TakeCensus : Sweeping {
  Text lists{this, "LIST", "PATH",
             "A folder, a zip archive, a list with a pattern or a file name on each line, or -", kRepeated};

  int work() override {
    if (merge_) return merge(lists.all);
    if (lists.all.size() != 1)
      throw InputError("give one list or folder of patterns, or - for standard input");
    if (output_ && is_one_file(*output_, *lists))
      throw InputError("the output would replace the input, " + *lists);
    const std::string file = findings_file();
    auto [items, how] = open_list(*lists, file.empty() ? *output_ : file);
    return search(job_of(how), file, std::move(items));
  }
};

struct Collide : Sweeping {
  Text saved{this, "FINDINGS", "FILE", "Saved findings, for --merge", kRepeated};
  Number gliders{this, "--gliders", "N", "How many gliders", from(0, CollisionPlan::kMostPieces)};
  Text ships{this, "--ship", "PATTERN", "Another ship, from any direction", kRepeated};
  Text target{this, "--with", "TARGET", "A still life, oscillator or spaceship to hit"};
  Given<Between> lanes{this, "--lanes", "RANGE",
                       "How far from the middle ships hit: 0 is dead centre (default: all that touch)",
                       parse_between};
  Given<Between> timings{this, "--timings", "RANGE",
                         "Generations from one contact to the next: ..20 (default: until it has settled)",
                         parse_between};
  Given<Sieve::Target> fate{this, "--target", "FATE",
                            "Keep those in which the target stays, moves or is gone", Sieve::target_named};

  int work() override {
    if (merge_) {
      refuse({&gliders, &ships, &target, &lanes, &timings, &fate}, "does not go with --merge");
      return merge(saved.all);
    }
    if (saved) throw InputError("give a target after --with, or saved findings after --merge");
    SweepJob job = job_of(read_options());
    job.sieve.target = *fate;
    CollisionPlan plan{
        *gliders, {}, target ? std::optional(load(*target)) : std::nullopt, *lanes, timings.if_given()};
    for (const std::string& ship : ships.all) plan.ships.push_back(load(ship));
    job.collisions = plan;
    return search(job, findings_file());
  }
};

struct Spark : Listing {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Text index{this, "--index", "FILE", "What collide or census saved with --index", kRequired};

  int work() override {
    if (output_ && !claim_output()) throw InputError("-o: end the name in .rle, .mc, .txt, .png or .svg");
    const SparkSources found = find_spark(load(*file), *index, control());
    if (!found.is_complete) note("the index holds only a part of its search");
    std::vector<const Finding*> findings;
    findings.reserve(found.sources.size());
    for (const SparkSource& source : found.sources) findings.push_back(&source.finding);
    Report report;
    report.add("rule", found.rule);
    report.add("searched", found.searched);
    report.add("found", findings.size());
    deliver(report, found.rule, findings, [&](std::size_t i) { return json_of(found.sources[i]); });
    return findings.empty() ? kAnsweredNo : kDone;
  }
};

}  // namespace

Entries sweep_commands() {
  return {{"census",
           make<TakeCensus>,
           "Take one census of many patterns, and keep those that make something",
           {"list.txt.gz -o list.findings", "patterns/ --json", "- --want xq4_6frc -o lwss.txt < list.txt",
            "--merge part*.findings"}},
          {"collide",
           make<Collide>,
           "List the distinct collisions of ships, and keep those that make something",
           {"--gliders 2 -o all.png", "--gliders 3 --want xq4_6frc --clean -o lwss.rle",
            "--gliders 1 --with xs7_178c --target stays", "--gliders 3 --index three.findings"}},
          {"spark",
           make<Spark>,
           "Look up the collisions that pass through a small pattern",
           {"'3o$obo$obo!' --index three.findings", "spark.rle --index three.findings -o ways.rle"}}};
}

}  // namespace hashlife::cli
