#include "base/digests.hpp"
#include "hashlife/soup.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

// The short limit leaves some soups unsettled.
const SoupSearch kSplitSearch{" a seed, with \"spaces\" ", Rule(), "C1", 1500};

void extend_census(Census& census, Range range) {
  Soups soups(census.search, range, {}, census);
  soups.run();
  census = soups.result();
}

const Census& whole_census() {
  static const Census kWhole = search_soups(kSplitSearch, {100, 300}, {{.threads = 1}});
  return kWhole;
}

TEST_CASE("a census is the same for any threads" * needs_two_cores()) {
  CHECK(search_soups(kSplitSearch, {100, 300}, {{.threads = 4}}) == whole_census());
}

TEST_CASE("a census is the same for any kernel or split") {
  REQUIRE(!whole_census().unsettled.empty());
  CHECK(search_soups(kSplitSearch, {100, 300}, {{.kernel = "portable"}}) == whole_census());

  Census merged(kSplitSearch);
  for (const Range part : {Range{250, 150}, {100, 1}, {130, 120}, {7, 0}})
    merged.merge(Census::from_text(search_soups(kSplitSearch, part).to_text()));
  CHECK(merged.done.list() == std::vector<Range>{{100, 1}, {130, 270}});
  CHECK(merged.missing({90, 320}).list() == std::vector<Range>{{90, 10}, {101, 29}, {400, 10}});
  extend_census(merged, {100, 300});
  CHECK(merged.to_text() == whole_census().to_text());
}

TEST_CASE("a cancelled search keeps what it has done, and goes on from there") {
  const Scratch folder;
  const SearchOptions options{{.threads = 1}, folder / "saved", 0};
  Soups stopped(kSplitSearch, {100, 300}, options);
  CHECK_THROWS_AS(stopped.run({[&] { return stopped.count() > 0; }}), Cancelled);
  CHECK((stopped.count() < 300 && Census::load(options.file) == stopped.result()));
  CHECK(search_soups(kSplitSearch, {100, 300}, options) == whole_census());
}

TEST_CASE("merging refuses overlaps and other searches, and changes nothing") {
  Census census = whole_census();
  const auto refused = [&](const SoupSearch& search, Range range) {
    return refusal([&] { census.merge(search_soups(search, range)); });
  };
  CHECK(has(refused(kSplitSearch, {399, 2}), "soup 399 would be counted twice"));
  CHECK(has(refused(kSplitSearch, {99, 2}), "soup 100 would be counted twice"));
  CHECK(has(refusal([&] { census.merge(census); }), "counted twice"));
  const std::string& seed = kSplitSearch.seed;
  CHECK(has(refused({"other", Rule(), "C1", 1500}, {}), "seed"));
  CHECK(has(refused({seed, Rule::parse("B36/S23"), "C1", 1500}, {}), "rule"));
  CHECK(has(refused({seed, Rule(), "C2_1", 1500}, {}), "symmetry"));
  CHECK(has(refused({seed}, {}), "lifespan"));
  CHECK(has(refused({seed, Rule(), "C1", 1500, 9999}, {}), "population"));
  CHECK(census == whole_census());
}

TEST_CASE("a census goes to text and back, and damage is noticed") {
  const std::string text = whole_census().to_text();
  CHECK(Census::from_text(text) == whole_census());
  CHECK(Census::from_text("\r\n" + text.substr(0, text.size() - 1)) == whole_census());
  CHECK(Census::from_text(Census({""}).to_text()) == Census({""}));
  const Scratch folder;
  whole_census().save(folder / "saved.census.gz");
  CHECK(Census::load(folder / "saved.census.gz") == whole_census());

  Random random(5);
  for (int round = 0; round < 200; ++round) {
    const auto at = static_cast<std::size_t>(pick(random, 0, static_cast<int>(text.size()) - 1));
    std::string changed = text;
    changed[at] ^= 1;
    CHECK(!refusal([&] { Census::from_text(changed); }).empty());
    CHECK(!refusal([&] { Census::from_text(text.substr(0, std::min(at, text.size() - 2))); }).empty());
  }
  CHECK(has(refusal([] { Census::from_text("hashlife census 4\n"); }), "version '4'"));
}

TEST_CASE("a census in a rule from a file can be read without the file") {
  const Rule rule = Rule::from_definition(
      "@RULE "
      "Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n1,0,0,0,0,0\n");
  const Census census = Census::from_text(search_soups({"file", rule, "C1", 500}, {0, 2}).to_text());
  CHECK(census.search.rule.table() == rule.table());
}

// As an earlier version would have saved it, if it has no rows that are newer.
Census as_version(int version, const Census& census, const std::string& more = "") {
  std::string text = census.to_text();
  text = "hashlife census " + std::to_string(version) +
         text.substr(text.find('\n'), text.rfind("end ") - text.find('\n')) + more;
  return Census::from_text(text + "end " + short_hash(text, 16) + "\n");
}

