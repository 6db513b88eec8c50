// The saved form of a census, which docs/search.md describes.

#include "hashlife/census.hpp"
#include "search/saved_lines.hpp"

namespace hashlife {
namespace {

constexpr SavedForm kCensusForm{"census", Census::kVersion, ' ', true};
constexpr std::array<std::pair<std::string_view, Ranges Census::*>, 7> kSoupRanges{
    {{"soups", &Census::done},
     {"unsettled", &Census::unsettled},
     {"out-of-memory", &Census::out_of_memory},
     {"version-1", &Census::of_version_1},
     {"version-2", &Census::of_version_2},
     {"redo", &Census::to_redo},
     {"unfinished", &Census::unfinished}}};

void write_census(const Census& census, SavedWriter& out) {
  const SoupSearch& search = census.search;
  out.line("seed", search.seed);
  out.line("rule", search.rule.name());
  out.line("symmetry", search.symmetry);
  out.line("most-lifespan", search.most_lifespan);
  out.line("most-population", search.most_population);
  for (const auto& [key, ranges] : kSoupRanges) {
    for (const Range range : (census.*ranges).list()) out.line(key, range.start, range.count);
  }
  for (const Finding& soup : census.longest_lived) out.line("long-lived", soup.number, soup.lifespan);
  for (const CensusEntry& entry : census.census(search.rule)) {
    std::string numbers = entry.count.to_string();
    for (const auto& [number, id] : census.objects.at(entry.apgcode).samples)
      numbers += " " + std::to_string(number);
    out.line("object", entry.apgcode, numbers);
  }
}

Census read_census(SavedReader& in) {
  const auto limit = [&](std::string_view key) { return in.value_of(key), in.number(1); };
  Census census({in.value_of("seed"), Rule::parse(in.value_of("rule")), in.value_of("symmetry"),
                 limit("most-lifespan"), limit("most-population")});
  while (in.next()) {
    const auto ranges =
        std::ranges::find_if(kSoupRanges, [&](const auto& kind) { return in.is(kind.first, 3); });
    if (ranges != kSoupRanges.end()) {
      (census.*ranges->second).add(Range{in.number(1), in.number(2)});
    } else if (in.is("long-lived", 3)) {
      census.add_long_lived({.number = in.number(1), .lifespan = in.number(2)});
    } else if (in.fields()[0] == "object" && in.fields().size() > 3) {
      Tally tally{in.number(2)};
      for (std::size_t field = 3; field < in.fields().size(); ++field) tally.samples[in.number(field)];
      census.objects[std::string(in.fields()[1])].add(std::move(tally), Census::kSamples);
    } else {
      in.refuse();
    }
  }
  if (in.version() == 1) census.of_version_1 = census.done;
  if (in.version() == 2) census.of_version_2 = census.done.without(census.of_version_1);
  if (in.version() < 3) census.to_redo = census.unsettled;
  return census;
}

}  // namespace

std::string Census::to_text() const {
  return SavedWriter::text_of(kCensusForm, [&](SavedWriter& out) { write_census(*this, out); });
}

void Census::save(const std::filesystem::path& path) const {
  SavedWriter::save(path, kCensusForm, [&](SavedWriter& out) { write_census(*this, out); });
}

Census Census::from_text(std::string_view text) {
  Budget budget(SIZE_MAX);
  SavedReader in(kCensusForm, bytes_of(text), budget);
  return read_census(in);
}

Census Census::load(const std::filesystem::path& path, const Limits& limits) {
  return SavedReader::load(path, kCensusForm, limits, read_census);
}

}  // namespace hashlife
