#include "hashlife/salvo.hpp"

#include <map>

#include "e2e/program.hpp"
#include "hashlife/settle.hpp"
#include "search/gliders.hpp"
#include "search/research_tables.hpp"

namespace hashlife::test {
namespace {

using SalvoMove = std::pair<std::int64_t, std::int64_t>;
using SalvoCosts = std::map<SalvoMove, std::uint64_t>;

SalvoCosts costs_of(const Salvos& salvos) {
  SalvoCosts costs;
  for (const Finding* const salvo : salvos.results()) costs[present(salvo->move)] = salvo->number;
  return costs;
}

// Every shot from afar, with no shortcut, on the tree.
void fire_every_shot(const Pattern& target, const SalvoJob& job, std::uint64_t ships, SalvoCosts& costs) {
  const Rect box = present(target.bounds());
  const std::int64_t far =
      (std::max(box.right(), box.bottom()) + box.width + box.height + box.x.abs() + box.y.abs() + 20).int64();
  for (std::int64_t lane = (box.y - box.right()).int64() - 8; lane <= box.bottom() - box.x + 8; ++lane) {
    for (const int age : {0, 1}) {
      if ((job.colour && (lane & 1) != *job.colour) || (job.is_odd && *job.is_odd != (age == 1))) continue;
      const Spots glider = [&] {
        const auto cells = Glider{-1, -1, far, far + lane, age}.cells(0);
        return Spots(cells.begin(), cells.end());
      }();
      const auto end = settle(target | target.universe().from_cells(points_of(glider)), 4 * far + 400);
      if (!end || end->ash.empty() || end->ash.population() > job.most_population) continue;
      const Pattern left = end->ash.advance(end->lifespan % 2).with_generation(0);
      if (left.advance(job.period) != left) continue;
      const Rect place = present(left.bounds());
      if (left == job.target.shifted(place.corner()) && place.corner() != Point()) {
        std::uint64_t& cost = costs.try_emplace({place.x.int64(), place.y.int64()}, ships).first->second;
        cost = std::min(cost, ships);
      }
      if (ships < job.most) fire_every_shot(left, job, ships + 1, costs);
    }
  }
}

TEST_CASE("salvo: every recipe of the published table" * needs_collection("salvos.tsv")) {
  const Pattern block = Universe().parse("2o$2o!");
  const SalvoCosts cheapest = costs_of(search_salvos({block}));
  const auto rows = read_table(collection("salvos.tsv"));
  CHECK(rows.size() > 30);
  for (const std::vector<std::string>& row : rows) {
    CAPTURE(row[1]);
    const Finding salvo = run_salvo(block, ShipRecipe::parse(row[2])).finding;
    const auto [x, y] = present(salvo.move);
    CHECK("block moved by " + std::to_string(x) + "," + std::to_string(y) == row[4]);
    CHECK((salvo.objects == "xs4_33:1" && salvo.name == row[2]));
    if (salvo.number <= 4) CHECK(cheapest.at({x, y}) <= salvo.number);
  }
}

TEST_CASE("salvo: what is built does the same in the plain stepper") {
  const Universe universe;
  const Pattern block = universe.parse("2o$2o!");
  for (const auto& [text, move] : {std::pair("E5 E5 O-7 E-1", Point{11, 0}),
                                   std::pair("0, 109,91,94,91,91,92,90,119,90,(90)", Point{-4, -4})}) {
    const Finding salvo = run_salvo(block, ShipRecipe::parse(text)).finding;
    CHECK(plainly(universe.parse(salvo.rle), static_cast<int>(present(salvo.lifespan))) ==
          block.shifted(move).cells());
    CHECK(salvo.move == SalvoMove(move.x.int64(), move.y.int64()));
  }
  CHECK(run_salvo(block, ShipRecipe::parse("E40 E40 O-40 E6")).finding.objects == "xq4_153:3 xs4_33:1");
  CHECK(has(refusal([&] { run_salvo(universe.parse(kRPentomino), ShipRecipe::parse("E1")); }),
            "must be a still life"));
}

TEST_CASE("salvo: the search finds the moves that brute force finds, at the same costs") {
  const Pattern block = Universe().parse("2o$2o!");
  for (const SalvoJob& job :
       {SalvoJob{.target = block, .most = 3, .most_population = 24},
        SalvoJob{.target = block, .most = 3, .colour = 1, .is_odd = true, .most_population = 24},
        SalvoJob{.target = block, .most = 3, .colour = 0, .period = 1, .most_population = 24}}) {
    SalvoCosts expected;
    fire_every_shot(block, job, 1, expected);
    CHECK(!expected.empty());
    const Salvos found = search_salvos(job);
    CHECK(costs_of(found) == expected);
    for (const Finding* const salvo : found.results()) {
      for (const Shot shot : ShipRecipe::parse(salvo->name).shots)
        CHECK((job.colour.value_or(shot.lane & 1) == (shot.lane & 1) &&
               job.is_odd.value_or(shot.is_odd) == shot.is_odd));
    }
  }
}

TEST_CASE("salvo: a search is the same however it is split, and resumes") {
  const Pattern block = Universe().parse("2o$2o!");
  const Scratch folder;
  for (const SalvoJob& job :
       {SalvoJob{.target = block, .most = 3}, SalvoJob{.target = block, .move = Point{11, 0}},
        SalvoJob{.target = block, .most = 3, .wanted = {"xs6_696"}, .clean = true}}) {
    const Salvos whole = search_salvos(job, {{.threads = 2}});
    CHECK((whole.is_complete() && !whole.kept.empty()));
    const std::string file = folder / std::to_string(whole.job.size());
    Salvos sum = search_salvos(job, {.resources = {.threads = 1}, .file = file, .part = 1, .parts = 2});
    CHECK(!sum.is_complete());
    CHECK(has(refusal([&] { Salvos(sum).merge(whole); }), "both hold"));
    sum.merge(search_salvos(job, {.part = 0, .parts = 2}));
    CHECK(sum.to_text() == whole.to_text());
    CHECK(search_salvos(job, {.file = file}).to_text() == whole.to_text());
    CHECK(
        has(refusal([&] { search_salvos({.target = block, .most = 1}, {.file = file}); }), "another search"));
  }
}

TEST_CASE("salvo: ships are made only by shots that hit, and other ships and rules do as they say") {
  const Universe universe;
  const Pattern block = universe.parse("2o$2o!");
  CHECK(search_salvos({.target = block, .most = 1, .wanted = {"xq4_153"}}).kept.empty());
  for (const SalvoJob& job :
       {SalvoJob{.target = universe.parse("3o!"), .most = 2, .wanted = {"xq4_153"}, .keeps_all = true},
        SalvoJob{.target = block, .ship = universe.parse("xq4_6frc"), .most = 2, .wanted = {"xs4_33"}},
        SalvoJob{.target = block.with_rule(Rule::parse("B36/S23")), .most = 2}}) {
    const Salvos found = search_salvos(job);
    CHECK(!found.kept.empty());
    for (const Finding* const salvo : found.results()) {
      const Settled end = present(settle(universe.parse(salvo->rle).with_rule(found.rule)));
      CHECK(census_text(end.census) == salvo->objects);
      CHECK(has(salvo->objects, job.wanted.empty() ? "xs4_33:1" : job.wanted[0]));
    }
  }
}

TEST_CASE("recipe: text is read as people write it") {
  CHECK(ShipRecipe::parse("[\"e5\", \"O\xE2\x88\x92"
                          "7\"]\r\n")
            .text() == "E5 O-7");
  CHECK(ShipRecipe::parse("0, 109, 91\n94 (90)").text() == "109,91,94,(90)");
  for (const auto& [text, cause] :
       {std::pair("", "empty"), std::pair("E5 7", "mixes"), std::pair("5 -7", "needs an E"),
        std::pair("E5 X", "neither"), std::pair("(90) 91", "last")})
    CHECK_MESSAGE(has(refusal([&text = text] { ShipRecipe::parse(text); }), cause), text);
}

TEST_CASE("recipe: what is built is read back, in every direction and among other things") {
  const Universe universe;
  const Pattern none = universe.parse("b!");
  const ShipRecipe channel = ShipRecipe::parse("109,91,14,1000000000000000000001");
  const ShipRecipe slow = ShipRecipe::parse("E5 O-70 E-1 O300");
  for (const std::string direction : {"NW", "NE", "SW", "SE", "N", "E"}) {
    CAPTURE(direction);
    const auto ship =
        direction.size() == 1 ? std::optional(universe.parse("xq7_3nw17862z6952")) : std::nullopt;
    const ShipRecipe gaps = ship ? ShipRecipe::parse("109,1001") : channel;
    const Pattern built = build_recipe(none, gaps, {direction + "-31T120", ship});
    const Pattern crowd = built | build_recipe(none, gaps, {direction + "50T7", ship}) |
                          universe.parse("3o!").shifted({999, 70});
    const LaneReading reading = read_recipe(crowd.advance(5), {direction + "-31", ship});
    CHECK(present(reading.recipe).text() == gaps.text());
    CHECK(present(reading.first).name() == direction + "-31T120");
    CHECK(reading.cells == built.advance(5));
    CHECK((!read_recipe(crowd, {"", ship}).recipe && read_recipe(crowd, {"", ship}).lanes.size() == 2));
    const Pattern salvo = build_recipe(none, slow, {direction, ship});
    CHECK(present(read_recipe(salvo.advance(3), {direction, ship}).recipe).text() == slow.text());
  }
  const Pattern pulled =
      (build_recipe(none, ShipRecipe::parse("E5 E5 O-7 E-1")).shifted({30, 30}) | universe.parse("2o$2o!"));
  CHECK(pulled.advance(4000) == universe.parse("2o$2o!").shifted({11, 0}));
  CHECK(has(refusal([&] { build_recipe(none, ShipRecipe::parse("5 7")); }), "disturb each other"));
}

TEST_CASE("salvo: the command") {
  const Workplace sh;
  CHECK(has(sh.output("hashlife salvo --with xs4_33 --lanes E6 --json"), R"("move":{"x":"1","y":"2"})"));
  CHECK(has(sh.output("hashlife salvo --move 4,2 -o sheet.svg && cat sheet.svg"), "moves 4,2"));
  sh.output("hashlife salvo --most 3 --part 0/2 -o a && hashlife salvo --most 3 --part 1/2 -o b");
  CHECK(sh.output("hashlife salvo --merge a b --json") == sh.output("hashlife salvo --most 3 --json"));
  CHECK(has(sh.output("echo 90,91 > gaps.txt; hashlife recipe --build gaps.txt -o - | hashlife recipe -"),
            "90,91"));
  sh.fails("hashlife salvo --most 2 --move 99,0", 1, "found");
  sh.fails("hashlife salvo --lanes E6 --most 2", 2, "is for a search");
  sh.fails("hashlife salvo --rule B2/S0123 --with 'o!'", 2, "no spaceship");
  sh.fails("hashlife salvo --most 9 --time-limit 0.2", 3, "time limit");
  sh.fails("hashlife recipe xs4_33", 1, "ships");
  sh.fails("hashlife recipe xq4_153 --lane up", 2, "not a direction");
}

}  // namespace
}  // namespace hashlife::test
