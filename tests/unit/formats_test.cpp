#include <map>

#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("files as people have them are read, and damaged ones refused with the cause") {
  const std::map<std::string, std::string> causes{{"empty.rle", "empty"},
                                                  {"web-page.rle", "HTML"},
                                                  {"prose.txt", "no pattern"},
                                                  {"picture.rle", "PNG"},
                                                  {"cut-short.rle", "row 11 of 20"},
                                                  {"cut-mid-line.mc", "line 17: the file is cut short"},
                                                  {"cut-at-line-end.mc", "root is missing"},
                                                  {"cut-short.mc.gz", "gzip data is cut short"},
                                                  {"bad-checksum.rle.gz", "checksum"},
                                                  {"forward-reference.mc", "line 4: it refers to node 3"},
                                                  {"wrong-level.mc", "line 5: a level 6 node"},
                                                  {"leaf-too-wide.mc", "line 3: a leaf row"},
                                                  {"unknown-rule.rle", "unknown rule 'MossGarden'"},
                                                  {"rule-digit-nine.rle", "at most 8"},
                                                  {"life106-bad-line.lif", "line 4: expected two"},
                                                  {"board-bad-value.csv", "row 3, column 3"}};
  const Universe universe;
  for (const auto& row : read_table(source_path("tests/cases/expected.tsv"))) {
    const std::filesystem::path path = source_path("tests/cases/" + row[0]);
    CAPTURE(row[0]);
    if (row[1] == "-") {
      CHECK(has(refusal([&] { universe.load(path); }), causes.at(path.filename().string())));
      continue;
    }
    const Pattern pattern = universe.read_file(path, {.grid = Grid()}).pattern;
    const Rect box = pattern.bounds().value_or(Rect{});
    CHECK(pattern.population().to_string() == row[1]);
    CHECK(box.width.to_string() == row[2]);
    CHECK(box.height.to_string() == row[3]);
    CHECK(pattern.advance(100).population().to_string() == row[4]);
  }
}

