#include "hashlife/census.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/period.hpp"
#include "objects/settler.hpp"
#include "rule/spelling.hpp"
#include "search/census_writer.hpp"
#include "search/soup_cells.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kMostSoupLimit = 100'000'000;
constexpr std::uint64_t kMostSoupCells = 2'000'000;

std::vector<SoupRange> ranges_of(const std::map<std::uint64_t, std::uint64_t>& spans) {
  std::vector<SoupRange> ranges;
  ranges.reserve(spans.size());
  for (const auto& [start, end] : spans) ranges.push_back({start, end - start});
  return ranges;
}

using SoupSpans = std::map<std::uint64_t, std::uint64_t>;

SoupSpans without(const SoupSpans& spans, const SoupSpans& others) {
  if (others.empty()) return spans;
  SoupSpans left;
  for (auto [start, end] : spans) {
    auto other = others.upper_bound(start);
    if (other != others.begin()) --other;
    std::uint64_t next = start;
    for (; other != others.end() && other->first < end; ++other) {
      if (other->first > next) left[next] = other->first;
      next = std::max(next, other->second);
    }
    if (next < end) left[next] = end;
  }
  return left;
}

SoupSpans in_both(const SoupSpans& spans, const SoupSpans& others) {
  return without(spans, without(spans, others));
}

void check_same_search(const SoupSearch& one, const SoupSearch& other) {
  const auto differ = [](const std::string& what, const std::string& a, const std::string& b) {
    throw InputError("the censuses differ in their " + what + ": " + in_quotes(a) + " and " + in_quotes(b));
  };
  if (one.seed != other.seed) differ("seed", one.seed, other.seed);
  if (one.rule != other.rule) differ("rule", one.rule.name(), other.rule.name());
  if (one.symmetry != other.symmetry) differ("symmetry", one.symmetry, other.symmetry);
  if (one.most_lifespan != other.most_lifespan)
    differ("limit on lifespan", with_commas(one.most_lifespan), with_commas(other.most_lifespan));
  if (one.most_population != other.most_population)
    differ("limit on population", with_commas(one.most_population), with_commas(other.most_population));
}

}  // namespace

void SoupSearch::check() const {
  if (std::ranges::any_of(seed, [](unsigned char c) { return c < ' ' || c == 0x7f; }))
    throw InputError("a seed may not hold control characters: " + in_quotes(seed));
  if (const std::string why = Settler::objection(rule); !why.empty())
    throw InputError("cannot take a census: " + why);
  soup_cells("", symmetry);
  if (most_lifespan > kMostSoupLimit)
    throw InputError("the limit on a soup's lifespan may be at most " + with_commas(kMostSoupLimit));
  if (most_population > kMostSoupCells)
    throw InputError("the limit on a soup's population may be at most " + with_commas(kMostSoupCells));
}

void check_range(SoupRange range) {
  if (range.start >= kSoupNumberLimit || range.count >= kSoupNumberLimit - range.start)
    throw InputError("a range of soups must end below 2^63");
}

void CensusWriter::add_span(Census::Spans& spans, SoupRange range) {
  if (range.count == 0) return;
  auto after = spans.upper_bound(range.start);
  const auto before = after == spans.begin() ? spans.end() : std::prev(after);
  const bool starts_inside = before != spans.end() && before->second > range.start;
  if (starts_inside || (after != spans.end() && after->first < range.end())) {
    throw InputError("the censuses overlap: soup " +
                     std::to_string(starts_inside ? range.start : after->first) + " would be counted twice");
  }
  std::uint64_t end = range.end();
  if (after != spans.end() && after->first == end) {
    end = after->second;
    spans.erase(after->first);
  }
  const auto joined = spans.lower_bound(range.start);
  const bool extends = joined != spans.begin() && std::prev(joined)->second == range.start;
  spans[extends ? std::prev(joined)->first : range.start] = end;
}

void CensusWriter::add_object(const std::string& apgcode, std::uint64_t count,
                              std::span<const std::uint64_t> samples) {
  Census::Tally& tally = census_.tallies_[apgcode];
  if (count >= kSoupNumberLimit - tally.count)
    throw InputError("the count of " + apgcode + " would pass 2^63");
  tally.count += count;
  tally.samples.insert(tally.samples.end(), samples.begin(), samples.end());
  std::ranges::sort(tally.samples);
  tally.samples.resize(std::min(tally.samples.size(), Census::kSamples));
}

