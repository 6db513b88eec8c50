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
