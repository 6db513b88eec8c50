// Each command that counts objects must agree on what one is.

#include <map>
#include <set>

#include "hashlife/identify.hpp"
#include "hashlife/rewind.hpp"
#include "hashlife/soup.hpp"
#include "hashlife/split.hpp"
#include "hashlife/synthesis.hpp"
#include "pattern/placing.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

using Codes = std::map<std::string, BigInt>;

constexpr const char* kCoeShip = "xq16_gcbgzvgg826frc";

Pattern object_case(const std::string& name) {
  return Universe().load(source_path("tests/objects/" + name + ".rle"));
}

Codes counted(const std::vector<CensusEntry>& census) {
  Codes codes;
  for (const CensusEntry& entry : census) codes[entry.apgcode] += entry.count;
  return codes;
}

Codes counted(const std::vector<Piece>& pieces) {
  Codes codes;
  for (const Piece& piece : pieces) codes[piece.apgcode] += 1;
  return codes;
}

// Empty unless it is ash from the start.
Codes ash_codes(const Pattern& pattern, const BigInt& most) {
  const std::optional<Settled> end = settle(pattern, most);
  return end && end->lifespan == 0 ? counted(end->census) : Codes();
}

TEST_CASE("a ship keeps its sparks") {
  for (const int most : {0, 1, 10, 100, 1000, 5000, 1'000'000}) {
    CHECK(ash_codes(object_case("coe"), most) == Codes{{kCoeShip, 1}});
    CHECK(ash_codes(object_case("settle-spark"), most) == Codes{{kCoeShip, 1}, {"xs4_33", 1}});
  }
  CHECK(counted(split(object_case("split-spark"))) == Codes{{kCoeShip, 1}});
  const SynthesisCheck recipe = check_synthesis(object_case("glider-coe"));
  CHECK(counted(recipe.ships) == Codes{{kCoeShip, 1}, {"xq4_153", 1}});
  CHECK(recipe.rewindable);
  for (const char* const name : {"glider-coe", "loafer-penta"})
    CHECK(present(rewind(object_case(name), 10)).advance(10) == object_case(name));
}

TEST_CASE("ships that shield each other's sparks are one object") {
  const Pattern flotilla = Universe().parse("xq4_27dee6z4eb776");
  const Pattern glider = flotilla.universe().parse("3o$o$bo!").shifted({-300, -300});
  const Codes codes = ash_codes(flotilla | glider, 0);
  REQUIRE(codes.size() == 2);
  for (int time = 0; time < 4; ++time)
    CHECK(counted(check_synthesis((flotilla | glider).advance(time)).ships) == codes);
}

TEST_CASE("a ship is whole beside what it passes closely, or is about to hit") {
  const Universe universe;
  const Pattern schick_and_blinker = universe.parse(
      "2b3o3b3o$bo2bo3bo2bo$4bo3bo$4bo3bo$bobo5bobo2$5b3o$5b3o$o4b3o$o$o$5b3o$5b3o3$"
      "4bo3bo$3bo5bo$3bo5bo3$5bobo$6bo!");
  const Pattern coe_and_loafer = universe.parse(
      "2o4b2o$3ob2o2bo$5bobo$6bo$o$3o$3bo$b2o$bo2$6bo$5bo2bo$5bo3bo2$8b2o5$5b2o$"
      "3bo2b2o$6b2o$2bo3bo4b2o$2bo3bo4b3o$6bo3bob2o$3bo2bo3b3o$4b3o4bo!");
  const Pattern coe_and_glider = universe.parse(
      "8bo$7bobo$6b2ob2o$3o2b2o2bo$2bo2b2ob2o$bo6b2o$8b2o$4bo3bo4b2o$4bo3bo4b3o$"
      "8bo3bob2o$5bo2bo3b3o$6b3o4bo!");
  for (const Pattern& pair : {schick_and_blinker, coe_and_loafer, coe_and_glider}) {
    CHECK(ash_codes(pair, 0).size() == 2);
    CHECK(counted(split(pair)) == ash_codes(pair, 0));
  }
  CHECK(counted(check_synthesis(coe_and_glider).ships) == Codes{{kCoeShip, 1}, {"xq4_153", 1}});
  for (const char* const ship_and_blinker :
       {"9b2o$9b4o$6b2obo3bo$6b2o3bobo$5bobo3b2o$4b2ob2o$5bob2o$4b2ob2o$4b2obo$6bo$3o!",
        "5bo$5bo$5bo3$2bo$b3o2$bo$b2o4bobo$b3o2bo$b3o2bo$ob2o2bo2bo$3o3b3o$bo!"}) {
    const Pattern pair = universe.parse(ship_and_blinker);
    CHECK(present(rewind(pair, 1)).advance(1) == pair);
    CHECK(check_synthesis(pair).target.population() == 3);
  }
}