TEST_CASE("one glider, in every way of writing it, lands on the same cells") {
  const Cells glider{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
  const Universe universe;
  for (const std::string text : {"bo$2bo$3o!",
                                 "bo$2bo$3o",
                                 "bob$\nbbo$\nooo!",
                                 "x=3,y=3\nbo$2bo$3o!",
                                 "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
                                 "x = 3, y = 3, rule = B3 / S23, color = 1\r\r\nbo$2bo$3o!",
                                 "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
                                 "> x = 3, y = 3\n> bo$2bo$3o!",
                                 "```\nx = 3, y = 3\nbo$2bo$3o!\n```",
                                 "\xc2\xa0x = 3,\xc2\xa0y = 3\n\xc2\xa0 bo$2bo$3o!",
                                 "#License none\nx = 3, y = 3\n[[ ZOOM 4 ]]\nbo$\n#C between\n2bo$03o!",
                                 "#P 5 6\nx = 3, y = 3\nbo$2bo$3o!",
                                 "bo$2bo$3o!\nx = 1, y = 1\no!",
                                 "It starts at\nx = 10, y = 20 and flies off.\nx = 3, y = 3\nbo$2bo$3o!",
                                 "x = 10, y = 20\nis where it goes:\nx = 3, y = 3\nbo$2bo$3o!",
                                 ".A$2.A$3A!",
                                 "!Rule: Conway Life (23/3)\n.O\n..O\nOOO\n",

                                 "!Name: g\n.O\n..O\nOOO\n",
                                 "! dblife\n.O\n2.O\n3O\n",
                                 ".*.\n..*\n***",
                                 "A glider\n\n.#.\n..#\n###\n",
                                 ". O .\n. . O\nO O O\n",
                                 " o\n  o\nooo\n",
                                 "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
                                 "#Life 1.06\n2 2\n 1 0\n+2 1\n0 2\n1 2\n",
                                 "1 0\n2 1\n0 2\n1 2\n2 2\n",
                                 "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
                                 "xq4_456"}) {
    CAPTURE(text);
    const Pattern pattern = universe.parse(text);
    CHECK(pattern.cells() == glider);
    CHECK(pattern.rule() == Rule());
  }
  for (const std::string text :
       {"[[0,1,0],[0,0,1],[1,1,1]]", "board = [\n [false, true, false],\n [0, 0, 1],\n [1, 1, 1],\n];",
        "Board 1,,\n,,\n0,1,0\n\n0,0,1\n1,1,1\n", "sep=;\n\"0\";\"1\";\"0\"\n0;0;1,0\n1;1;TRUE\n",
        "0 1 0\n0 0 1\n1 1 1", "010\n001\n111\n", "```csv\n0,1,0\n0,0,1\n1,1,1\n```\n",
        "|0|1|0|\n|0|0|1|\n|1|1|1|\n", "0.0\t1.0\t0.0\n0\t0\t1\n1\t1\t1\n"}) {
    CAPTURE(text);
    const Pattern pattern = universe.parse(text);
    CHECK(pattern.shifted({1, 1}).cells() == glider);
    CHECK(pattern.rule().name() == "B3/S23:P3,3");
  }
}

TEST_CASE("Macrocell lands on Golly's coordinates") {
  const Universe universe;
  CHECK(universe.parse("[M2]\n*$\n4 0 0 0 1\n").cells() == Cells{{0, 1}});
  CHECK(universe.parse("[M2]\n*$\n4 1 0 0 0\n").cells() == Cells{{-8, -7}});
  CHECK(universe.parse("[M2]\n$$$$$$$*$\n4 0 1 0 0\n").cells() == Cells{{0, 0}});
  CHECK(universe.parse("[M2]\n1 1 0 0 0\n2 1 0 0 0\n").cells() == Cells{{-2, -1}});
  CHECK(universe.parse("[M2]\n*$\n").cells() == Cells{{-4, -3}});
  const Pattern last = universe.parse(
      "[M2]\n#FRAMES 3 10 2^1\n*$\n4 0 0 0 1\n#FRAME 0 2\n4 1 0 0 0\n#FRAME 1 3\n#FRAME 2 2\n");
  CHECK(last.cells() == Cells{{0, 1}});
  CHECK(last.generation() == 14);
}

TEST_CASE("what is ambiguous, oversized or unsupported is refused by name") {
  const Universe universe;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"x = 3, y = 1\n3 o!", "line 2: a space follows"},
      {"x = 3, y = 1\n3O!", "state 15"},
      {"x = 3, y = 3\nbo$2bo$", "cut short"},
      {"x = 1, y = 1\n99999999999999o!", "Macrocell"},
      {"x = 1, y = 1\n" + std::string(2490, '9') + "bo!", "depth limit"},
      {"!Rule: Nonesuch\nOOO\n", "unknown rule"},
      {"!Rule: Day and Nite\nOOO\n", "unknown rule"},
      {"!Rule: HighLife (23/3)\nOOO\n", "unknown rule"},
      {"#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$o", "cut short"},
      {"[M2]\n*$\n**$\n4 0 0 0 2\n", "node 1 has cells"},
      {"x = 1, y = 1, rule = /2/3\nC!", "state 3"},
      {"[M2]\n9000 0 0 0 0\n", "depth limit"},
      {"[M2]\n#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2\n", "cut short"},
      {"[[0,1],[1]]", "row 2"},
      {"0,1\n1,0,1\n", "row 2"},
      {"#DIV/0!,1,0\n0,0,1\n", "row 1, column 1"},
      {"0,1\n#N/A,1\n1,1\n", "row 2, column 1"},
      {"0,1,x\n0,1,1\n", "row 1, column 3"},
      {"[[0,1],[1,", "cut short"},
      {"[0,1]", "array of rows"},
      {"xs5_33", "4 cells"},
      {"ov_p46", "label"},
      {"!c\n.O?\n", "line 2"}};
  for (const auto& entry : cases) {
    const std::string message = refusal([&] { universe.parse(entry.first); });
    CHECK_MESSAGE(has(message, entry.second), entry.first.substr(0, 60), " gave: ", message);
  }
}

TEST_CASE("a new grid centres a pattern only if it must, and never cuts it") {
  const Universe universe;
  CHECK(universe.read_text(kGlider, {.grid = Grid::parse("T8,8")}).pattern == universe.parse(kGlider));
  const Loaded centred = universe.read_text(kGlider, {.grid = Grid::parse("T3,3")});
  CHECK(centred.pattern == universe.parse(kGlider).shifted({-1, -1}));
  CHECK(centred.notes.size() == 1);
  CHECK(has(refusal([&] { universe.read_text(kGlider, {.grid = Grid::parse("T2,9")}); }), "does not fit"));
  CHECK(has(refusal([&] { universe.read_text("[[0,1],[1,1]]", {.rule = Rule::parse("Bosco")}); }), "P10,10"));
}

TEST_CASE("Macrocell of ours is refused wherever it is cut") {
  Random random(8);
  const Universe universe;
  for (const char* rule : {"B3/S23", "345/2/4"}) {
    const std::string text = universe.from_cells(soup(random, {-20, -20, 40, 40}, 10), Rule::parse(rule))
                                 .to_string(Format::kMacrocell);
    for (std::size_t size = 4; size + 1 < text.size(); ++size)
      REQUIRE_MESSAGE(!refusal([&] { universe.parse(text.substr(0, size)); }).empty(), text.substr(0, size));
  }
}

