#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("catalyse: results are given as JSON, to paste, and as a picture") {
  const Workplace sh;
  const std::string eats = "hashlife catalyse 'bo$2bo$3o!' --window 1..4 --clean --catalyst ";
  const std::string json = sh.output(eats + "eater1 --json");
  CHECK(has(json, R"("complete":true,"finished":true)"));
  CHECK(has(json, R"("catalysts":[{"name":"eater1","rle":"2o$obo$2bo$2b2o!")"));
  CHECK(sh.output(eats + "'x = 4, y = 4, rule = B3/S23\n2o$obo$2bo$2b2o!,recovery=10,most=1' --json") ==
        json);
  CHECK(sh.output(eats + "patterns/still-lifes/eater.rle --json") == json);
  CHECK(has(sh.output(eats + "eater1 --quick"), "NO: --quick can lose solutions"));
  const std::string ash = sh.output(eats + "eater1 -o - | hashlife settle -");
  CHECK((has(ash, "eater 1") && !has(ash, "glider")));
  sh.output(eats + "eater1 -o ways.svg");
  CHECK(has(read_file(sh / "ways.svg"), "nothing"));
  sh.fails(eats + "eater1,recovery=1", 1, "found       0");
}

TEST_CASE("catalyse: parts merge, and a search that is stopped goes on") {
  const Workplace sh;
  const std::string search =
      "hashlife catalyse '3o$obo$obo!' --catalyst block --most 2 --window 1..20 --json ";
  const std::string whole = sh.output(search);
  CHECK(has(sh.output(search + "--part 0/2 -o a"), R"("complete":false,"finished":false)"));
  sh.output(search + "--part 1/2 --checkpoint b");
  CHECK(sh.output("hashlife catalyse --merge b a --json") == whole);
  CHECK(sh.output(search + "--checkpoint a") == whole);
  sh.fails("hashlife catalyse --merge b a", 2, "overlap");
  sh.fails(search + "--rest 3 --checkpoint a", 2, "another search");
  sh.fails("hashlife catalyse --merge a --most 2", 2, "does not go with --merge");
  sh.fails("head -5 a > cut; hashlife catalyse --merge cut", 2, "cut short");
  sh.fails(
      "hashlife catalyse '3o$obo$obo!' --catalyst eater1 --most 9 --window 1..90 --time-limit 1 --threads 1 "
      "-o o.rle",
      3, "");
  CHECK_FALSE(std::filesystem::exists(sh / "o.rle"));
}

TEST_CASE("catalyse: a bad job is refused, with the cause") {
  const Workplace sh;
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "like --window 1..40"},
           {"--window 5..", "the end of the window must be from 1 to 2,000"},
           {"--window 9..12 --by 9", "before the first contact"},
           {"--window 9 --catalyst blok", "they are block, "},
           {"--window 9 --catalyst 3o!", "3o! is not a still life in B3/S23"},
           {"--window 9 --catalyst '2o50b2o$2o50b2o!'", "up to 40 cells across"},
           {"--window 9 --catalyst block --catalyst xs4_33,recovery=3", "given twice"},
           {"--window 9 --catalyst block,recovery=0", "recovery: must be from 1"},
           {"--window 9 --catalyst 'x = 2, y = 2, rule = B36/S23\n2o$2o!'", "is in B36/S23"},
           {"--window 9 --transparent 2..3", "than may be placed"},
           {"--window 9 --want-when 20", "no pattern"},
           {"--window 9 --want b!", "has no live cells"},
           {"--window 9 --makes 2o!", "cannot look for"},
           {"--window 9 --rule B2/S", "give your own"},
           {"--window 9 --rule 345/2/4", "two states"},
           {"--window 9 --grid T30,30", "open plane"}}) {
    sh.fails("hashlife catalyse 'bo$2bo$3o!' " + words, 2, cause);
  }
}

}  // namespace
}  // namespace hashlife::test
