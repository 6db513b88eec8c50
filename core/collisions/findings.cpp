#include "hashlife/findings.hpp"

#include <cmath>
#include <tuple>

#include "base/text.hpp"
#include "collisions/small_patterns.hpp"
#include "hashlife/error.hpp"
#include "hashlife/period.hpp"

namespace hashlife {
namespace {

CensusEntry entry_in(const Rule& rule, const std::string& apgcode, const BigInt& count) {
  return {apgcode, rule == Rule() ? common_name(apgcode) : "", count};
}

void add_tally(Findings::Tally& sum, Findings::Tally& part, std::size_t most_samples) {
  sum.count += part.count;
  sum.samples.merge(part.samples);
  while (sum.samples.size() > most_samples) sum.samples.erase(std::prev(sum.samples.end()));
}

std::uint64_t objects_left(const Finding& finding) {
  if (!finding.lifespan) return ~std::uint64_t{0};
  std::uint64_t count = 0;
  for (const std::string_view entry : words(finding.objects))
    count += std::strtoull(&entry[entry.rfind(':') + 1], nullptr, 10);
  return count;
}

}  // namespace

std::vector<CensusEntry> Finding::census(const Rule& rule) const {
  std::vector<CensusEntry> entries;
  for (const std::string_view entry : words(objects)) {
    const std::size_t colon = entry.rfind(':');
    entries.push_back(
        entry_in(rule, std::string(entry.substr(0, colon)), parse_count(entry.substr(colon + 1))));
  }
  return entries;
}

std::string Finding::products(const Rule& rule) const {
  std::string text;
  for (const CensusEntry& entry : census(rule)) {
    text += (text.empty() ? "" : ", ") + (entry.count == 1 ? "" : entry.count.to_string() + " ") +
            (entry.name.empty() ? entry.apgcode : entry.name);
  }
  return !text.empty() ? text : lifespan ? "nothing" : "unsettled";
}

std::string Finding::caption(const Rule& rule) const {
  constexpr std::size_t kLines = 3;
  constexpr std::size_t kLetters = 20;
  std::string text = lifespan ? with_commas(*lifespan) + " gens" : "";
  const std::string all = products(rule);
  const std::vector<std::string_view> kinds = split(all, ',');
  for (std::size_t i = 0; i < std::min(kinds.size(), kLines); ++i) {
    const std::string_view kind = trimmed(kinds[i]);
    text.append(text.empty() ? "" : "\n").append(kind.substr(0, kLetters));
    if (kind.size() > kLetters || (i + 1 == kLines && kinds.size() > kLines)) text += " ...";
  }
  return text;
}

void Findings::Tally::add(std::uint64_t times, std::uint64_t number, const std::string& id,
                          std::size_t most_samples) {
  count += times;
  if (samples.size() == most_samples && samples.rbegin()->first < number) return;
  samples.emplace(number, id);
  if (samples.size() > most_samples) samples.erase(std::prev(samples.end()));
}

bool Findings::has_done(std::uint64_t unit) const {
  const auto after = done.upper_bound(unit);
  return after != done.begin() && std::prev(after)->second > unit;
}

std::uint64_t Findings::units_done() const {
  std::uint64_t count = 0;
  for (const auto& [start, end] : done) count += end - start;
  return count;
}

void Findings::add_done(std::uint64_t start, std::uint64_t end) {
  if (const auto joined = done.extract(end)) end = joined.mapped();
  const auto after = done.upper_bound(start);
  done[after != done.begin() && std::prev(after)->second == start ? std::prev(after)->first : start] = end;
}

void Findings::add_long_lived(Finding finding) {
  const auto is_outlasted = [&](const Finding& other) {
    return std::tie(other.lifespan, finding.number) < std::tie(finding.lifespan, other.number);
  };
  const auto place = std::ranges::find_if(longest_lived, is_outlasted);
  longest_lived.insert(place, std::move(finding));
  if (longest_lived.size() > kSamples) longest_lived.pop_back();
}

std::vector<CensusEntry> Findings::census() const {
  std::vector<CensusEntry> entries;
  entries.reserve(objects.size());
  for (const auto& [apgcode, tally] : objects) entries.push_back(entry_in(rule, apgcode, tally.count));
  std::ranges::stable_sort(entries, std::greater(), &CensusEntry::count);
  return entries;
}

std::vector<const Finding*> Findings::results() const {
  std::vector<std::pair<std::array<std::uint64_t, 3>, const Finding*>> ranked;
  ranked.reserve(kept.size());
  for (const auto& [number, finding] : kept)
    ranked.push_back({{objects_left(finding), finding.lifespan.value_or(0), number}, &finding});
  if (of_collisions) std::ranges::sort(ranked);
  std::vector<const Finding*> ordered(ranked.size());
  std::ranges::transform(ranked, ordered.begin(), [](const auto& entry) { return entry.second; });
  return ordered;
}

void Findings::merge(Findings other) {
  if (rule != other.rule)
    throw InputError("their rules differ: " + rule.name() + " and " + other.rule.name());
  if (job != other.job) throw InputError("one is of '" + job + "', and the other of '" + other.job + "'");
  if ((listed.first == other.listed.first && listed != other.listed) ||
      (units && other.units && units != other.units))
    throw InputError("they are of different lists");
  for (const auto& [start, end] : other.done) {
    const auto after = done.upper_bound(start);
    if (has_done(start) || (after != done.end() && after->first < end))
      throw InputError("they overlap, so some patterns would be counted twice");
  }
  for (const auto& [start, end] : other.done) add_done(start, end);
  if (other.units) units = other.units;
  listed = std::max(listed, other.listed);
  patterns += other.patterns;
  for (auto& [apgcode, tally] : other.objects) add_tally(objects[apgcode], tally, kSamples);
  add_tally(unsettled, other.unsettled, kListed);
  add_tally(errors, other.errors, kListed);
  for (Finding& finding : other.longest_lived) add_long_lived(std::move(finding));
  kept.merge(other.kept);
}

Pattern laid_out(const Universe& universe, const Rule& rule, std::span<const Finding* const> findings) {
  constexpr std::int64_t kGap = 100;
  const auto cells_of = [&](const Finding* finding) { return collisions::cells_of_rle(finding->rle); };
  std::int64_t pitch = 0;
  for (const Finding* const finding : findings) {
    const Box box = Box::round(cells_of(finding));
    pitch = std::max({pitch, box.width(), box.height()});
  }
  pitch = (pitch + kGap + 9) / 10 * 10;
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(findings.size())));
  Pattern all = universe.from_cells({}, rule);
  for (std::size_t first = 0; first < findings.size(); first += columns) {
    std::vector<Point> row;
    for (std::size_t i = first; i < std::min(first + columns, findings.size()); ++i) {
      const Point corner{BigInt(i - first) * pitch, BigInt(first / columns) * pitch};
      for (const Spot cell : cells_of(findings[i])) row.push_back(point_of(cell) + corner);
    }
    all = all | universe.from_cells(row, rule);
  }
  return all;
}

}  // namespace hashlife
