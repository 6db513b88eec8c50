#include "hashlife/checkpoint.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

// A lone cell in state 1 goes to state 2.
std::string ageing_rule(const std::string& name, const std::string& body = "1,0,0,0,0,2\n") {
  return "@RULE " + name + "\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n" + body;
}

// By Info-ZIP, from a folder deep enough for a name that begins with two dots.
void write_zip(const std::string& path, const std::vector<std::pair<std::string, std::string>>& members,
               const std::string& options = "") {
  const Scratch folder;
  std::string line = "cd in && zip -q " + options + " ../made.zip";
  for (const auto& [name, text] : members) {
    std::filesystem::create_directory(folder / "in");
    std::filesystem::create_directories((folder.path() / "in" / name).lexically_normal().parent_path());
    write_file(folder / ("in/" + name), text);
    line += " '" + name + "'";
  }
  REQUIRE(shell(folder, line).status == 0);
  write_file(path, read_file(folder / "made.zip"));
}

TEST_CASE("rule files: tables are read as loosely as Golly reads them") {
  for (const char* body :
       {"1,0,0,0,0,2 lone cell ages", "1,0,0,0,0,2, note: {4} ways", "100002 lone cell ages",
        "var head={2}\n1,0,0,0,0,head", "var a{1,2}\na,0,0,0,0,2", "var a={1]\na,0,0,0,0,2", "1,0,0,0,0,2;",
        "100002;", "1,0,0,0,0,2//ages", "var a 1 2\na,0,0,0,0,2."}) {
    CHECK_MESSAGE(Rule::from_definition(ageing_rule("A", body)).next({0, 0, 0, 0, 1}) == 2, body);
  }
  CHECK(has(refusal([] { Rule::from_definition(ageing_rule("A", "1,0,0,0,0,0,0,0,0,2")); }),
            "6 fields, not 10"));
  CHECK(has(refusal([] { Rule::from_definition(ageing_rule("A", "var a={1-2}")); }), "'1-2'"));
}

TEST_CASE("rule files: a file comes before a common name, and may share its colours") {
  const Scratch folder;
  write_file(folder / "DryLife.rule", ageing_rule("DryLife"));
  CHECK(Rule::parse("DryLife", {folder.path()}).states() == 3);
  write_file(folder / "Fam-shared.rule", "@RULE Fam-shared\n@COLORS\n1 0 0 255\n@ICONS\n1 9 9 9\n");
  write_file(folder / "Fam-1.rule", ageing_rule("Fam-1"));
  write_file(folder / "Fam-2.rule", ageing_rule("Fam-2") + "@COLORS\n1 0 255 0\n");
  CHECK(Rule::parse("Fam-1", {folder.path()}).colours()[1] == Colour{0, 0, 255});
  CHECK(Rule::from_file(folder / "Fam-1.rule").colours()[1] == Colour{0, 0, 255});
  CHECK(Rule::parse("Fam-2", {folder.path()}).colours()[1] == Colour{0, 255, 0});
  CHECK(has(refusal([&] { Rule::parse("fam-1", {folder.path()}); }), "did you mean 'Fam-1'"));
}

TEST_CASE("rule files: a .table or a .tree is found beside a pattern and in its archive") {
  const Scratch folder;
  const Universe universe;
  const std::string table =
      "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n1,0,0,0,0,2\n1,0,0,0,2,2\n2,0,1,0,"
      "0,0\n";
  const std::string rle = "x = 1, y = 1, rule = Creep\nA!";
  write_zip(folder / "old.zip", {{"Creep.table", table}, {"p.rle", rle}});
  CHECK(universe.load(folder / "old.zip").advance(4).population() == 2);
  write_file(folder / "p.rle", rle);
  write_file(folder / "Creep.table", table);
  write_file(folder / "Creep.colors", "# mine\ncolor = 2 1 2 3 dark\n");
  const Pattern creep = universe.parse(universe.load(folder / "p.rle").to_string());
  CHECK(creep.advance(4).bounds() == Rect{3, 0, 2, 1});
  CHECK(creep.rule().colours()[2] == Colour{1, 2, 3});
  write_file(folder / "Swap.tree",
             "num_states=3\nnum_neighbors=4\nnum_nodes=5\n1 0 2 1\n2 0 0 0\n3 1 1 1\n4 2 2 2\n5 3 3 3\n");
  CHECK(Rule::parse("Swap", {folder.path()}).next({0, 0, 0, 0, 1}) == 2);
  write_file(folder / "Bad.table", "n_states:3\nn_states:1\n");
  CHECK(has(refusal([&] { Rule::parse("Bad", {folder.path()}); }), "Bad.table, line 2"));
}

