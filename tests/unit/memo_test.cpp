// What work costs, in squares computed.

#include "store/ranking.hpp"
#include "store/store.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("small calls leave the memo alone, however full the tables are") {
  constexpr std::size_t kCap = 16 << 20;
  const Universe universe({.threads = 1, .memory = kCap, .engine = EngineKind::kHashlife, .base_side = 32});
  const Pattern lidka = classic(universe, "methuselahs/lidka");
  int generations = 0;
  while (universe.stats().memory < kCap / 16 * 9) lidka.advance(generations += 512);
  const std::uint64_t before = squares_computed(universe);
  const Scratch folder;
  const Pattern glider = universe.parse(kGlider);
  glider.save(folder / "glider.mc");
  CHECK(universe.load(folder / "glider.mc").to_string() == glider.to_string());
  lidka.advance(generations);
  CHECK(squares_computed(universe) == before);
}

TEST_CASE("a jump from a vast generation costs about what the same stretch of an unbroken run does") {
  const auto work_of = [](const Pattern& start, const char* generations) {
    const Universe universe({.threads = 1, .engine = EngineKind::kHashlife, .base_side = 32, .beat = 1});
    universe.adopt(start).advance(parse_count(generations));
    return squares_computed(universe);
  };
  const Pattern gun = classic(Universe(), "guns/gosper-gun");
  CHECK(work_of(gun.advance(parse_count("1e100")), "1e200") < 3 * work_of(gun, "1e200"));
}

TEST_CASE("the memo keeps what was wanted again, and a small costly table whole") {
  Store store(16 << 20, 1);
  // Each entry is wanted as it is made, over 32 ticks, and the first `again` of them once more at the end.
  const auto filled = [&](unsigned level, Id count, Id again) -> SquareTable& {
    SquareTable& table = store.nodes(level);
    for (Id i = 1; i <= count; ++i) {
      const Id id = store.make(level, {i, 0, 0, 0});
      table.touch<false>(&id, 1, 128 + 64 * i / count);
    }
    for (Id id = 1; id <= again; ++id) table.touch<false>(&id, 1, 200);
    return table;
  };
  Ranking repeating(filled(5, 2000, 1500), 0, store.pool());
  Ranking passing(filled(6, 2000, 0), 2000, store.pool());
  Ranking costly(filled(7, 100, 0), 4000, store.pool());
  const std::array all{&repeating, &passing, &costly};
  CHECK(Ranking::share_out(all, 1800) <= 1800);
  const auto kept = [](const Ranking& ranking, Id first, Id last) {
    std::vector<std::uint8_t> flags(2001);
    ranking.mark_best(flags.data());
    return std::count(flags.begin() + first, flags.begin() + last + 1, 1);
  };
  CHECK(kept(repeating, 1, 1500) == 1500);
  CHECK(kept(passing, 1, 1800) == 0);
  CHECK(kept(passing, 1901, 2000) == 100);
  CHECK(kept(costly, 1, 100) == 100);
}

TEST_CASE("a large table's ranking marks about its quota, whatever that is, and nothing past its end") {
  constexpr Id kEntries = 20'001;  // not a multiple of the spacing of the samples
  Store store(16 << 20, 1);
  for (Id i = 1; i < kEntries; ++i) {
    const Id id = store.make(5, {i, 0, 0, 0});
    store.nodes(5).touch<false>(&id, 1, 128 + 64 * i / kEntries);
  }
  Ranking ranking(store.nodes(5), 0, store.pool());
  for (std::size_t quota = 1; quota < kEntries; quota += quota < 30 ? 1 : 97) {
    const auto given = static_cast<std::ptrdiff_t>(Ranking::share_out(std::array{&ranking}, quota));
    std::vector<std::uint8_t> flags(std::size_t{2} * kEntries);
    ranking.mark_best(flags.data());
    REQUIRE(std::abs(std::count(flags.begin(), flags.begin() + kEntries, 1) - given) <= 32);
    REQUIRE(std::count(flags.begin() + kEntries, flags.end(), 1) == 0);
  }
}

TEST_CASE("a table finds its keys again after its index has grown to take other tags") {
  Budget budget(std::size_t{1} << 30);
  WorkerPool pool(1);
  SquareTable table(budget);
  std::array<Quad, 200> keys{};
  for (Id i = 0; i < keys.size(); ++i) table.intern(keys[i] = {i, 1, 2 * i, 0}, pool);
  table.reserve(9'000'000, pool, Alone{});
  std::array<Id, keys.size()> ids{};
  table.intern(keys.data(), keys.size(), ids.data(), Alone{});
  for (Id i = 0; i < keys.size(); ++i) CHECK((ids[i] == i + 1 && table.intern(keys[i], pool) == i + 1));
}

TEST_CASE("in the largest table, keys share a bucket and a tag no more often than by chance") {
  // Four billion squares fill 2^29 buckets. What holds for pairs from a sample holds for pairs from them all.
  constexpr std::size_t kKeys = std::size_t{1} << 20;
  constexpr double kPairsInOneBucket = double{kKeys} * kKeys / 2 / (1 << 29);
  Random random(27);
  const auto check = [&](const auto& key_of) {
    std::vector<std::uint64_t> places(kKeys);
    for (Id i = 0; i < kKeys; ++i) {
      const auto key = key_of(i);
      places[i] = hash_of(key) >> 3 << 8 | HashTag::of(tag_bits(key, hash_of(key), 1 << 29)).bytes[0];
    }
    std::sort(places.data(), places.data() + kKeys);
    double same_bucket = 0;
    double same_tag = 0;
    for (std::size_t i = 1; i < kKeys; ++i) {
      same_bucket += places[i] >> 8 == places[i - 1] >> 8 ? 1 : 0;
      same_tag += places[i] == places[i - 1] ? 1 : 0;
    }
    CHECK(same_bucket < 1.2 * kPairsInOneBucket);
    CHECK(same_tag < 4 * kPairsInOneBucket / 255);  // with 32 bits in all it would be 32 times
  };
  const auto any = [&](Id most) { return static_cast<Id>(random() % most); };
  check([&](Id i) { return Quad{any(1000), any(1000), 4'000'000'000U + i, 0}; });
  check([&](Id i) { return Quad{7, 0, i, any(4'000'000'000U)}; });
  check([&](Id i) {
    return std::bit_cast<Leaf>(std::array<std::uint64_t, 4>{0, random() & 0x0ff00ff00ff00ff0, i, 0});
  });
}

}  // namespace
}  // namespace hashlife::test