// See -mno-mmx in meson.build.
TEST_CASE("writing Macrocell leaves the processor's arithmetic sound") {
  Random random(8);
  const Universe tight({.memory = std::size_t{4} << 20});  // so that the writer cannot remember every part
  const Pattern pattern = tight.from_cells(soup(random, {0, 0, 400, 400}), Rule::parse("345/2/4"));
  const volatile long double three = 3;
  REQUIRE(!pattern.to_string(Format::kMacrocell).empty());
  const volatile long double nine = three * three;
  CHECK(static_cast<int>(nine) == 9);
}

TEST_CASE("Macrocell keeps our spelling of a rule, and says when Golly cannot open it") {
  const Universe universe;
  const Scratch folder;
  const auto notes_on = [&](const std::string& name) {
    const Rule rule = Rule::parse(name);
    std::vector<std::string> notes = universe.parse(kGlider).with_rule(rule).save(folder / "p.mc");
    CHECK(universe.load(folder / "p.mc").rule().name() == rule.name());
    CHECK(universe.load(folder / "p.mc") == universe.parse(kGlider));
    return notes;
  };
  for (const char* name : {"B2o/S2m34H:T9,9", "2m34/2o/5H", "B2o/S2m34HSuper", "R1,C2,S2-3,B3,NX"}) {
    CHECK(notes_on(name).empty());
    CHECK(has(read_file(folder / "p.mc"), "#R MAP"));
  }
  for (const char* name : {"R2,C2,S4-6,9,B6-7", "B026/S1"})
    CHECK(has(notes_on(name).at(0), "Golly cannot open"));
}

TEST_CASE("round trips keep what each format can hold, and say what it cannot") {
  Random random(3);
  const Universe universe;
  const Scratch folder;
  for (const int bits : {0, 31, 32, 63, 64, 3400}) {
    for (const int sign : {1, -1}) {
      const BigInt far = BigInt::power_of_two(bits) * sign;
      const Pattern near =
          universe.from_cells(soup(random, {far - 20, -far - 9, 45, 23}), Rule::parse(random_rule(random)))
              .with_generation(far.abs())
              .with_comments({"#N A name", "#O Someone", "Rule talk, caf\xe9"});
      const Pattern wide = near | universe.parse(kGlider);
      for (const char* name : {"p.rle", "p.mc", "p.rle.gz", "p.MC.gz"}) {
        wide.save(folder / name);
        const Pattern back = universe.load(folder / name);
        CHECK(back == wide);
        CHECK(back.generation() == wide.generation());
        CHECK(back.rule().name() == wide.rule().name());
        CHECK(back.comments() == wide.comments());
      }
      CHECK(has(wide.save(folder / "p.lif").at(0), "generation"));
      CHECK(universe.load(folder / "p.lif") == wide);
      CHECK(universe.load(folder / "p.lif").rule() == wide.rule());
      for (const char* name : {"p.cells", "p.json", "p.csv", "p.tsv"}) {
        CHECK(has(near.save(folder / name).at(0), "position"));
        CHECK(at_origin(universe.read_file(folder / name, {.grid = Grid()}).pattern) == at_origin(near));
      }
    }
  }
  for (const Format format :
       {Format::kRle, Format::kMacrocell, Format::kCells, Format::kLife106, Format::kJson, Format::kCsv}) {
    CHECK(universe.parse(universe.from_cells({}).to_string(format)).empty());
  }
}

TEST_CASE("a refused save leaves the old file, and nothing else") {
  const Scratch folder;
  write_file(folder / "old.rle", "old");
  const Pattern huge = Universe().filled({0, 0, 1000000, 1000000});
  CHECK(has(refusal([&] { huge.save(folder / "old.rle"); }), "Macrocell"));
  CHECK(read_file(folder / "old.rle") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
  CHECK_THROWS_AS(huge.save(folder / "missing/new.mc"), WriteError);
}

TEST_CASE("gzip members join, and a bomb is refused") {
  const Scratch folder;
  REQUIRE(shell(folder,
                "(printf 'bo$2b' | gzip; printf 'o$3o!' | gzip) > two.gz;"
                "(echo 'x = 1, y = 1' | gzip; yes \"$(printf '%4000s')\" | head -c 20000000 | gzip > part;"
                " for i in $(seq 20); do cat part; done) > bomb.gz")
              .status == 0);
  const Universe universe;
  CHECK(universe.load(folder / "two.gz") == universe.parse(kGlider));
  CHECK(has(refusal([&] { universe.load(folder / "bomb.gz"); }), "expands"));
}

}  // namespace
}  // namespace hashlife::test
