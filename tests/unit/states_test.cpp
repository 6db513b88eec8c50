#include <map>

#include "hashlife/checkpoint.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/period.hpp"
#include "hashlife/settle.hpp"
#include "support/many_states.hpp"

namespace hashlife::test {
namespace {

// Each cell takes the state of its west neighbour.
constexpr const char* kDrift =
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
    "var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n@COLORS\n2 1 2 3 a remark\n";

TEST_CASE("many-state rules in every spelling") {
  for (const auto& [written, name] :
       std::vector<std::pair<std::string, std::string>>{{"345/2/4", "345/2/4"},
                                                        {"B2/S345/4", "345/2/4"},
                                                        {"S345/B2/4", "345/2/4"},
                                                        {"B2/S345/C4", "345/2/4"},
                                                        {"g4b2s345", "345/2/4"},
                                                        {"G4/B2/S345", "345/2/4"},
                                                        {"b2s345/4", "345/2/4"},
                                                        {"b2s345g4", "345/2/4"},
                                                        {"B2/S/G3", "/2/3"},
                                                        {"2-a/3i/5", "2-a/3i/5"},
                                                        {"345/2/4h:t9,8", "345/2/4H:T9,8"},
                                                        {"/1/256V", "/1/256V"},
                                                        {"23/3/2", "B3/S23"},
                                                        {"MAPAgMEBQ/3", "MAPAgMEBQ/3"},
                                                        {"23/3history", "LifeHistory"},
                                                        {"b2/s34hHISTORY", "B2/S34HHistory"},
                                                        {"HighLifeHistory:P4,4", "B36/S23History:P4,4"}}) {
    CHECK(Rule::parse(written).name() == name);
    CHECK(Rule::parse(name) == Rule::parse(written));
  }
  CHECK(Rule::parse("23/3/3") != Rule());
  CHECK(Rule::parse("23/3/7") != Rule::parse("LifeHistory"));
  for (const auto& [written, cause] :
       std::vector<std::pair<std::string, std::string>>{{"23/3/257", "2 to 256"},
                                                        {"23/3/1", "2 to 256"},
                                                        {"23/03/3", "B0"},
                                                        {"B03/S23History", "B0"},

                                                        {"Nonesuch", "Rules"}}) {
    CHECK_MESSAGE(has(refusal([&] { Rule::parse(written); }), cause), written);
  }
}

TEST_CASE("a bad rule file is refused with its line") {
  const std::string table =
      "@RULE A\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\nvar a={0,1}\n";
  const std::string tree = "@RULE A\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {table + "0,1,0,0,1", "line 7: a transition here has 6 fields"},
           {table + "\n0,1,0,0,0,3", "line 8: there is no state '3'"},
           {table + "0,1,0,0,b,1", "line 7: 'b' is neither"},
           {table + "0,1,0,0,0,a", "not among the inputs"},
           {table + "0,{1,2},0,0,1", "declared as a variable"},
           {table + "000001", "fills empty space"},
           {table + "n_states:4", "must come before"},
           {"@RULE A\n@TABLE\nneighborhood:hexagonal\nsymmetries:rotate4",
            "line 4: this neighborhood has no"},
           {"@RULE A\n@TABLE\n010001", "must start with"},
           {"@RULE A\nprose", "no @TABLE or @TREE"},
           {tree, "has 1 nodes"},
           {tree + "2 0 1", "line 7: '1' is not an earlier node"},
           {tree + "2 0 0", "must have level 5"}}) {
    const std::string message = refusal([&] { Rule::from_definition(text); });
    CHECK_MESSAGE(has(message, cause), message);
  }
}

TEST_CASE("a table that is too large is refused") {
  std::string text = "@RULE A\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={1";
  for (int state = 2; state < 256; ++state) text += "," + std::to_string(state);
  text += "}\nvar b={a}\nvar c={a}\n";
  CHECK(has(refusal([&] { Rule::from_definition(text + "0,a,a,b,b,c,c,0,0,1"); }), "too large"));
  CHECK(has(refusal([&] { Rule::from_definition(text + "0,a,a,b,b,1,2,3,4,1"); }), "too large to compile"));
}

