#include "hashlife/verify.hpp"

#include "support/support.hpp"

namespace hashlife::test {
namespace {

// An engine that runs a slightly wrong rule from generation `onset` on.
VerifyOptions with_fault(const BigInt& onset) {
  return {.advance = [onset](const Pattern& start, const BigInt& generations) {
    const Pattern sound = start.advance(std::min(generations, onset - 1));
    return generations < onset ? sound
                               : sound.with_rule(Rule::parse("B3/S2-a3")).advance(generations - onset + 1);
  }};
}

TEST_CASE("verify passes the engine, and finds the first generation at which a faulty one errs") {
  const Pattern start = Universe().parse(kRPentomino).with_generation(1000);
  CHECK(verify(start, 200).ok());
  const Mismatch mismatch = verify(start, 200, with_fault(57)).mismatch.value_or(Mismatch{});
  CHECK(mismatch.generation == 1057);
  CHECK(mismatch.plain_state == 1);
  CHECK(start.advance(57).alive(mismatch.cell));
}

TEST_CASE("verify names the one cell in which another program's result is wrong") {
  const Universe universe;
  const Pattern gun = classic(universe, "guns/gosper-gun");
  const Pattern stray = universe.from_cells(Cells{{-5000, 3}});
  for (const bool spot : {false, true}) {
    const BigInt generations = spot ? parse_count("1e12") : 100;
    CHECK(verify(gun, generations, {.against = gun.advance(generations), .spot = spot}).ok());
    const Verdict verdict =
        verify(gun, generations, {.against = gun.advance(generations) | stray, .spot = spot});
    CHECK(verdict.mismatch.value_or(Mismatch{}).cell == Point{-5000, 3});
  }
}

TEST_CASE("a spot check covers a long jump, and catches a late fault and a jump that falls short") {
  const Pattern gun = classic(Universe(), "guns/gosper-gun");
  const BigInt generations = parse_count("1e12");
  const Verdict sound = verify(gun, generations, {.spot = true});
  CHECK(sound.ok());
  CHECK(sound.coverage.value_or(SpotCoverage{}).live_cells > 1000);

  VerifyOptions late = with_fault(generations - 20);
  late.spot = true;
  const BigInt noticed = verify(gun, generations, late).mismatch.value_or(Mismatch{}).generation;
  CHECK(noticed >= generations - 20);
  CHECK(noticed < generations - 15);

  const auto drops_a_bit = [](const Pattern& start, const BigInt& n) {
    return start.advance(n > 1000 && n.is_odd() ? n - 1 : n);
  };
  CHECK_FALSE(verify(gun, generations, {.spot = true, .advance = drops_a_bit}).ok());
}

TEST_CASE("spot checks hold across the edges of every grid, and under B0") {
  Random random(4);
  const Universe universe;
  for (int round = 0; round < 12; ++round) {
    const Rule rule = Rule::parse((round % 4 == 0 ? "B02/S3:" : "B3/S23:") + random_grid(random, 110));
    CAPTURE(rule.name());
    const Pattern start = universe.from_cells(soup(random, rule.grid().area({0, 0, 20, 20})), rule);
    CHECK(verify(start, 61, {.spot = true, .samples = 2}).ok());
  }
}

}  // namespace
}  // namespace hashlife::test