TEST_CASE("rule files: one that has only colours gives them to the rule of its name") {
  const Scratch folder;
  const Scratch library;
  const Universe universe;
  const std::string colours = "@RULE Aged\n@COLORS\n1 255 0 7\n";
  const std::string rle = "x = 1, y = 1, rule = Aged\nA!\n";
  write_file(library / "Aged.rule", ageing_rule("Aged") + "@COLORS\n1 9 9 9\n2 8 8 8\n");
  write_file(folder / "Aged.rule", colours);
  write_file(folder / "p.rle", rle);
  write_file(library / "inline.rle", rle + colours);
  write_zip(library / "p.zip", {{"Aged.rule", colours}, {"p.rle", rle}});
  for (const std::string& path : {folder / "p.rle", library / "inline.rle", library / "p.zip"}) {
    const Pattern pattern = universe.read_file(path, {.rule_folders = {library.path()}}).pattern;
    CHECK(pattern.advance(1).state({0, 0}) == 2);
    CHECK(pattern.rule().colours()[1] == Colour{255, 0, 7});
    CHECK(pattern.rule().colours()[2] == Colour{8, 8, 8});
  }
  CHECK(has(refusal([&] { universe.load(folder / "p.rle"); }), "unknown rule 'Aged'"));
}

TEST_CASE("rule files: compiling obeys the memory cap, and can be stopped") {
  Random random(195);
  std::string text = "@RULE Big\n@TABLE\nn_states:16\nneighborhood:Moore\nsymmetries:rotate4\n";
  for (int field = 1; field <= 10 * 2000; ++field)
    text += std::to_string(pick(random, 1, 15)) + (field % 10 == 0 ? "\n" : ",");
  CHECK_THROWS_AS(Universe({.memory = 2 << 20}).parse("x = 1, y = 1, rule = Big\nA!\n" + text), MemoryError);
  // Reading the lines asks 31 times.
  int asked = 0;
  CHECK_THROWS_AS(Rule::from_definition(text, {.should_stop = [&] { return ++asked > 40; }}), Cancelled);
}

TEST_CASE("rule files: Macrocell and a checkpoint open without their rule's file") {
  const Scratch folder;
  const Universe universe;
  std::string long_line = "var a = {1";
  while (long_line.size() < 2500) long_line += ", 1";
  const Rule rule =
      Rule::from_definition("# mine\n" + ageing_rule("Mine", long_line + "}\n \n  a,0,0,0,0,2\n"));
  const Pattern start = universe.from_cells(Cells{{0, 0}}, rule);
  Checkpoint(folder / "saved.mc", start).save(start);
  const Pattern alone = universe.load(folder / "saved.mc");
  CHECK((alone.rule() == rule && alone.advance(1).state({0, 0}) == 2));
  CHECK(universe.parse(alone.to_string()).rule() == rule);
  CHECK(start.save(folder / "plain.mc").empty());
  CHECK(universe.load(folder / "plain.mc").rule() == rule);
  CHECK(universe.load(folder / "plain.mc").comments().empty());
}

TEST_CASE("zip: an archive gives its pattern, in its own rule") {
  const Scratch folder;
  const Universe universe;
  const std::string rle = "x = 1, y = 1, rule = Aged\nA!";
  write_zip(folder / "one.zip", {{"p.rle", rle},
                                 {"__MACOSX/._p.rle", "junk"},
                                 {"go.lua", ""},
                                 {"../rules/Aged.rule", ageing_rule("Aged")}});
  const Loaded loaded = universe.read_file(folder / "one.zip");
  CHECK((loaded.pattern.advance(1).state({0, 0}) == 2 && has(loaded.notes.at(0), "script")));
  CHECK(universe.parse(read_file(folder / "one.zip")) == loaded.pattern);

  write_zip(folder / "two.zip", {{"a/p.rle", kGlider}, {"b/p.rle", kRPentomino}, {"b/q.rle", "3o!"}});
  CHECK(has(refusal([&] { universe.load(folder / "two.zip"); }), "3 patterns"));
  CHECK(has(refusal([&] { universe.load(folder / "two.zip/p.rle"); }), "'a/p.rle', 'b/p.rle'"));
  CHECK(has(refusal([&] { universe.load(folder / "two.zip/r.rle"); }), "no file 'r.rle'"));
  CHECK(universe.load(folder / "two.zip/a/p.rle") == universe.parse(kGlider));
  CHECK(universe.load(folder / "two.zip/q.rle").population() == 3);
}

