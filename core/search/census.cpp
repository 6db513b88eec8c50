#include "hashlife/census.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/object_names.hpp"
#include "objects/settler.hpp"
#include "pattern/describe.hpp"
#include "rule/spelling.hpp"
#include "search/soup_cells.hpp"
#include "search/touching.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kMostSoupLimit = 100'000'000;
constexpr std::uint64_t kMostSoupCells = 2'000'000;
constexpr std::size_t kMostListedSoups = 100'000;

void check_same_search(const SoupSearch& one, const SoupSearch& other) {
  const auto compare = [](const std::string& what, const std::string& a, const std::string& b) {
    if (a != b)
      throw InputError("the censuses differ in their " + what + ": " + in_quotes(a) + " and " + in_quotes(b));
  };
  compare("seed", one.seed, other.seed);
  compare("rule", one.rule.name(), other.rule.name());
  compare("symmetry", one.symmetry, other.symmetry);
  compare("limit on lifespan", with_commas(one.most_lifespan), with_commas(other.most_lifespan));
  compare("limit on population", with_commas(one.most_population), with_commas(other.most_population));
}

// The latest that any of its soups was counted by.
unsigned version_of(const Census& census) {
  const std::uint64_t first = census.of_version_1.size();
  if (census.done.empty() || census.count() > first + census.of_version_2.size()) return Census::kVersion;
  return census.count() == first ? 1 : 2;
}

// Empty if it has no row that starts so.
std::string row_like(const Census& census, const std::string& start) {
  const auto found = census.objects.lower_bound(start);
  return found != census.objects.end() && found->first.starts_with(start) ? found->first : "";
}

std::string why_unlike_version_2(const Census& census) {
  const RuleModel& rule = RuleModel::of(census.search.rule);
  if (rule.is_hexagonal) return "it names the objects of a hexagonal rule by 4 orientations, not 12";
  if (census.search.symmetry == "C1" && !rule.is_unchanged_by(Symmetry::of({.negate_x = true})))
    return "its C1 soups were the mirror images of Catagolue's, and in this rule those have other fates";
  const std::string row = row_like(census, "ov_");
  return row.empty() ? "" : "it counts objects as oversized (" + row + ") that may have codes now";
}

std::string why_unlike_version_3(const Census& census) {
  const SoupSearch& search = census.search;
  if (RuleModel::of(search.rule).is_hexagonal && has_hexagonal_layout(search.symmetry)) {
    return "its " + search.symmetry +
           " soups were the mirror images of Catagolue's, and in this rule those have other fates";
  }
  if (!touches_as_of_old(search.rule)) return kTouchedOtherwise;
  const std::string row =
      std::max({row_like(census, "yl"), row_like(census, "zz_"), row_like(census, "PATHOLOGICAL")});
  return row.empty() ? "" : "it counts growth as " + row + ", which may have another name and other ash now";
}

// Empty if soups that are counted by that version may be added.
std::string why_closed(const Census& census, unsigned version = Census::kVersion) {
  const unsigned own = version_of(census);
  const std::string why = own < 2 && version >= 2 ? why_unlike_version_2(census) : "";
  return why.empty() && own < 3 && version >= 3 ? why_unlike_version_3(census) : why;
}

void check_takes(const Census& census, unsigned version) {
  const std::string why = why_closed(census, version);
  if (why.empty()) return;
  const std::string own = "version " + std::to_string(version_of(census));
  throw InputError("a census of " + own + " cannot take more soups here, since " + why +
                   "; it can still be read, and merged with others of " + own);
}

// The soups that are done but have given nothing, and might if they were run again.
Ranges provisional(const Census& census) {
  Ranges soups = census.out_of_memory;
  if (!census.to_redo.empty() && why_closed(census).empty()) soups.add(census.to_redo);
  return soups;
}

// Besides `done`.
constexpr std::array kKindsOfSoup{&Census::unsettled, &Census::out_of_memory, &Census::of_version_1,
                                  &Census::of_version_2, &Census::to_redo};

void forget(Census& census, const Ranges& soups) {
  census.done = census.done.without(soups);
  for (const auto kind : kKindsOfSoup) census.*kind = (census.*kind).without(soups);
}