TEST_CASE("only the head of a stream is in one piece with its target") {
  const Universe universe;
  const Pattern stream = repeated(universe.parse(kGlider), {-20, -20}, 200);
  const Codes pieces = counted(split(stream | universe.parse("2o$2o!").shifted({20, 20})));
  CHECK(pieces.at("") == 1);
  CHECK((pieces.at("xq4_153") >= 145 && pieces.at("xq4_153") < 200));
}

TEST_CASE("a gun's code does not depend on a far oscillator") {
  const Pattern gun = classic(Universe(), "guns/gosper-gun");
  const Pattern far = gun.universe().parse("xp15_4r4z4r4").shifted({-500, -500});
  CHECK(identify(gun | far).apgcode == identify(gun).apgcode);
}

TEST_CASE("a spark whose ship is about to be hit is in the same piece") {
  const Pattern coe = object_case("coe");
  const Pattern block = coe.universe().read_text("2o$2o!").pattern;
  const Point ahead = scaled(present(find_period(coe)).displacement, 20);
  CHECK(split(coe | block.shifted(ahead + Point{8, 3})).size() == 1);
}

TEST_CASE("touching follows the rule's own neighbourhood") {
  CHECK(ash_codes(object_case("hrot-pair"), 100) == Codes{{"xs3_7", 2}});
  CHECK(ash_codes(Universe().read_text("o$bo!", {.rule = Rule::parse("B3/S0V")}).pattern, 0) ==
        Codes{{"xs1_1", 2}});
}

// One of each object in a folder of Golly's collections.
std::vector<Piece> golly_objects(const Universe& universe, const std::string& folder,
                                 const std::vector<std::string>& files) {
  std::vector<Piece> objects;
  std::set<std::string> known;
  for (const std::string& file : files) {
    for (const Piece& piece : split(universe.load(golly_patterns() / "Life" / folder / (file + ".rle")))) {
      if (piece.period > 1 && piece.period <= kMostObjectPeriod &&
          known.insert(piece.apgcode + piece.pattern.population().to_string()).second)
        objects.push_back(piece);
    }
  }
  return objects;
}

void check_phase(const Piece& object, const Pattern& phase) {
  const Codes alone{{object.apgcode, 1}};
  CHECK(ash_codes(phase, 0) == alone);
  CHECK(counted(split(phase)) == alone);
  // The glider flies away from it, or across its track after it has gone.
  const Rect box = extent_or_none(phase.advance(present(object.period)) | phase).grown(120);
  const bool goes_south_east = object.displacement.x + object.displacement.y > 0;
  const Pattern glider = phase.universe().read_text(goes_south_east ? "3o$o$bo!" : kGlider).pattern;
  const Pattern both =
      phase | glider.shifted(goes_south_east ? box.corner() : box.corner() + Point{box.width, box.height});
  Codes with_glider = alone;
  with_glider["xq4_153"] += 1;
  CHECK(ash_codes(both, 0) == with_glider);
  CHECK(counted(split(both)) == with_glider);
  CHECK(present(rewind(both, 7)).advance(7) == both);
  if (object.displacement != Point{})
    CHECK(counted(check_synthesis(both, std::nullopt, 0).ships) == with_glider);
}

TEST_CASE("Golly's collection: each ship and oscillator is one object in every phase" * needs_golly()) {
  // Without the variable, a sample.
  const bool is_thorough = std::getenv("HASHLIFE_SWEEP") != nullptr;
  const Universe universe({.threads = 1});
  std::vector<Piece> objects =
      golly_objects(universe, "Spaceships",
                    {"2c5-orthogonal", "c3-orthogonal", "c4-diagonal", "c4-orthogonal", "corderships",
                     "diagonal", "orthogonal", "short-thin", "smallest-low-period", "spaceship-types"});
  std::ranges::move(golly_objects(universe, "Oscillators",
                                  {"DRH-oscillators", "billiard-table", "low-period", "honey-farm-hasslers",
                                   "traffic-light-hasslers", "p138"}),
                    std::back_inserter(objects));
  CHECK(objects.size() > 800);
  Random random(26);
  for (const Piece& object : objects) {
    const int period = static_cast<int>(present(object.period).int64());
    const int chosen = pick(random, 0, 5 * period - 1);
    for (int time = 0; time < period; ++time) {
      if (!is_thorough && time != chosen) continue;
      CAPTURE(object.apgcode);
      CAPTURE(object.bounds.corner());
      CAPTURE(time);
      check_phase(object, object.pattern.advance(time));
    }
  }
}

