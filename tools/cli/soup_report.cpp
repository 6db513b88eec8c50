#include "cli/soup_report.hpp"

#include "cli/command.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kMostShownSoups = 10;
constexpr std::size_t kMostListedSoups = 100'000;

void add_ranges(Report& report, const std::string& key, const std::vector<SoupRange>& ranges,
                bool for_people) {
  Json list = Json::array();
  std::string text;
  for (const SoupRange range : ranges) {
    list.push_back(Json{{"start", BigInt(range.start)}, {"count", BigInt(range.count)}});
    if (list.size() > kMostShownSoups + 1) continue;
    text += (text.empty() ? "" : ", ") +
            (list.size() > kMostShownSoups
                 ? "..."
                 : std::to_string(range.start) + " to " + std::to_string(range.end() - 1));
  }
  report.add(key, list, for_people ? text : "");
}

void add_unsettled_soups(Report& report, const Census& census) {
  std::uint64_t count = 0;
  Json ids = Json::array();
  std::string shown;
  for (const SoupRange range : census.unsettled()) {
    count += range.count;
    for (std::uint64_t number = range.start; number < range.end() && ids.size() < kMostListedSoups;
         ++number) {
      ids.push_back(census.search().id(number));
      if (ids.size() <= kMostShownSoups) shown += " " + census.search().id(number);
    }
  }
  report.add("unsettled_count", BigInt(count), "");
  report.add("unsettled", ids,
             with_commas(count) + (count > 0 ? ":" : "") + shown + (count > kMostShownSoups ? " ..." : ""));
  add_ranges(report, "unsettled_ranges", census.unsettled(), false);
}

void add_longest_lived(Report& report, const Census& census) {
  Json soups = Json::array();
  std::vector<std::vector<std::string>> rows{{"longest-lived", "lifespan"}};
  for (const LongLivedSoup soup : census.longest_lived()) {
    const std::string id = census.search().id(soup.number);
    soups.push_back(Json{{"id", id}, {"lifespan", BigInt(soup.lifespan)}});
    rows.push_back({id, with_commas(soup.lifespan)});
  }
  report.add("longest_lived", soups, "");
  if (rows.size() > 1) report.say("\n" + table(rows));
}

void add_objects(Report& report, const Census& census, const std::vector<CensusObject>& objects,
                 const BigInt& total) {
  Json counts = Json::object();
  Json names = Json::object();
  Json samples = Json::object();
  // The apgcode comes last, since a rare one may be very long.
  std::vector<std::vector<std::string>> rows{{"name", "first soup", "count", "%"}};
  for (const CensusObject& object : objects) {
    counts[object.apgcode] = BigInt(object.count);
    if (!object.name.empty()) names[object.apgcode] = object.name;
    Json ids = Json::array();
    for (const std::uint64_t number : object.samples) ids.push_back(census.search().id(number));
    rows.push_back({object.name, ids.at(0).get<std::string>(), with_commas(object.count),
                    fixed(100 * static_cast<double>(object.count) / total.to_double(), 4)});
    samples[object.apgcode] = std::move(ids);
  }
  report.add("census", counts, "");
  report.add("names", names, "");
  report.add("samples", samples, "");
  if (objects.empty()) return;
  const std::vector<std::string> lines = parts_of(table(rows, 2), "\n");
  report.say("\n" + lines[0] + "  apgcode");
  for (std::size_t i = 0; i < objects.size(); ++i)
    report.say(lines[i + 1] + "  " + printable(objects[i].apgcode));
}

}  // namespace

Report census_report(const Census& census) {
  const SoupSearch& search = census.search();
  const std::vector<CensusObject> objects = census.objects();
  BigInt total;
  for (const CensusObject& object : objects) total += object.count;
  Report report;
  report.add("seed", search.seed);
  report.add("rule", search.rule.name());
  report.add("symmetry", search.symmetry);
  report.add("max", BigInt(search.most_lifespan), "");
  report.add("max_population", BigInt(search.most_population), "");
  report.add("soups", BigInt(census.soups()));
  add_ranges(report, "ranges", census.ranges(), true);
  report.add("objects", total);
  add_unsettled_soups(report, census);
  add_ranges(report, "out_of_memory", census.out_of_memory(), true);
  add_longest_lived(report, census);
  add_objects(report, census, objects, total);
  return report;
}

}  // namespace hashlife::cli