TEST_CASE("a census of version 1 stays readable, and merges and resumes in Life") {
  const std::filesystem::path path = source_path("tests/stored/census-1.txt");
  const Census stored = Census::load(path);
  const SoupSearch& search = stored.search;
  CHECK(Census::from_text(stored.to_text()) == stored);
  CHECK(stored == as_version(1, search_soups(search, {0, 50})));
  CHECK(soup_of(Universe(), stored, 0) != make_soup(Universe(), "k_test0"));

  Census merged = search_soups(search, {50, 10});
  merged.merge(stored);
  CHECK(merged.of_version_1.list() == std::vector<Range>{{0, 50}});
  CHECK(Census::from_text(merged.to_text()) == merged);
  Census resumed = stored;
  extend_census(resumed, {0, 60});
  const Census fresh = search_soups(search, {0, 60});
  for (const Census& census : {merged, resumed}) {
    CHECK((census.unsettled.list() == fresh.unsettled.list() && census.longest_lived == fresh.longest_lived));
    CHECK(census.objects == fresh.objects);
  }
}

TEST_CASE("resuming gives their rows to the growing soups of version 1") {
  const SoupSearch search{"k_test", Rule(), "C1", 20'000};
  Census census = as_version(1, Census(search), "soups 95146 1\nunsettled 95146 1\n");
  extend_census(census, {95'146, 1});
  CHECK(census == search_soups(search, {95'146, 1}));
}

TEST_CASE("a census of version 2 merges and resumes in Life, and its unsettled soups are run again") {
  const Census stored = Census::load(source_path("tests/stored/census-2.txt"));
  const SoupSearch& search = stored.search;
  CHECK(Census::from_text(stored.to_text()) == stored);
  CHECK(stored.missing({0, 50}).numbers() == std::vector<std::uint64_t>{13, 45, 49});
  Census merged = search_soups(search, {50, 10});
  merged.merge(stored);
  CHECK(merged.of_version_2.list() == std::vector<Range>{{0, 50}});
  Census resumed = stored;
  extend_census(resumed, {0, 60});
  CHECK((resumed.of_version_2.size() == 47 && resumed.missing({0, 60}).empty()));
  const Census fresh = search_soups(search, {0, 60});
  CHECK((merged.objects == fresh.objects && resumed.objects == fresh.objects));
}

TEST_CASE("an earlier version takes no more soups where they would not agree with it") {
  const auto reason = [](const Census& old) {
    Census census = old;
    const std::string why = refusal([&] { extend_census(census, {100, 1}); });
    Census later = search_soups(old.search, {100, 1});
    CHECK(why.ends_with(refusal([&] { later.merge(old); })));
    CHECK((why.empty() || census == old));
    Census both = as_version(old.of_version_1.empty() ? 2 : 1, search_soups(old.search, {200, 1}));
    both.merge(old);
    CHECK(both.count() == old.count() + 1);
    return why;
  };
  const auto old = [](int version, const Rule& rule, const std::string& more = "") {
    return as_version(version, search_soups({"a", rule, "C1", 200, 2000}, {}), "soups 0 1\n" + more);
  };
  CHECK(has(reason(Census::load(source_path("tests/stored/census-1-hexagonal.txt"))), "hexagonal"));
  CHECK(has(reason(Census::load(source_path("tests/stored/census-2-hexagonal.txt"))),
            "D2_x soups were the mirror"));
  const Rule drift = Rule::from_definition(
      "@RULE East\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,1,0,0,0\n");
  CHECK(has(reason(old(1, drift)), "mirror images"));
  CHECK(has(reason(old(1, Rule(), "object ov_s140 1 0\n")), "ov_s140"));
  CHECK(has(reason(old(2, Rule(), "object zz_LINEAR 1 0\n")), "zz_LINEAR"));
  // It counted the switch engine's trail as ash.
  CHECK(has(reason(Census::load(source_path("tests/stored/census-2-growth.txt"))), "yl144"));
  for (const Rule& rule : {Rule::parse("B3/S23V"), Rule::parse("R2,C2,S2,B9,NN")})
    CHECK(has(reason(old(2, rule)), "do not touch"));
  for (const char* rule : {"B36/S23", "B2-a/S12", "B2/S34H", "R2,C2,S2,B9"})
    CHECK(reason(old(2, Rule::parse(rule))).empty());
}

TEST_CASE("parts of a soup search are even, and know what the rest is") {
  Census sum(kSplitSearch);
  for (std::uint64_t part = 0; part < 7; ++part) {
    const Census own =
        Census::from_text(search_soups(kSplitSearch, {100, 300}, {.part = part, .parts = 7}).to_text());
    CHECK(own.count() == (part < 6 ? 43 : 42));
    sum.merge(own);
    CHECK(sum.lacking() == Ranges({100, 300}).without(sum.done));
  }
  CHECK(sum.to_text() == whole_census().to_text());
  const Scratch folder;
  const SearchOptions second{.file = folder / "part", .part = 1, .parts = 2};
  search_soups(kSplitSearch, {0, 4}, second);
  CHECK(has(refusal([&] { search_soups(kSplitSearch, {0, 8}, second); }), "not in this part"));
}

TEST_CASE("a soup that does not fit is listed, and is run again on resuming") {
  const SoupSearch search{"k_test", Rule::parse("B34/S34"), "C1", 100'000, 200'000};
  Census census = search_soups(search, {0, 3}, {{.threads = 2, .memory = 400 << 10}});
  CHECK(census.count() == 3);
  REQUIRE(!census.out_of_memory.empty());
  CHECK(census.missing({0, 3}) == census.out_of_memory);
  CHECK(Census::from_text(census.to_text()) == census);
  extend_census(census, {0, 3});
  CHECK(census == search_soups(search, {0, 3}));
}

}  // namespace
}  // namespace hashlife::test
