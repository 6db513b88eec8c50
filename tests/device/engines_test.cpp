#include "device/devices.hpp"
#include "e2e/program.hpp"
#include "hashlife/checkpoint.hpp"
#include "hashlife/period.hpp"

namespace hashlife::test {
namespace {

std::string random_map_rule(Random& random) {
  std::string name = "MAPA";  // so that empty space stays empty
  while (name.size() < 3 + 85) name += "AAABCEIQgRhkDMw"[pick(random, 0, 14)];
  return name + "A";
}

// Each rule costs some seconds of compiling.
std::vector<Rule> some_rules(Random& random) {
  std::vector<Rule> rules;
  for (const std::string& name :
       {std::string("B3/S23"), random_rule(random), std::string("B013/S1347"), random_map_rule(random),
        std::string("B2-a3/S12/C5"), std::string("B2/S345/C37")})
    rules.push_back(Rule::parse(name));
  return rules;
}

TEST_CASE("a device gives the processor's cells in random rules, for any count, on any grid" *
          needs_device()) {
  Random random(240);
  for (const Rule& open : some_rules(random)) {
    for (const EngineKind engine : {EngineKind::kHashlife, EngineKind::kTiles}) {
      const Universe universe = on_device(engine, std::size_t{64} << 20);
      for (int round = 0; round < 24; ++round) {
        const bool is_bounded = round % 4 != 0 && (engine == EngineKind::kTiles || round % 4 == 1);
        const Rule rule =
            open.on(Grid::parse(is_bounded ? random_grid(random, round % 8 < 6 ? 70 : 700) : ""));
        const Rect area{pick(random, -90, 9), pick(random, -90, 9), pick(random, 9, 99), pick(random, 9, 99)};
        Pattern pattern =
            universe.from_states(state_soup(random, area, rule), rule).with_generation(pick(random, 0, 1));
        for (int jump = 0; jump < 3; ++jump) {
          const int generations = pick(random, 0, jump == 0 ? 300 : 20);
          INFO(rule.name(), " by ", generations, " on engine ", static_cast<int>(engine));
          const std::string expected = digest_on_processor(pattern, generations);
          pattern = pattern.advance(generations);
          REQUIRE(pattern.digest() == expected);
        }
      }
      const DeviceStats work = universe.stats().device;
      CHECK((engine == EngineKind::kTiles ? work.tile_steps : work.squares) > 1000);
      CHECK(work.squares == squares_computed(universe));
      CHECK(universe.take_notes().empty());
    }
  }
}

TEST_CASE("a device makes vast jumps, far from the origin too" * needs_device()) {
  const Universe universe = on_device(EngineKind::kAuto);
  const Pattern gun = classic(universe, "guns/gosper-gun");
  CHECK(gun.advance(parse_count("1e12")).population() == 166'666'666'713);
  CHECK(gun.advance(parse_count("1e100")).digest() == digest_on_processor(gun, parse_count("1e100")));
  CHECK(universe.parse("2o!").advance(1000).empty());
  const Pattern far = on_device(EngineKind::kTiles).parse(kRPentomino).shifted({parse_count("1e30"), -7});
  CHECK(far.advance(500).digest() == digest_on_processor(far, 500));
}

TEST_CASE("a device's table starts small, lasts between jumps, grows, and is collected under its cap" *
          needs_device()) {
  Random random(241);
  const std::vector<Point> cells = soup(random, {0, 0, 200, 200});
  const std::string expected = digest_on_processor(Universe().from_cells(cells), 6001);
  const Universe roomy = on_device(EngineKind::kHashlife, std::size_t{256} << 20);
  roomy.parse(kGlider).advance(100);
  const std::size_t at_first = roomy.stats().device.peak_memory;
  CHECK(at_first < std::size_t{24} << 20);
  CHECK(roomy.from_cells(cells).advance(6001).digest() == expected);
  const DeviceStats once = roomy.stats().device;
  CHECK((once.peak_memory > at_first && once.collections == 0));
  CHECK(roomy.from_cells(cells).advance(6001).digest() == expected);
  CHECK(roomy.stats().device.squares - once.squares < once.squares / 10);

  for (const std::size_t cap : {std::size_t{600} << 10, std::size_t{1} << 20}) {
    const Universe tight = on_device(EngineKind::kHashlife, cap);
    CHECK(tight.from_cells(cells).advance(6001).digest() == expected);
    CHECK(tight.stats().device.collections >= 2);
    CHECK(tight.stats().device.peak_memory <= cap);
    CHECK(tight.take_notes().empty());
  }
}

TEST_CASE("tiles on a device sleep, drop the trails of gliders, and skip whole cycles" * needs_device()) {
  const Universe universe = on_device(EngineKind::kTiles);
  const Pattern still = universe.parse("2o$2o8$3o!");
  CHECK(still.advance(parse_count("1000000001")) == still.advance(1));
  CHECK(universe.stats().device.tile_steps < 20'000);

  Pattern fleet = universe.from_cells({});
  for (int i = 0; i < 40; ++i) fleet = fleet | universe.parse(kGlider).shifted({1000 * i, 0});
  CHECK(fleet.advance(40'000) == fleet.shifted({10'000, 10'000}));
  // The blocks that they have crossed would take 40 MiB.
  CHECK(universe.stats().device.peak_memory < std::size_t{20} << 20);

  for (const char* grid : {"T70,50", "K40*,30", "P90,90"}) {
    const Pattern start = universe.parse(kGlider).with_rule(Rule().on(Grid::parse(grid)));
    CHECK(start.advance(parse_count("1e12")).digest() == digest_on_processor(start, parse_count("1e12")));
  }
}

TEST_CASE("a run on a device changes engine, and resumes from its checkpoint on another" * needs_device()) {
  Random random(242);
  const Universe universe = on_device(EngineKind::kAuto);
  const Pattern start = universe.from_cells(soup(random, {0, 0, 800, 800}));
  const BigInt count = parse_count("1e9");
  const std::string expected = digest_on_processor(start, count);
  CHECK(start.advance(count).digest() == expected);
  CHECK((universe.stats().device.tile_steps > 0 && universe.stats().device.squares > 0));

  const Scratch folder;
  Keeper(folder / "kept.mc", start).advance_to(333);
  Keeper(folder / "kept.mc", Universe({.device = "cpu"}).adopt(start)).advance_to(777);
  CHECK(Keeper(folder / "kept.mc", on_device(EngineKind::kAuto).adopt(start)).advance_to(count).digest() ==
        expected);
}

TEST_CASE("a device can be stopped at any moment, and goes on afterwards" * needs_device()) {
  Random random(243);
  for (const EngineKind engine : {EngineKind::kHashlife, EngineKind::kTiles}) {
    const Pattern start = on_device(engine, std::size_t{16} << 20).from_cells(soup(random, {0, 0, 300, 300}));
    start.advance(1);
    for (int polls = 2; polls < 400; polls *= 2) {
      int left = polls;
      CHECK_THROWS_AS(start.advance(parse_count("1e300"), {[&] { return --left < 0; }}), Cancelled);
      CHECK(start.advance(polls).digest() == digest_on_processor(start, polls));
    }
  }
}

TEST_CASE("what is built on jumps runs on a device, and what cannot says so" * needs_device()) {
  const Workplace sh;
  const std::string gun = " patterns/guns/gosper-gun.rle --device opencl ";
  CHECK(has(sh.output("hashlife devices --json"), R"("device":"opencl:0")"));
  CHECK(has(sh.output("hashlife run" + gun + "--gens 1e12 --stats"), ", launches "));
  CHECK(has(sh.output("hashlife period xq4_153 --device opencl:0"), "c/4"));
  sh.output("hashlife verify" + gun + "--gens 300");
  sh.output("hashlife bench xq4_153 --contenders device=cpu,device=opencl --repeat 1");
  sh.fails("hashlife run" + gun + "--rule B34/S34 --gens 1e9 --time-limit 1 --checkpoint kept.mc", 3,
           "saved in kept.mc");
  const std::string nine = "hashlife run" + gun + "--gens 9 ";
  for (const std::string options :
       {"--rule LifeHistory", "--rule R2,C0,M1,S5..9,B6..7,NM", "--engine stream", "--engine plain"})
    sh.fails(nine + options, 0, "only on the processor");
  sh.fails("hashlife soup --seed a --count 3 --device opencl", 0, "only on the processor");
  sh.fails("hashlife run 'o!' --gens 1 --device opencl:99", 3, "no such device");
}

TEST_CASE("with no driver there is no device, and a run does without" * needs_device()) {
  const Workplace sh;
  const std::string hashlife = "mkdir -p none; unset OCL_ICD_FILENAMES; OCL_ICD_VENDORS=$PWD/none hashlife ";
  CHECK(sh.output(hashlife + "devices --json") == "{\"devices\":[]}\n");
  sh.fails(hashlife + "run 'o!' --gens 1 --device gpu", 3, "no such device");
  sh.fails(hashlife + "soup --seed a --count 3 --device gpu", 3, "no such device");
  CHECK_FALSE(has(sh("LD_DEBUG=libs hashlife run 'o!' --gens 1").err, "OpenCL"));
  CHECK(has(sh("LD_DEBUG=libs hashlife devices").err, "OpenCL"));
}

}  // namespace
}  // namespace hashlife::test