TEST_CASE("rule files are found beside the pattern, in named folders and inline, and never by a path") {
  const Scratch folder;
  const Universe universe;
  std::filesystem::create_directory(folder / "rules");
  write_file(folder / "rules/Drift.rule", kDrift);
  const std::string rle = "x = 2, y = 1, rule = Drift\nAB!\n";
  write_file(folder / "rules/p.rle", rle);
  const States later{{{1000, 0}, 1}, {{1001, 0}, 2}};
  CHECK(universe.load(folder / "rules/p.rle").advance(1000).state_cells() == later);
  const Pattern found = universe.read_text(rle, {.rule_folders = {folder / "rules"}}).pattern;
  CHECK(found.rule().colours().at(2) == Colour{1, 2, 3});
  CHECK(universe.parse(found.to_string()).advance(1000).state_cells() == later);
  write_file(folder / "rules/Renamed.rule", kDrift);
  const Pattern renamed = found.with_rule(Rule::parse("Renamed", {folder / "rules"}));
  CHECK(universe.parse(renamed.to_string()).advance(1000).state_cells() == later);
  CHECK(has(refusal([] { Rule::from_definition("@RULE a\u200bb\n" + std::string(kDrift)); }), "blank"));

  const Pattern inlined = universe.parse(rle + "\n" + kDrift);
  CHECK(universe.parse(inlined.to_string()).advance(1000).state_cells() == later);
  CHECK(has(refusal([&] { universe.parse(rle + "@RULE Drift\n@TABLE\nn_states:1"); }), "line 5: n_states"));
  CHECK(has(refusal([&] { universe.parse("x = 1, y = 1, rule = Drift\n\nC!\n" + std::string(kDrift)); }),
            "line 3: cell state 3"));

  write_file(folder / "p.rle", rle);
  CHECK(has(refusal([&] { universe.load(folder / "p.rle"); }), folder.path().string() + ", "));
  for (const std::string& name : {std::string("rules/Drift"), folder / "rules/Drift"})
    CHECK(has(refusal([&] { Rule::parse(name, {folder.path()}); }), "rule '"));

  Checkpoint(folder / "saved.mc", inlined).save(inlined.advance(1000));
  CHECK(Checkpoint(folder / "saved.mc", inlined).resume().value_or(inlined).state_cells() == later);
  std::string edited = kDrift;
  edited.replace(edited.find("a,b,c,b"), 7, "a,b,c,c");
  CHECK(has(refusal([&] { Checkpoint(folder / "saved.mc", universe.parse(rle + edited)).resume(); }),
            "another table"));
}

TEST_CASE("many-state patterns are measured, moved and saved whole") {
  Random random(86);
  const Universe universe;
  for (int round = 0; round < 24; ++round) {
    const Rule rule = random_many_state_rule(random, round);
    const BigInt far = round % 2 == 0 ? 0 : BigInt::power_of_two(70);
    const States cells =
        state_soup(random, {far + pick(random, -40, 20), pick(random, -40, 20) - far, 21, 19}, rule);
    const Pattern pattern = universe.from_states(cells, rule);
    CAPTURE(rule.name());
    CHECK(pattern.state_cells() == cells);

    const Orientation orientation = Orientation::all()[round % 8];
    const Rect window{cells[0].place.x, cells[0].place.y + 2, 7, 9};
    std::vector<BigInt> counts(rule.states());
    Cells live;
    Cells all;
    States moved;
    States inside;
    for (const Cell& cell : cells) {
      counts[cell.state] += 1;
      all.push_back(cell.place);
      if (rule.is_alive(cell.state)) live.push_back(cell.place);
      if (window.contains(cell.place)) inside.push_back(cell);
      moved.push_back({orientation(cell.place) + Point{3, -5}, cell.state});
    }
    CHECK(pattern.state(cells.back().place) == cells.back().state);
    CHECK(pattern.state_counts() == counts);
    CHECK(pattern.population() == live.size());
    CHECK(pattern.cells() == live);
    CHECK(pattern.bounds() == universe.from_cells(live).bounds());
    CHECK(pattern.extent() == universe.from_cells(all).bounds());
    CHECK(pattern.cropped(window).state_cells() == inside);
    CHECK(pattern.oriented(orientation).shifted({3, -5}) == universe.from_states(moved, rule));
    CHECK(find_move(pattern, universe.from_states(moved, rule), UpTo::kSymmetry).has_value());
    CHECK(pattern.digest() == pattern.with_rule(Rule::parse("/2/256")).digest());
    CHECK(universe.from_cells(all, rule).digest() == universe.from_cells(all).digest());
    CHECK((pattern.digest() == pattern.occupied().digest()) == (rule.states() == 2));
    for (const Format format : {Format::kRle, Format::kMacrocell}) {
      const Pattern again = universe.read_text(pattern.to_string(format), {.known_rules = {rule}}).pattern;
      CHECK(again.state_cells() == cells);
      CHECK(again.rule() == rule);
    }
  }
}

