#include "hashlife/totals.hpp"
#include <tuple>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/object_names.hpp"
#include "pattern/describe.hpp"

namespace hashlife {
namespace {

std::vector<CensusEntry> named(std::vector<CensusEntry> census, const Rule& rule) {
  for (CensusEntry& entry : census) entry.name = name_in_rule(entry.apgcode, rule);
  return census;
}

}  // namespace

std::vector<CensusEntry> Finding::census(const Rule& rule) const {
  return named(parse_census(objects), rule);
}

std::string Finding::products(const Rule& rule) const {
  return objects.empty() && !lifespan ? "unsettled" : census_in_words(census(rule));
}

std::string Finding::caption(const Rule& rule) const {
  constexpr std::size_t kLines = 3;
  constexpr std::size_t kLetters = 20;
  std::string text = lifespan ? with_commas(*lifespan) + " gens" : "";
  const std::vector<CensusEntry> kinds = census(rule);
  if (kinds.empty()) return text + (text.empty() ? "" : "\n") + products(rule);
  for (std::size_t i = 0; i < std::min(kinds.size(), kLines); ++i) {
    const std::string kind = census_in_words({kinds[i]});
    text.append(text.empty() ? "" : "\n").append(kind.substr(0, kLetters));
    if (kind.size() > kLetters || (i + 1 == kLines && kinds.size() > kLines)) text += " ...";
  }
  return text;
}

void Tally::add(std::uint64_t times, std::uint64_t number, const std::string& id, std::size_t most_samples) {
  count += times;
  if (samples.size() == most_samples && samples.rbegin()->first < number) return;
  samples.emplace(number, id);
  if (samples.size() > most_samples) samples.erase(std::prev(samples.end()));
}

void Tally::add(Tally other, std::size_t most_samples) {
  if (other.count >= Ranges::kLimit - count) throw InputError("a count would pass 2^63");
  count += other.count;
  samples.merge(other.samples);
  while (samples.size() > most_samples) samples.erase(std::prev(samples.end()));
}

std::vector<std::uint64_t> Tally::numbers() const { return each(samples, GET(it.first)); }
std::vector<std::string> Tally::ids() const { return each(samples, GET(it.second)); }

std::vector<CensusEntry> Totals::census(const Rule& rule) const {
  std::vector<CensusEntry> entries = each(objects, GET(CensusEntry{it.first, "", it.second.count}));
  std::ranges::stable_sort(entries, std::greater(), &CensusEntry::count);
  return named(std::move(entries), rule);
}

BigInt Totals::object_count() const {
  BigInt count;
  for (const auto& [apgcode, tally] : objects) count += tally.count;
  return count;
}

std::uint64_t Totals::lifespan_to_match() const {
  return longest_lived.size() < kSamples ? 0 : longest_lived.back().lifespan.value_or(0);
}

void Totals::add_long_lived(Finding finding) {
  const auto place = std::ranges::find_if(longest_lived, [&](const Finding& other) {
    return std::tie(other.lifespan, finding.number) < std::tie(finding.lifespan, other.number);
  });
  longest_lived.insert(place, std::move(finding));
  if (longest_lived.size() > kSamples) longest_lived.pop_back();
}

void Totals::add(Totals other, const std::string& what) {
  if (const Ranges both = other.done.shared_with(done); !both.empty())
    throw InputError("they overlap: " + what + " " + std::to_string(both.first()) +
                     " would be counted twice");
  for (const auto& [apgcode, tally] : other.objects) {
    const auto own = objects.find(apgcode);
    if (tally.count >= Ranges::kLimit - (own == objects.end() ? 0 : own->second.count))
      throw InputError("the count of " + apgcode + " would pass 2^63");
  }
  done.add(other.done);
  for (auto& [apgcode, tally] : other.objects) objects[apgcode].add(std::move(tally), kSamples);
  for (Finding& finding : other.longest_lived) add_long_lived(std::move(finding));
}

DESCRIBE(LongLived,
         {"LongLived", "A soup, by its number, and the generations that it took to settle.",
          Description::kTuple},
         {{"id/", GET(it.id)}, {"/number", GET(it.number)}, {"lifespan", GET(it.lifespan)}})

}  // namespace hashlife