void CensusWriter::add_lifespan(LongLivedSoup soup) {
  std::vector<LongLivedSoup>& longest = census_.longest_lived_;
  const auto outlasted = [&](const LongLivedSoup& other) {
    return soup.lifespan != other.lifespan ? soup.lifespan > other.lifespan : soup.number < other.number;
  };
  longest.insert(std::ranges::find_if(longest, outlasted), soup);
  longest.resize(std::min(longest.size(), Census::kLongestLived));
}

Census::Census(SoupSearch search) : search_(std::move(search)) {
  search_.check();
  if (!search_.rule.definition().empty()) search_.rule = Rule::parse(map_name(search_.rule.table()));
}

std::uint64_t Census::soups() const {
  std::uint64_t count = 0;
  for (const auto& [start, end] : covered_) count += end - start;
  return count;
}

std::vector<SoupRange> Census::ranges() const { return ranges_of(covered_); }

std::vector<SoupRange> Census::unsettled() const { return ranges_of(unsettled_); }

std::vector<SoupRange> Census::out_of_memory() const { return ranges_of(out_of_memory_); }

std::vector<SoupRange> Census::of_version_1() const { return ranges_of(version_1_); }

// The soups that are covered but have given nothing, and might if they were run again.
Census::Spans Census::provisional() const {
  Spans soups = out_of_memory_;
  if (!version_1_.empty() && obstacle().empty()) soups.merge(in_both(unsettled_, version_1_));
  return soups;
}

void Census::forget(const Spans& soups) {
  for (Spans* const spans : {&covered_, &unsettled_, &out_of_memory_, &version_1_})
    *spans = without(*spans, soups);
}

std::vector<SoupRange> Census::missing(SoupRange range) const {
  check_range(range);
  if (range.count == 0) return {};
  return ranges_of(without({{range.start, range.end()}}, without(covered_, provisional())));
}

std::string Census::obstacle() const {
  if (!is_version_1()) return "";
  const RuleModel& rule = RuleModel::of(search_.rule);
  if (rule.is_hexagonal) return "it names the objects of a hexagonal rule by 4 orientations, not 12";
  if (search_.symmetry == "C1" && !rule.is_unchanged_by(Symmetry::of({.negate_x = true})))
    return "its C1 soups were the mirror images of Catagolue's, and in this rule those have other fates";
  const auto oversized = tallies_.lower_bound("ov_");
  if (oversized != tallies_.end() && oversized->first.starts_with("ov_"))
    return "it counts objects as oversized (" + oversized->first + ") that may have codes now";
  return "";
}

void Census::check_open() const {
  if (const std::string why = obstacle(); !why.empty()) {
    throw InputError("a census of version 1 cannot take more soups here, since " + why +
                     "; it can still be read, and merged with others of version 1");
  }
}

std::vector<CensusObject> Census::objects() const {
  const bool is_life = search_.rule == Rule();
  std::vector<CensusObject> objects;
  objects.reserve(tallies_.size());
  for (const auto& [apgcode, tally] : tallies_)
    objects.push_back({apgcode, is_life ? common_name(apgcode) : "", tally.count, tally.samples});
  std::ranges::stable_sort(objects, std::greater(), &CensusObject::count);
  return objects;
}

void Census::merge(const Census& other) {
  check_same_search(search_, other.search_);
  if (!covered_.empty() && !other.covered_.empty() && is_version_1() != other.is_version_1())
    (is_version_1() ? *this : other).check_open();
  Census merged = *this;
  Census added = other;
  merged.forget(in_both(provisional(), added.covered_));
  added.forget(in_both(added.provisional(), merged.covered_));
  CensusWriter writer(merged);
  for (const SoupRange range : added.ranges()) writer.add_covered(range);
  for (const SoupRange range : added.unsettled()) writer.add_unsettled(range);
  for (const SoupRange range : added.out_of_memory()) writer.add_out_of_memory(range);
  for (const SoupRange range : added.of_version_1()) writer.add_version_1(range);
  for (const auto& [apgcode, tally] : other.tallies_) writer.add_object(apgcode, tally.count, tally.samples);
  for (const LongLivedSoup soup : other.longest_lived_) writer.add_lifespan(soup);
  *this = std::move(merged);
}

}  // namespace hashlife
