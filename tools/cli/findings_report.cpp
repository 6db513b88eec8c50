#include "cli/findings_report.hpp"

#include "cli/results.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kListedForPeople = 3;

Json ids_of(const Findings::Tally& tally) {
  Json ids = Json::array();
  for (const auto& [number, id] : tally.samples) ids.push_back(id);
  return ids;
}

void add_left_out(Report& report, const std::string& key, const Findings::Tally& tally) {
  const Json ids = ids_of(tally);
  report.add(key + "_count", BigInt(tally.count), "");
  report.add(key, ids, tally.count > 0 ? with_commas(tally.count) : "");
  for (std::size_t i = 0; i < std::min(ids.size(), kListedForPeople); ++i)
    report.say("  " + printable(ids[i].get<std::string>()));
  if (tally.count > kListedForPeople) report.say("  ...");
}

void add_products(Report& report, const Findings& findings, const std::vector<CensusEntry>& census,
                  bool says) {
  Json names = Json::object();
  Json samples = Json::object();
  std::vector<std::vector<std::string>> rows{{"apgcode", "name", "count"}};
  std::vector<std::string> firsts{"first from"};
  for (const auto& [apgcode, name, count] : census) {
    if (!name.empty()) names[apgcode] = name;
    const Json& ids = samples[apgcode] = ids_of(findings.objects.at(apgcode));
    rows.push_back({apgcode, name, with_commas(count)});
    firsts.push_back(ids.empty() ? "" : ids[0].get<std::string>());
  }
  add_counts(report, "census", census, false);
  report.add("names", names, "");
  report.add("samples", samples, "");
  if (!says || census.empty()) return;
  const std::vector<std::string> lines = parts_of(table(rows, 2), "\n");
  for (std::size_t i = 0; i < lines.size(); ++i)
    report.say((i == 0 ? "\n" : "") + lines[i] + "  " + printable(firsts[i]));
}

}  // namespace

Report findings_report(const Findings& findings) {
  const std::vector<CensusEntry> census = findings.census();
  BigInt total;
  for (const CensusEntry& entry : census) total += entry.count;
  Report report;
  report.add("rule", findings.rule.name());
  report.add("job", findings.job, "");
  report.add("complete", findings.is_complete(),
             findings.is_complete() ? "" : "NO: this is only a part of the work");
  report.add(findings.of_collisions ? "collisions" : "patterns", BigInt(findings.patterns));
  if (!findings.of_collisions) report.add("soups", BigInt(findings.patterns), "");  // as `soup` has it
  report.add("objects", total);
  add_left_out(report, "unsettled", findings.unsettled);
  add_left_out(report, "errors", findings.errors);
  Json longest = Json::array();
  for (const Finding& finding : findings.longest_lived)
    longest.push_back(Json{{"id", finding.id()}, {"lifespan", BigInt(finding.lifespan.value_or(0))}});
  report.add("longest_lived", longest, "");
  if (!longest.empty()) {
    const Finding& first = findings.longest_lived[0];
    report.say("longest     " + with_commas(first.lifespan.value_or(0)) +
               " generations: " + printable(first.id()));
  }
  report.add("kept", BigInt(findings.kept.size()),
             findings.is_filtered ? with_commas(findings.kept.size()) : "");
  add_products(report, findings, census, !findings.is_filtered);
  return report;
}

}  // namespace hashlife::cli
