// What work costs, in squares computed.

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

}  // namespace
}  // namespace hashlife::test
