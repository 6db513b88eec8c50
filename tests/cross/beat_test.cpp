#include "hashlife/checkpoint.hpp"
#include "hashlife/error.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("any beat gives the plain stepper's cells, in any rule and for any count") {
  Random random(21);
  const Universe plain({.engine = EngineKind::kPlain});
  for (int round = 0; round < 120; ++round) {
    const std::array<std::string, 4> special{"B3/S23", "345/2/4", "LifeHistory", "B2/S/C40"};
    const Rule rule = Rule::parse(round % 3 == 0 ? special.at(round / 3 % 4) : random_rule(random));
    const auto beat = static_cast<unsigned>(2 + random() % (round % 2 == 0 ? 14 : 140));
    const Universe universe(
        {.engine = EngineKind::kHashlife, .base_side = round % 4 < 2 ? 32U : 64U, .beat = beat});
    Pattern pattern = universe.from_cells(soup(random, {-5, -3, 9, 9}), rule);
    for (int jump = 0; jump < 2; ++jump) {
      const int generations = static_cast<int>(random() % (rule == Rule() ? 900 : 45));
      INFO(rule.name(), " on a beat of ", beat, " by ", generations);
      const Pattern expected = plain.adopt(pattern).advance(generations);
      pattern = pattern.advance(generations);
      REQUIRE(pattern == expected);
    }
  }
}

TEST_CASE("a beat holds through collections, checkpoints and vast counts") {
  // A beat sees a glider in as many places as its odd part, so a longer one needs more memory.
  for (const auto& [beat, megabytes] : {std::pair{3U, 2U}, {46U, 8U}, {35328U, 400U}}) {
    const BigInt count = parse_count(beat < 10 ? "123456789012345678901" : "7654321098");
    const Pattern expected = classic(Universe({.beat = 1}), "methuselahs/lidka").advance(count);
    const Scratch folder;
    const Universe universe(
        {.memory = std::size_t{megabytes} << 20, .engine = EngineKind::kHashlife, .beat = beat});
    const Pattern start = classic(universe, "methuselahs/lidka");
    Keeper(folder.path() / "kept.mc", start).advance_to(20'001);
    CHECK(Keeper(folder.path() / "kept.mc", start).advance_to(count) == expected);
    if (beat < 10) CHECK(universe.stats().collections > 0);
  }
}

// Period-30 oscillators in random places and phases.
Pattern clocked_field(const Universe& universe) {
  Random random(4);
  const Pattern shuttle = universe.parse("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!");
  Pattern field = universe.from_cells({});
  for (int i = 0; i < 40 * 40; ++i)
    field = field |
            shuttle.advance(random() % 30).shifted({i % 40 * 40 + random() % 12, i / 40 * 24 + random() % 8});
  return field;
}

TEST_CASE("the run finds a machine's beat, and gives it up for a pattern that travels") {
  const Universe found({.threads = 1, .engine = EngineKind::kHashlife, .base_side = 32});
  const Universe none({.threads = 1, .engine = EngineKind::kHashlife, .base_side = 32, .beat = 1});
  const Pattern field = clocked_field(Universe());
  CHECK(found.adopt(field).advance(1'000'001) == none.adopt(field).advance(1'000'001));
  CHECK(found.stats().beat == 15);
  CHECK(2 * squares_computed(found) < squares_computed(none));
  Random random(5);
  const std::vector<Point> cells = soup(random, {0, 0, 700, 700});
  CHECK(found.from_cells(cells).advance(100'000) == none.from_cells(cells).advance(100'000));
  CHECK(found.stats().beat == 1);
}

TEST_CASE("a run that thrashes knows it, and one that merely collects does not" * needs_golly()) {
  const auto memory_wanted = [](const Pattern& start, std::uint64_t collections) {
    const Universe universe(
        {.threads = 1, .memory = 7 << 20, .engine = EngineKind::kHashlife, .base_side = 32, .beat = 1});
    const auto is_clear = [&] {
      return universe.stats().memory_wanted > 0 || universe.stats().collections >= collections;
    };
    CHECK_THROWS_AS(universe.adopt(start).advance(parse_count("2^56"), {is_clear}), Cancelled);
    return universe.stats().memory_wanted;
  };
  CHECK(memory_wanted(Universe().load(golly_patterns() / "HashLife/gotts-dots.mc"), 2000) > 7 << 20);
  CHECK(memory_wanted(classic(Universe(), "guns/gosper-gun").with_rule(Rule::parse("B34/S34")), 20) == 0);
}

}  // namespace
}  // namespace hashlife::test
