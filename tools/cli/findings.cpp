#include "cli/findings.hpp"

namespace hashlife::cli {

void add_measures(Report& report, const ObjectFacts& facts) {
  report.add("symmetry", facts.symmetry);
  report.add("mod", facts.mod);
  report.add("heat", facts.heat, fixed(facts.heat, 2));
  if (!facts.rotor) {
    report.add("volatility", Json(), "");
    return;
  }
  report.add(
      "volatility", facts.rotor->volatility,
      fixed(facts.rotor->volatility, 2) + " (strict " + fixed(facts.rotor->strict_volatility, 2) + ")");
  report.add("strict_volatility", facts.rotor->strict_volatility, "");
  report.add("rotor", facts.rotor->rotor);
  report.add("stator", facts.rotor->stator);
}

void add_census(Report& report, const std::vector<CensusEntry>& census, bool for_people) {
  Json counts = Json::object();
  Json names = Json::object();
  std::vector<std::vector<std::string>> rows{{"apgcode", "name", "count"}};
  for (const CensusEntry& entry : census) {
    counts[entry.apgcode] = entry.count;
    if (!entry.name.empty()) names[entry.apgcode] = entry.name;
    rows.push_back({entry.apgcode, entry.name, with_commas(entry.count)});
  }
  report.add("census", counts, "");
  report.add("names", names, "");
  if (for_people && !census.empty()) report.say("\n" + table(rows, 2));
}

}  // namespace hashlife::cli