TEST_CASE("streams that pass, part or collide are judged without trying each pair") {
  const Universe universe;
  const auto stream = [&](const char* ship, const Point& first, int step) {
    return repeated(universe.read_text(ship).pattern.shifted(first), {step, step}, 20'000);
  };
  const Pattern incoming = stream(kGlider, {-20, -20}, -9);
  CHECK(ash_codes(incoming | stream("3o$o$bo!", {20, 32}, 9), 0) == Codes{{"xq4_153", 40'000}});
  CHECK(ash_codes(stream(kGlider, {20, 20}, 9) | stream("3o$o$bo!", {-20, -20}, -9), 0) ==
        Codes{{"xq4_153", 40'000}});
  CHECK_FALSE(settle(incoming | stream("3o$o$bo!", {20'000, 20'000}, 9), 0));
  const Identity mixed = identify(incoming | stream("2o$2o!", {0, 40}, 9));
  CHECK(mixed.kind == "ash");
  CHECK(counted(mixed.census) == Codes{{"xq4_153", 20'000}, {"xs4_33", 20'000}});
}

TEST_CASE("identify says what a pattern becomes, and no more") {
  const Identity gun = identify(object_case("gun-coprime"));
  CHECK(gun.kind == "gun");
  CHECK(gun.period == 30);
  const Identity eaten = identify(object_case("eaten-empty"));
  CHECK(eaten.kind == "empty");
  CHECK(eaten.from == 27);
  const Identity puffer = identify(object_case("puffer-soup"));
  CHECK(present(puffer.rules).free_transitions == 50);
  CHECK(present(puffer.becomes) == object_case("puffer-soup").advance(129));
  const Identity slow = identify(object_case("sqrt-growth-soup"), {.most = 1'000'000});
  CHECK_FALSE(slow.proved);
  CHECK(present(slow.bounds_exponent) == doctest::Approx(0.5).epsilon(0.05));
  const Pattern cell = Universe().read_text("o!", {.rule = Rule::parse("B1/S1")}).pattern;
  // It has 4^k cells, where k bits of the generation are set. Only the peaks are quadratic; the fit
  // gives 2.33.
  const Identity replicator = identify(cell, {.most = 100'000});
  CHECK(replicator.apgcode == "zz_EXPLOSIVE");
  CHECK(present(replicator.exponent) < 1.6);
  const Pattern seeds = Universe().read_text("2o$2o!", {.rule = Rule::parse("B12345678/S012345678")}).pattern;
  CHECK(identify(seeds, {.most = 10'000}).apgcode == "zz_QUADRATIC");
}

Codes soup_rows(const SoupSearch& search, std::uint64_t number) {
  Codes rows;
  for (const auto& [code, tally] : search_soups(search, {number, 1}).objects) rows[code] = tally.count;
  return rows;
}

TEST_CASE("a soup that grows has a row for its engine, and its ash without the engine's output") {
  CHECK(soup_rows({"benchseed"}, 194'768)["yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"] == 1);
  const Rule rule = Rule::parse("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e");
  CHECK(soup_rows({"a", rule}, 697) == Codes{{"PATHOLOGICAL", 1}, {"xq4_157", 1}, {"xs1_1", 4}});
  CHECK(soup_rows({"a", Rule::parse("B3-ky4ek/S2-c3-a4iq")}, 13) ==
        Codes{{"yl8_1_6_7c96fb6c907075abf544c6f0759d83da", 1}});
}

TEST_CASE("guns that push a reaction make no wick") {
  const char* const folder = std::getenv("HASHLIFE_RESEARCH");
  if (folder == nullptr)
    return void(
        std::fputs("*** SKIPPED: a test needs bricklayer.rle in the folder HASHLIFE_RESEARCH ***\n", stderr));
  const Identity found = identify(Universe().load(std::filesystem::path(folder) / "bricklayer.rle"));
  CHECK(found.kind == "linear growth");
  CHECK(found.period == 174);
  CHECK(counted(found.output_counts()) == Codes{{"xs4_33", 2}});
}

}  // namespace

}  // namespace hashlife::test