TEST_CASE("set operations on many states") {
  const Universe universe;
  const auto row = [&](const std::string& cells) {
    return universe.parse("x = 0, y = 0, rule = /2/40\n" + cells + "!");
  };
  const Pattern a = row("ApAC.B");
  const Pattern b = row("AB.D");
  CHECK((a | b) == row("ApACDB"));
  CHECK((a & b) == row("ApA"));
  CHECK((a - b) == row("2.C.B"));
  CHECK((a ^ b) == row(".pACDB"));
  CHECK((a - universe.parse("2o!")) == row("2.C.B"));
  CHECK(a.in_state(25) == universe.parse("bo!"));
  CHECK(has(refusal([&] { a.with_rule(Rule::parse("/2/4")); }), "state 25"));
  CHECK(has(refusal([&] { a.to_string(Format::kCells); }), "two states"));
}

TEST_CASE("a History mark neither hides a live cell nor removes it") {
  const Universe universe;
  const auto row = [&](const std::string& cells) {
    return universe.parse("x = 0, y = 0, rule = LifeHistory\n" + cells + "!");
  };
  const Pattern a = row("ABABD");
  const Pattern b = row("BAAB");
  CHECK((a | b) == row("3ABD"));
  CHECK((a & b) == row(".BAB"));
  CHECK((a - b) == row("A3.D"));
  CHECK((a ^ b) == row("2A2.D"));
}

TEST_CASE("History keeps its marks, and questions look at its live cells") {
  const Universe universe;
  const std::string header = "x = 0, y = 0, rule = LifeHistory\n";
  const Pattern glider = universe.parse(header + ".C$2.E$3A!");
  CHECK(glider.advance(1).population() == 5);
  CHECK(glider.advance(1).occupied().population() == 7);
  const auto period = find_period(glider);
  CHECK((period && period->speed() == "c/4 diagonal" && period->first.generation() == 0));
  const auto settled = settle(glider);
  CHECK((settled && settled->census.at(0).apgcode == "xq4_153"));
  CHECK(universe.parse(glider.advance(9).to_string(Format::kLife106)) == glider.advance(9).live_cells());

  // A wall of boundary cells stops the glider, so it is no spaceship.
  const std::string walled = header + ".A$2.A$3A20$40F!";
  const auto stopped = find_period(universe.parse(walled));
  CHECK((stopped && stopped->displacement == Point{} && stopped->first.generation() > 60));
  CHECK(has(refusal([&] { settle(universe.parse(walled)); }), "boundary"));
  const Loaded as_life = universe.read_text(walled, {.rule = Rule()});
  CHECK(as_life.pattern == universe.parse(kGlider));
  CHECK(has(as_life.notes.back(), "boundary"));

  const std::string super = "x = 0, y = 0, rule = LifeSuper\n.pAB$2.G$3A!";
  const Pattern coloured = universe.parse(super);
  CHECK((coloured.state({1, 0}) == 25 && coloured.advance(40).population() == 5));
  CHECK(coloured.advance(40).bounds() == Rect{10, 10, 3, 3});
  const auto flies = settle(coloured);
  CHECK((flies && flies->census.at(0).apgcode == "xq4_153"));
  const Loaded alone = universe.read_text(super, {.rule = Rule()});
  CHECK(alone.pattern == universe.parse(kGlider));
  CHECK(has(alone.notes.at(0), "marks"));
}

}  // namespace
}  // namespace hashlife::test
