#include "hashlife/soup.hpp"

#include "cli/searching.hpp"
#include "hashlife/object_names.hpp"

namespace hashlife::cli {
namespace {

// It depends on the census alone, so that equal ones print alike.
Report census_report(const Census& census) {
  constexpr std::size_t kMostShown = 10;
  const SoupSearch& search = census.search;
  std::string unsettled = with_commas(census.unsettled.size()) + (census.unsettled.empty() ? "" : ":");
  for (const std::uint64_t number : census.unsettled.numbers(kMostShown))
    unsettled += " " + search.id(number);
  const std::uint64_t lacking = census.lacking().size();
  Report report(
      census, {{"complete",
                lacking == 0 ? "" : "NO: unfinished, with " + with_commas(lacking) + " of its soups missing"},
               {"unsettled", unsettled + (census.unsettled.size() > kMostShown ? " ..." : "")}});
  Rows rows{{"longest-lived", "lifespan"}};
  for (const Finding& soup : census.longest_lived)
    rows.push_back({search.id(soup.number), with_commas(soup.lifespan.value_or(0))});
  report.tabulate(rows);
  rows = {{"name", "first soup", "count", "%", "apgcode"}};
  const double total = census.object_count().to_double();
  const std::vector<CensusEntry> entries = census.census(search.rule);
  for (const auto& [apgcode, name, count] : entries) {
    rows.push_back({name, search.id(census.objects.at(apgcode).numbers().at(0)), with_commas(count),
                    fixed(100 * count.to_double() / total, 4), apgcode});
  }
  report.tabulate(rows, entries, speeds_in(entries, search.rule), true);
  return report;
}

struct Soup : Resumable<Producer> {
  using Large = Given<std::uint64_t>;

  Parser<std::uint64_t> large = from<std::uint64_t>(0, Ranges::kLimit - 1);
  Text saved{this, "CENSUS", "FILE", "Saved censuses, for --merge", kRepeated};
  Text seed{this, "--seed", "TEXT", "A soup's id is this text followed by its number"};
  Large count{this, "--count", "N", "How many soups to run", large};
  Large start{this, "--start", "K", "The number of the first soup (default: 0)", large};
  Text symmetry{this, "--symmetry", "NAME",
                "C1 (default), C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, "
                "D4_x1, D4_x4, D8_1, D8_4, 8x32, 4x64, 2x128 or 1x256; an i in front doubles every cell"};
  Large most{this, "--max", "N", "List a soup as unsettled if it lives longer (default: 1e5)", large};
  Large most_population{this, "--max-population", "N",
                        "List a soup as unsettled if it grows larger (default: 1e5)", large};
  Text id{this, "--id", "ID", "Write out the soup with this id"};

  Soup() { output_.help = "Save the census here, and resume from it; with --id, write the soup here"; }

  SoupSearch search() {
    const ReadOptions how = read_options();
    const Rule rule = how.rule.value_or(Rule());
    const SoupSearch usual;
    return {*seed, how.grid ? rule.on(*how.grid) : rule, symmetry.value_or(usual.symmetry),
            most.value_or(usual.most_lifespan), most_population.value_or(usual.most_population)};
  }

  int show(const Census& census) {
    if (!census.of_version_1.empty()) {
      note(with_commas(census.of_version_1.size()) +
           " soups come from a census of version 1, and so have no rows for growth or for long-lived, "
           "vanishing and large soups" +
           (census.search.symmetry == "C1" ? "; each was the mirror image of what --id writes" : ""));
    }
    if (!census.of_version_2.empty()) {
      note(with_commas(census.of_version_2.size()) +
           " soups come from a census of version 2, which left some ships unsettled and named growth less "
           "well" +
           (census.to_redo.empty() ? ""
                                   : "; resuming runs again those that gave no row, where that is right"));
    }
    if (!census.out_of_memory.empty()) {
      note("soups that did not fit in memory: " + with_commas(census.out_of_memory.size()) +
           "; resuming with more --memory runs just those again");
    }
    return print(census_report(census));
  }

  int write_one() {
    refuse({&seed, &count, &start, &merge_, &saved, &checkpoint_, &part_}, "does not go with --id");
    if (!output_ && !json_) output_.take("-");
    const SoupSearch of = search();
    return deliver(begin({make_soup(universe(), *id, of.symmetry, of.rule), Format::kRle}));
  }

  int merge() {
    const auto sum =
        merged<Census>(saved.all, {&seed, &count, &start, &symmetry, &most, &most_population, &format_});
    Ranges asked = sum.done;
    asked.add(sum.unfinished);
    const auto as_options = [](Range range) {
      return "--start " + std::to_string(range.start) + " --count " + std::to_string(range.count);
    };
    if (const std::vector<Range> ranges = asked.list(); ranges.size() > 1)
      note("there are gaps; the first is " +
           as_options({ranges[0].end(), ranges[1].start - ranges[0].end()}));
    if (!sum.unfinished.empty())
      note("the search is unfinished; the first soups that it lacks are " +
           as_options(sum.unfinished.list()[0]));
    if (output_) names_a_file(*output_) ? save_to(*output_, sum) : write_file(*output_, sum.to_text());
    return show(sum);
  }

  int work() override {
    if (id) return write_one();
    if (merge_) return merge();
    if (!seed || !count || saved)
      throw InputError(
          "give --seed and --count to search, --id to write one soup, or --merge and saved censuses");
    refuse({&format_}, "does not go with a search");
    const Range range{*start, *count};
    const Ranges asked(range);
    const std::string output = output_ && names_a_file(*output_) ? *output_ : "";
    const std::string file = checkpoint_.value_or(output);
    const bool has_two_files = !output.empty() && !is_one_file(output, file);
    // It is never run: it only locks and reads what the output holds already.
    const Soups finished(search(), {}, {.file = has_two_files ? output : ""});
    Soups soups(search(), range, resumable_options(file), finished.result());
    if (!soups.result().done.without(asked).empty())
      note("the census holds soups outside this range; they stay in it");
    // A file that is not the checkpoint gets only a finished census.
    const auto salvage = [&] {
      if (output_ && output.empty()) write_file(*output_, soups.result().to_text());
      show(soups.result());
    };
    run_search(soups, soups.count() == finished.count() && soups.count() > 0 ? output : file, "soups",
               salvage, soups.to_run());
    if (output_ && *output_ != file) write_file(*output_, soups.result().to_text());
    return show(soups.result());
  }
};

}  // namespace

Entries soup_commands() {
  return {{"soup",
           make<Soup>,
           "Run random soups and take a census of what they leave",
           {"--seed k_test --count 1e5", "--seed k_test --start 1e6 --count 1e6 -o part1.census",
            "--seed abc --count 1e4 --rule B36/S23 --symmetry D2_+1 --json",
            "--merge part*.census -o all.census", "--id k_test4711 -o soup.rle"}}};
}

}  // namespace hashlife::cli
