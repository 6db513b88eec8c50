#include "hashlife/soup.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

// The short limit leaves some soups unsettled.
const SoupSearch kSplitSearch{" a seed, with \"spaces\" ", Rule(), "C1", 1500};

const Census& whole_census() {
  static const Census kWhole = search_soups(kSplitSearch, {100, 300}, {.threads = 1});
  return kWhole;
}

TEST_CASE("a census is the same for any threads" * needs_two_cores()) {
  CHECK(search_soups(kSplitSearch, {100, 300}, {.threads = 4}) == whole_census());
}

TEST_CASE("a census is the same for any kernel or split") {
  REQUIRE(!whole_census().unsettled().empty());
  CHECK(search_soups(kSplitSearch, {100, 300}, {.kernel = "portable"}) == whole_census());

  Census merged(kSplitSearch);
  for (const SoupRange part : {SoupRange{250, 150}, {100, 1}, {130, 120}, {7, 0}})
    merged.merge(Census::from_text(search_soups(kSplitSearch, part).to_text()));
  CHECK(merged.ranges() == std::vector<SoupRange>{{100, 1}, {130, 270}});
  CHECK(merged.missing({90, 320}) == std::vector<SoupRange>{{90, 10}, {101, 29}, {400, 10}});
  extend_census(merged, {100, 300});
  CHECK(merged.to_text() == whole_census().to_text());
}

TEST_CASE("a cancelled search keeps what it has done, and goes on from there") {
  Census census(kSplitSearch);
  int checkpoints = 0;
  const SoupOptions options{
      .threads = 1, .checkpoint = [&](const Census&) { ++checkpoints; }, .checkpoint_seconds = 0};
  CHECK_THROWS_AS(extend_census(census, {100, 300}, options, {[&] { return checkpoints == 2; }}), Cancelled);
  CHECK((census.soups() > 0 && census.soups() < 300));
  extend_census(census, {100, 300});
  CHECK(census == whole_census());
}

TEST_CASE("merging refuses overlaps and other searches, and changes nothing") {
  Census census = whole_census();
  const auto refused = [&](const SoupSearch& search, SoupRange range) {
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
    CHECK(!refusal([&] { Census::from_text(text.substr(0, at)); }).empty());
  }
  CHECK(has(refusal([] { Census::from_text("hashlife census 2\n"); }), "version '2'"));
}

TEST_CASE("a census in a rule from a file can be read without the file") {
  const Rule rule = Rule::from_definition(
      "@RULE "
      "Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n1,0,0,0,0,0\n");
  const Census census = Census::from_text(search_soups({"file", rule, "C1", 500}, {0, 2}).to_text());
  CHECK(census.search().rule.table() == rule.table());
}

TEST_CASE("a census of version 1 stays readable, and the same soups still give it") {
  const Census stored = Census::load(source_path("tests/stored/census-1.txt"));
  CHECK(stored == search_soups({"k_test", Rule(), "C1", 2000}, {0, 50}));
}

}  // namespace
}  // namespace hashlife::test
