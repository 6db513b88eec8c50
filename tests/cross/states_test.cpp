#include "hashlife/machine.hpp"
#include "hashlife/verify.hpp"
#include "support/many_states.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("many states: every kernel and base case agrees with the plain stepper") {
  Random random(81);
  for (const std::string& kernel : available_kernels()) {
    for (int round = 0; round < 36; ++round) {
      const Universe universe({.kernel = kernel, .base_side = round % 2 == 0 ? 32U : 64U});
      const Rule rule = random_many_state_rule(random, round);
      const Pattern start = universe.from_states(
          state_soup(random, {pick(random, -40, 20), pick(random, -40, 20), 18, 13}, rule), rule);
      const int generations = pick(random, 1, 27);
      CAPTURE(kernel);
      CAPTURE(rule.name());
      CAPTURE(rule.definition());
      CHECK(start.advance(generations).state_cells() == plain_states(start, generations));
    }
  }
}

TEST_CASE("many states: bounded grids agree with the plain stepper") {
  Random random(82);
  const Universe universe;
  for (int round = 0; round < 90; ++round) {
    const Rule rule = random_many_state_rule(random, round).on(Grid::parse(random_grid(random, 14)));
    const Pattern start =
        universe.from_states(state_soup(random, rule.grid().area({-3, 2, 9, 8}), rule), rule);
    const int generations = pick(random, 1, 45);
    CAPTURE(rule.name());
    CHECK(start.advance(generations).state_cells() == plain_states(start, generations));
  }
}

TEST_CASE("many states: random soups, tables and grids agree with bgolly" * needs_golly()) {
  Random random(83);
  const Universe universe;
  const Scratch folder;
  for (int round = 0; round < 240; ++round) {
    Rule rule = random_many_state_rule(random, round);
    // bgolly 3.3 has no other History rule.
    if (rule.family() == Rule::Family::kHistory) rule = Rule::parse("LifeHistory");
    write_file(folder / "Random.rule", rule.definition());
    if (round % 4 == 0) rule = rule.on(Grid::parse(random_grid(random, 30)));
    const Pattern start =
        universe.from_states(state_soup(random, rule.grid().area({-33, 7, 25, 14}), rule), rule);
    const std::string file = folder / (round % 5 < 2 ? "soup.rle" : "soup.mc");
    start.save(file);
    const Pattern ours = start.advance(pick(random, 1, 70));
    const Pattern theirs = golly_result(start, file, ours.generation());
    CAPTURE(rule.name());
    CAPTURE(rule.definition());
    CHECK(ours.rule().name() == theirs.rule().name());
    CHECK(ours == theirs);
  }
}

TEST_CASE("many states: threads and a tiny cap change nothing" * needs_two_cores()) {
  Random random(84);
  const Rule rule = Rule::parse("345/2/4");
  const States cells = state_soup(random, {0, 0, 200, 200}, rule);
  const Universe tight({.memory = 1 << 20, .engine = EngineKind::kHashlife});
  const Pattern result = tight.from_states(cells, rule).advance(400);
  CHECK(tight.stats().collections > 0);
  CHECK(result == Universe({.threads = 1}).from_states(cells, rule).advance(400));
}

TEST_CASE("many states: the live cells of a History rule follow its base") {
  Random random(85);
  const Universe universe;
  for (int round = 0; round < 20; ++round) {
    const Rule rule = random_many_state_rule(random, 1);
    const Pattern start = universe.from_cells(soup(random, {0, 0, 12, 12}), rule);
    CAPTURE(rule.name());
    CHECK(start.advance(50).live_cells() == start.with_rule(Rule::parse(rule.base().name())).advance(50));
  }
}

TEST_CASE("many states: verify finds a cell that is only in the wrong state") {
  const Pattern start = Universe().parse("x = 0, y = 0, rule = LifeHistory\nbo$2bo$3o!");
  const Cell wrong{{1, 0}, 4};
  for (const bool spot : {false, true}) {
    VerifyOptions options{.spot = spot};
    CHECK(verify(start, 9, options).ok());
    options.against = start.universe().from_states({&wrong, 1}, start.rule()) | start.advance(9);
    const Mismatch mismatch = verify(start, 9, options).mismatch.value_or(Mismatch{});
    CHECK(mismatch.cell == wrong.place);
    CHECK(mismatch.plain_state == 2);
    CHECK(mismatch.other_state == 4);
  }
}

}  // namespace
}  // namespace hashlife::test
