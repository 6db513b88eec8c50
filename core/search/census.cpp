#include "hashlife/census.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "objects/settler.hpp"
#include "pattern/describe.hpp"
#include "rule/spelling.hpp"
#include "search/soup_cells.hpp"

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

bool is_version_1(const Census& census) { return !census.done.empty() && census.of_version_1 == census.done; }

// Empty if soups that are run today may be added.
std::string why_closed(const Census& census) {
  if (!is_version_1(census)) return "";
  const RuleModel& rule = RuleModel::of(census.search.rule);
  if (rule.is_hexagonal) return "it names the objects of a hexagonal rule by 4 orientations, not 12";
  if (census.search.symmetry == "C1" && !rule.is_unchanged_by(Symmetry::of({.negate_x = true})))
    return "its C1 soups were the mirror images of Catagolue's, and in this rule those have other fates";
  const auto oversized = census.objects.lower_bound("ov_");
  if (oversized != census.objects.end() && oversized->first.starts_with("ov_"))
    return "it counts objects as oversized (" + oversized->first + ") that may have codes now";
  return "";
}

// The soups that are done but have given nothing, and might if they were run again.
Ranges provisional(const Census& census) {
  Ranges soups = census.out_of_memory;
  if (!census.of_version_1.empty() && why_closed(census).empty())
    soups.add(census.unsettled.shared_with(census.of_version_1));
  return soups;
}

void forget(Census& census, const Ranges& soups) {
  for (Ranges* const ranges : {&census.done, &census.unsettled, &census.out_of_memory, &census.of_version_1})
    *ranges = ranges->without(soups);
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

void Census::check_open() const {
  if (const std::string why = why_closed(*this); !why.empty()) {
    throw InputError("a census of version 1 cannot take more soups here, since " + why +
                     "; it can still be read, and merged with others of version 1");
  }
}

void Census::merge(Census other) {
  check_same_search(search, other.search);
  if (!done.empty() && !other.done.empty() && is_version_1(*this) != is_version_1(other))
    (is_version_1(*this) ? *this : other).check_open();
  const Ranges redone = provisional(*this).shared_with(other.done);
  forget(other, provisional(other).shared_with(done).without(redone));
  other.done = other.done.without(redone);
  add(other, "soup");
  if (!redone.empty()) forget(*this, redone);
  done.add(redone);
  unsettled.add(other.unsettled);
  out_of_memory.add(other.out_of_memory);
  of_version_1.add(other.of_version_1);
}

DESCRIBE(
    Census, {"Census", "What became of a set of soups.", Description::kProperties},
    {{"seed", GET(it.search.seed), "The text that comes before the number in each soup's id"},
     {"rule", GET(it.search.rule), "The rule that the soups ran in"},
     {"symmetry", GET(it.search.symmetry), "The soups' symmetry, in Catagolue's notation"},
     {"max/", GET(it.search.most_lifespan), "", kDetail},
     {"max_population/", GET(it.search.most_population), "", kDetail},
     {"soups", GET(it.count()), "How many soups it covers, unsettled ones included"},
     {"ranges", GET(it.done.list()), "The numbers of the soups that it covers"},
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
     {"longest_lived",
      GET(each(it.longest_lived,
               [&](const Finding& soup) {
                 return LongLived{soup.number, soup.lifespan.value_or(0), it.search.id(soup.number)};
               })),
      "The soups that took longest to settle, the longest first", kDetail},
     {"census/objects", GET(it.census(it.search.rule)),
      "The count of each object by apgcode, the commonest first, with Catagolue's rows for notable soups",
      kDetail},
     {"names/", GET(names_in(it.census(it.search.rule)))},
     {"samples/", GET(it.by_object([&](const Tally& tally) { return ids_of(it, tally.numbers()); }))},
     {"/samples", GET(it.by_object(&Tally::numbers)),
      "For each apgcode, the numbers of the first few soups that gave it"}})

}  // namespace hashlife