TEST_CASE(
    "zip: an archive may have 64-bit records and a comment, and no cut or changed byte goes unnoticed") {
  const Scratch folder;
  const Universe universe;
  write_file(folder / "notes.txt", std::string(999, 'a'));
  write_file(folder / "p.rle", kGlider + std::string(200, '\n'));
  REQUIRE(shell(folder, "echo hello | zip -q -fz -z wide.zip notes.txt p.rle").status == 0);
  const std::string whole = read_file(folder / "wide.zip");
  REQUIRE(has(whole, "PK\x06\x06"));
  CHECK(universe.parse(whole) == universe.parse(kGlider));
  for (std::size_t at = 4; at < whole.size(); ++at) {
    for (const std::string& bytes : {whole.substr(0, at), std::string(whole).replace(at, 1, "\xff")})
      refusal([&] {
        const Pattern read = universe.parse(bytes);
        CHECK(read == universe.parse(kGlider));
      });
  }
}

TEST_CASE("zip: an archive that is damaged, too large or holds no pattern is refused") {
  const Scratch folder;
  const Universe universe;
  write_zip(folder / "sheet.xlsx", {{"xl/workbook.xml", "<a/>"}});
  CHECK(has(refusal([&] { universe.load(folder / "sheet.xlsx"); }), "CSV"));
  write_zip(folder / "p.zip", {{"p.rle", kGlider}}, "-0");
  const std::string whole = read_file(folder / "p.zip");
  const auto cause = [&](const std::string& bytes) { return refusal([&] { universe.parse(bytes); }); };
  CHECK(has(cause(whole.substr(0, whole.size() - 30)), "cut short"));
  CHECK(has(cause(std::string(whole).replace(whole.find("3o!"), 1, "4")), "checksum"));
  // The directory's entry has its flags at byte 8, and the unpacked size at 24.
  const std::size_t entry = whole.find("PK\x01\x02");
  CHECK(has(cause(std::string(whole).replace(entry + 8, 1, "\x01")), "encrypted"));
  CHECK(has(cause(std::string(whole).replace(entry + 27, 1, "\x7f")), "expands"));
}

TEST_CASE("readers: what other programs write") {
  const Scratch folder;
  const Universe universe;
  for (const std::string between : {" ", ","}) {
    const std::string blocks = "#P-10" + between + "-10\n**\n**\n#P10 10\n**\n**\n";
    CHECK(universe.parse(blocks).bounds() == Rect{-10, -10, 22, 22});
    CHECK(universe.parse("#Life 1.05\n#R23/36\n" + blocks).rule().name() == "B36/S23");
  }
  CHECK(universe.parse("! dblife\n5k10h@\n3O\n").bounds() == Rect{0, 1, 3, 1});
  CHECK(universe.parse("! A glider\n1k1h@!\n.O\n..O\nOOO\n") == universe.parse(kGlider).shifted({0, 1}));
  for (const std::string words : {"HighLife (23/36)", "B36/S23, a close relative", "High Life"})
    CHECK(universe.parse("!Rule: " + words + "\nOOO\n").rule().name() == "B36/S23");
  CHECK(universe.parse("x = 6, y = 6, rule = r2b0000c0s0001e0\no3bo$3o2bo$3b2o$3ob2o$bobo$3obo!")
            .advance(5)
            .population() == 13);
  const Pattern history = universe.parse(
      "#MCell 4.20\n#GAME Rules table\n#RULE "
      "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2\n#L 3A$3B\n");
  CHECK((history.rule().name() == "LifeHistory" && history.population() == 3));
  CHECK(has(refusal([&] { universe.parse("#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0,1,2,1,0\n#L A\n"); }),
            "rule tables"));
  CHECK(universe.read_text("3A!", {.rule = Rule::parse("/2/3")}).pattern.advance(1).state({0, 0}) == 2);
  CHECK(universe.parse("x = 1, y = 1, rule = R2,C0,S1,B2,N#:T9,9\no!").rule().name() ==
        "R2,C0,S1,B2,N#:T9,9");

  universe.parse(kGlider).save(folder / "g.rle.gz");
  CHECK(universe.parse(read_file(folder / "g.rle.gz") + "\r\n") == universe.parse(kGlider));
}

TEST_CASE("a rule with a zero byte in a comment still travels in a Macrocell file") {
  const Rule rule =
      Rule::from_definition("@RULE Odd\n# " + std::string(1, '\0') +
                            "\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0102\n");
  const Pattern pattern = Universe().read_text("A!", {.rule = rule}).pattern;
  CHECK(Universe().parse(pattern.to_string(Format::kMacrocell)).advance(1).population() == 2);
}

TEST_CASE("readers: a long run takes memory for its tree alone") {
  const Universe universe({.memory = 4 << 20});
  const Pattern expected = universe.filled({1, 0, 100'000'000, 1}) | universe.filled({0, 1, 99'999'999, 1}) |
                           universe.parse("100000002bo2$o!");
  CHECK(universe.parse("b100000000obo$99999999o$o!") == expected);
}

}  // namespace
}  // namespace hashlife::test
