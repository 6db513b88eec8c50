#include "hashlife/soup.hpp"

#include "cli/session.hpp"
#include "cli/soup_report.hpp"
#include "hashlife/error.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

constexpr double kSoupCheckpointSeconds = 10;

void refuse_with(const Arguments& arguments, const std::string& mode,
                 std::initializer_list<const char*> names) {
  const auto* given = std::ranges::find_if(names, [&](const char* name) { return arguments.has(name); });
  if (given != names.end()) throw InputError(*given + (" does not go with " + mode));
}

std::uint64_t soup_number(const Arguments& arguments, const std::string& name, std::uint64_t otherwise) {
  const BigInt value = arguments.count(name).value_or(otherwise);
  if (!value.to_int64()) throw InputError(name + ": must be below 2^63");
  return value.low_bits();
}

SoupSearch search_of(Console& console, const Arguments& arguments) {
  const ReadOptions read = read_options(console, arguments);
  SoupSearch search{arguments.text("--seed"), read.rule.value_or(Rule())};
  if (read.grid) search.rule = search.rule.on(*read.grid);
  search.symmetry = arguments.text("--symmetry", search.symmetry);
  search.most_lifespan = soup_number(arguments, "--max", search.most_lifespan);
  search.most_population = soup_number(arguments, "--max-population", search.most_population);
  return search;
}

std::uint64_t soups_in(const std::vector<SoupRange>& ranges) {
  std::uint64_t count = 0;
  for (const SoupRange range : ranges) count += range.count;
  return count;
}

void report_census(Console& console, const Census& census) {
  if (const std::uint64_t old = soups_in(census.of_version_1()); old > 0) {
    console.note(with_commas(old) +
                 " soups come from a census of version 1, and so have no rows for growth or for "
                 "long-lived, vanishing and large soups" +
                 (census.search().symmetry == "C1" ? "; each was the mirror image of what --id writes" : ""));
  }
  if (const std::uint64_t unfit = soups_in(census.out_of_memory()); unfit > 0) {
    console.note("soups that did not fit in memory: " + with_commas(unfit) +
                 "; resuming with more --memory runs just those again");
  }
  console.print(census_report(census));
}

void save_census(Console& console, const Arguments& arguments, const Census& census) {
  if (arguments.has("--output")) console.write_file(arguments.text("--output"), census.to_text());
}

int write_soup(const Arguments& arguments) {
  refuse_with(arguments, "--id", {"--seed", "--count", "--start", "--merge", "CENSUS", "--checkpoint"});
  Arguments::Given given = arguments.in_order();
  if (!arguments.has("--output") && !arguments.has("--json")) given.emplace_back("--output", "-");
  const Arguments with_output(given);
  Session session(with_output);
  const SoupSearch search = search_of(session, arguments);
  const Pattern soup = make_soup(session.universe(), arguments.text("--id"), search.symmetry, search.rule);
  session.prepare_output({soup, Format::kRle});
  return session.deliver(soup);
}

int merge_censuses(const Arguments& arguments) {
  refuse_with(arguments, "--merge",
              {"--seed", "--count", "--start", "--checkpoint", "--rule", "--grid", "--symmetry", "--max",
               "--max-population", "--format"});
  const std::vector<std::string> paths = arguments.all("CENSUS");
  if (paths.empty()) throw InputError("--merge needs one saved census or more");
  Session session(arguments);
  Census merged = Census::load(paths[0], session.limits());
  for (std::size_t i = 1; i < paths.size(); ++i) {
    const Census next = Census::load(paths[i]);
    try {
      merged.merge(next);
    } catch (const InputError& cause) {
      throw InputError("cannot add " + paths[i] + ": " + cause.what());
    }
  }
  if (const auto ranges = merged.ranges(); ranges.size() > 1) {
    session.note("there are gaps; the first is --start " + std::to_string(ranges[0].end()) + " --count " +
                 std::to_string(ranges[1].start - ranges[0].end()));
  }
  save_census(session, arguments, merged);
  report_census(session, merged);
  return kDone;
}