std::vector<std::string> ids_of(const Census& census, const std::vector<std::uint64_t>& numbers) {
  return each(numbers, [&](std::uint64_t number) { return census.search.id(number); });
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

Census::Census(SoupSearch of) : search(std::move(of)) {
  search.check();
  if (!search.rule.definition().empty()) search.rule = Rule::parse(map_name(search.rule.table()));
}

Ranges Census::missing(Range range) const { return Ranges(range).without(done.without(provisional(*this))); }

Ranges Census::lacking() const {
  Ranges soups = unfinished;
  soups.add(out_of_memory);
  return soups;
}

void Census::check_open() const { check_takes(*this, kVersion); }

void Census::merge(Census other) {
  check_same_search(search, other.search);
  if (!done.empty() && !other.done.empty()) {
    check_takes(*this, version_of(other));
    check_takes(other, version_of(*this));
  }
  const Ranges redone = provisional(*this).shared_with(other.done);
  forget(other, provisional(other).shared_with(done).without(redone));
  other.done = other.done.without(redone);
  add(other, "soup");
  if (!redone.empty()) forget(*this, redone);
  done.add(redone);
  for (const auto kind : kKindsOfSoup) (this->*kind).add(other.*kind);
  unfinished.add(other.unfinished);
  unfinished = unfinished.without(done);
}

DESCRIBE(
    Census, {"Census", "What became of a set of soups.", Description::kProperties},
    {{"seed", GET(it.search.seed), "The text that comes before the number in each soup's id"},
     {"rule", GET(it.search.rule), "The rule that the soups ran in"},
     {"symmetry", GET(it.search.symmetry), "The soups' symmetry, in Catagolue's notation"},
     {"max/", GET(it.search.most_lifespan), "", kDetail},
     {"max_population/", GET(it.search.most_population), "", kDetail},
     {"complete", GET(it.lacking().empty()), "False for one part of a search, or one that was stopped",
      kDetail},
     {"soups", GET(it.count()), "How many soups it covers, unsettled ones included"},
     {"ranges", GET(it.done.list()), "The numbers of the soups that it covers"},
     {"missing", GET(it.lacking().list()), "The soups that were asked for, and of which nothing is known"},
     {"objects/", GET(it.object_count())},
     {"unsettled_count/", GET(it.unsettled.size()), "", kDetail},
     {"unsettled/", GET(ids_of(it, it.unsettled.numbers(kMostListedSoups))), "", kDetail},
     {"/unsettled", GET(it.unsettled.numbers()),
      "The numbers of the soups that passed a limit of the search"},
     {"unsettled_ranges/", GET(it.unsettled.list()), "", kDetail},
     {"out_of_memory/", GET(it.out_of_memory.list())},
     {"/out_of_memory", GET(it.out_of_memory.numbers()),
      "The numbers of the soups that did not fit in memory. Resuming the search runs them again"},
     {"/of_version_1", GET(it.of_version_1.list()),
      "The soups that come from a census of version 1, which had no rows for growth or notable soups"},
     {"/of_version_2", GET(it.of_version_2.list()), "The soups that come from a census of version 2"},
     {"longest_lived",
      GET(each(it.longest_lived,
               [&](const Finding& soup) {
                 return LongLived{soup.number, soup.lifespan.value_or(0), it.search.id(soup.number)};
               })),
      "The soups that took longest to settle, the longest first", kDetail},
     {"census/objects", GET(it.census(it.search.rule)),
      "The count of each object by apgcode, the commonest first, with Catagolue's rows for notable soups",
      kDetail},
     {"names", GET(names_in(it.census(it.search.rule))), "The common names of those that behave as in Life"},
     {"speeds", GET(speeds_in(it.census(it.search.rule), it.search.rule)),
      "The speed of each ship, by apgcode"},
     {"samples/", GET(it.by_object([&](const Tally& tally) { return ids_of(it, tally.numbers()); }))},
     {"/samples", GET(it.by_object(&Tally::numbers)),
      "For each apgcode, the numbers of the first few soups that gave it"}})

}  // namespace hashlife
