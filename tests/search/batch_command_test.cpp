#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

// Waits until `ready` succeeds.
std::string await_batch(const std::string& ready) {
  return "for i in $(seq 6000); do " + ready + " 2>/dev/null && break; sleep 0.01; done; ";
}

TEST_CASE("batch: a second writer is refused, and the first loses nothing") {
  const Workplace sh;
  // The first is kept running by a list that stays open.
  const Ran ran = sh("mkfifo list; exec 3<>list; echo '3o!' >&3; hashlife batch period list -o rows 3>&- & " +
                     await_batch("grep -q blinker rows") +
                     "echo '2o$2o!' | hashlife batch period - -o rows; echo second $?; "
                     "echo xq4_153 >&3; exec 3>&-; wait $!; echo first $?");
  CHECK(has(ran.out, "second 2"));
  CHECK(has(ran.out, "first 0"));
  CHECK(has(ran.err, "rows"));
  CHECK(sh.output("cut -d'\"' -f4 rows") == "3o!\nxq4_153\n");
}

TEST_CASE("batch: an item that never arrives obeys time limits and signals") {
  const Workplace sh;
  sh.output("mkfifo f; printf '3o!\\nf\\n' > list");
  const std::string batch = "timeout -s KILL 60 hashlife batch period list ";
  sh.fails(batch + "--item-time-limit 0.2", 1, R"({"item":"f","error":"not finished within the time limit)");
  sh.fails(batch + "--time-limit 0.2", 3, "time limit");
  CHECK(sh(batch + "-o rows & " + await_batch("grep -q blinker rows") + "kill -TERM $!; wait $!").status ==
        143);
  CHECK(sh.output("cut -d'\"' -f4 rows") == "3o!\n");
}

TEST_CASE("batch: an endless list streams within a small cap") {
  const Workplace sh;
  CHECK(
      sh.output("yes '3o!' | timeout -s KILL 60 hashlife batch settle - --memory 16M | head -3000 | grep -c "
                "xp2_7") == "3000\n");
}

TEST_CASE("batch: each line may name its rule") {
  const Workplace sh;
  write_file(sh / "dot.rle", "o!");
  write_file(sh / "list",
             "o!\nx = 1, y = 1, rule = B1/S o!\no!\tB/S0\ndot.rle\tB1e/S\nxs1_1\tB1c/S0\no!\tB9\n");
  const std::string run = "hashlife batch run list --gens 1 --format csv ";
  CHECK(sh(run + "| rev | cut -d, -f9 | rev | xargs").out == "population 0 8 1 4 5\n");
  sh.fails(run + "| tail -1", 0, "B9");
  CHECK(sh(run + "--rule B1/S | rev | cut -d, -f9 | rev | xargs").out == "population 8 8 8 8 8 8\n");
}

TEST_CASE("batch: an item is run again when a rule file that it names has changed") {
  const Workplace sh;
  const std::string rule = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
  sh.output("mkdir rules");
  write_file(sh / "a.rle", "#C A comment\nx = 1, y = 1, rule = Mine:T9,9\no!\n");
  write_file(sh / "b.mc", "[M2]\n#R Mine\n*$\n4 0 0 0 1\n");
  sh.output("gzip b.mc");
  write_file(sh / "list", "a.rle\nb.mc.gz\no!\tMine\nx = 1, y = 1, rule = Mine o!\n2o$2o!\n");
  const auto gives = [&](const std::string& resumed, const std::string& populations) {
    const Ran ran = sh("hashlife batch run list --gens 1 --rule-dir rules --json -o rows");
    CHECK(has(ran.out, R"("resumed":")" + resumed + '"'));
    CHECK(sh.output(R"(grep -o '"population":"[0-9]*' rows | cut -d'"' -f4 | xargs)") == populations + "\n");
  };
  gives("0", "4");
  write_file(sh / "rules/Mine.rule", rule);
  gives("1", "1 1 1 1 4");
  gives("5", "1 1 1 1 4");
  write_file(sh / "rules/Mine.rule", rule + "0,1,0,0,0,1\n");
  gives("1", "5 5 5 5 4");
  // A built-in rule is not read from a file.
  const std::string built_in = R"(printf 'o!\tLifeHistory\n' | hashlife batch run - --gens 1)";
  const std::string before = sh.output(built_in);
  write_file(sh / "LifeHistory.rule", rule);
  CHECK(sh.output(built_in) == before);
}

TEST_CASE("batch and census: a zip archive is a folder") {
  const Workplace sh;
  write_file(sh / "batch.zip", read_file(source_path("tests/cases/searches/batch.zip")));
  CHECK(sh.output("hashlife batch period batch.zip --format csv | cut -d, -f1,11") ==
        "item,name\na.rle,blinker\nb.rle,block\n");
  CHECK(has(sh.output("hashlife census batch.zip --json"), R"("census":{"xp2_7":"1","xs4_33":"1"})"));
  sh.fails("hashlife batch period - < batch.zip", 2, "by its name");
  sh.fails(R"(printf 'BZh91AY\0\1\n' | hashlife batch period -)", 2, "binary data");
  // A list may lead into an archive, and that may change.
  const std::string listed = "echo batch.zip/a.rle | hashlife batch period - -o rows --json";
  sh.fails(listed + " && " + listed, 0, R"("resumed":"1")");
  sh.fails("echo >> batch.zip; " + listed, 0, R"("resumed":"0")");
}

TEST_CASE("batch: the engine that is named is the one that runs") {
  const Workplace sh;
  write_file(sh / "list", "xq4_153\n");
  const std::string run = "hashlife batch run list --gens 1e15 --engine ";
  CHECK(has(sh.output(run + "hashlife"), R"("population":"5")"));
  sh.fails(run + "plain --item-time-limit 0.1", 1, R"("error":)");
  write_file(sh / "list", "b2o$2o$bo!\n");
  CHECK(sh.output("hashlife batch settle list --engine hashlife") == sh.output("hashlife batch settle list"));
}

}  // namespace
}  // namespace hashlife::test