int run_soups(const Arguments& arguments) {
  if (!arguments.has("--seed") || !arguments.has("--count") || arguments.has("CENSUS"))
    throw InputError(
        "give --seed and --count to search, --id to write one soup, or --merge and saved censuses");
  refuse_with(arguments, "a search", {"--format"});
  const SoupRange range{soup_number(arguments, "--start", 0), soup_number(arguments, "--count", 0)};
  const Resources resources(arguments);
  Console console(arguments, resources.time_limit);
  const SoupSearch search = search_of(console, arguments);
  Census(search).missing(range);
  const std::string output = arguments.text("--output", "-");
  const std::string checkpoint = arguments.text("--checkpoint", names_a_file(output) ? output : "");
  CensusKeeper keeper(checkpoint, search,
                      arguments.seconds("--checkpoint-every").value_or(kSoupCheckpointSeconds));
  const CensusKeeper finished(names_a_file(output) && !is_one_file(output, checkpoint) ? output : "", search);
  const bool goes_on_from_output = finished.census().soups() > keeper.census().soups();
  if (goes_on_from_output) keeper.replace(finished.census());
  const Census& census = keeper.census();
  const std::uint64_t resumed = census.soups();
  if (resumed > 0) {
    console.note("resuming from " + (goes_on_from_output ? output : checkpoint) + ", which holds " +
                 with_commas(resumed) + " soups");
  }
  const std::uint64_t left = soups_in(census.missing(range));
  if (const auto held = census.ranges();
      resumed > 0 && (held.front().start < range.start || held.back().end() > range.end()))
    console.note("some of those are outside this range; they stay in the census");

  auto options = resources.as<SoupOptions>(console);
  options.progress = [&](std::uint64_t done) { console.count(done, left, "soups"); };
  try {
    const platform::DeferSignals defer;
    keeper.extend(range, options, console.control());
    if (output != checkpoint) save_census(console, arguments, census);
  } catch (const WriteError&) {
    throw;
  } catch (const InputError&) {
    throw;
  } catch (const Error&) {
    if (!checkpoint.empty())
      console.note("saved " + with_commas(census.soups()) + " soups in " + checkpoint +
                   "; the same command resumes");
    throw;
  }
  console.note("ran " + with_commas(left) + " soups in " + fixed(console.seconds(), 1) + " s, " +
               fixed(static_cast<double>(left) / console.seconds(), 0) + " a second");
  report_census(console, census);
  return kDone;
}

int soup(const Arguments& arguments) {
  if (arguments.has("--id")) return write_soup(arguments);
  return arguments.has("--merge") ? merge_censuses(arguments) : run_soups(arguments);
}

}  // namespace

Command soup_command() {
  return {"soup",
          "Run random soups and take a census of what they leave",
          {"--seed k_test --count 1e5", "--seed k_test --start 1e6 --count 1e6 -o part1.census",
           "--seed abc --count 1e4 --rule B36/S23 --symmetry D2_+1 --json",
           "--merge part*.census -o all.census", "--id k_test4711 -o soup.rle"},
          Options{{"CENSUS", "FILE", "Saved censuses, for --merge", Option::kRepeated},
                  {"--seed", "TEXT", "A soup's id is this text followed by its number"},
                  {"--count", "N", "How many soups to run"},
                  {"--start", "K", "The number of the first soup (default: 0)"},
                  {"--symmetry", "NAME",
                   "C1 (default), C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, "
                   "D4_x1, D4_x4, D8_1, D8_4, 8x32, 4x64, 2x128 or 1x256; an i in front doubles every cell"},
                  {"--max", "N", "List a soup as unsettled if it lives longer (default: 1e5)"},
                  {"--max-population", "N", "List a soup as unsettled if it grows larger (default: 1e5)"},
                  {"--merge", "", "Add up saved censuses, and report the sum"},
                  {"--id", "ID", "Write out the soup with this id"},
                  {"-o,--output", "FILE",
                   "Save the census here, and resume from it; with --id, write the soup here"},
                  {"--format", "NAME", "With --id, the format, whatever the name"},
                  {"--checkpoint", "FILE", "Keep the unfinished census here instead"},
                  {"--checkpoint-every", "SECONDS", "How often to save it (default: 10)"}} +
              search_options(),
          soup};
}

}  // namespace hashlife::cli
