#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("split: objects with their places, as values or files") {
  const Workplace sh;
  CHECK(has(
      sh.output("hashlife split xs8_rr --json"),
      R"({"x":"0","y":"3","width":"2","height":"2","population":"4","rle":"2o$2o!","period":"1","dx":"0","dy":"0",)"
      R"("apgcode":"xs4_33","name":"block"}]})"));
  CHECK(has(sh.output("hashlife split xs8_rr --halo 2"), "bi-block"));
  sh.output("hashlife settle 'b2o$2o$bo!' -o ash.rle && hashlife split ash.rle -o parts");
  sh.output(
      "test -e parts/01-xq4_153.rle && hashlife combine parts/* --op union -o all.rle && hashlife diff "
      "all.rle ash.rle");
  sh.fails("hashlife split xs8_rr -o parts", 2, "not empty");
  sh.fails("hashlife split xs8_rr -o ash.rle/parts", 3, "cannot make the folder");
  sh.fails("hashlife split xs8_rr --halo 0", 2, "--halo");
}

TEST_CASE("settle: the generation as well as the lifespan, and places") {
  const Workplace sh;
  write_file(sh / "late.rle", "#CXRLE Pos=5,7 Gen=1000\nx = 2, y = 2\n2o$o!\n");
  const std::string json = sh.output("hashlife settle late.rle --json");
  CHECK(has(json, R"("lifespan":"1","generation":"1001")"));
  CHECK(has(json, R"("objects":[{"x":"5","y":"7",)"));
  CHECK(has(sh.output("hashlife settle late.rle --places"), "block  5  7"));
}

TEST_CASE("soup: a second writer is refused, and a census of version 1 is left alone if it cannot go on") {
  const Workplace sh;
  sh.fails(
      "hashlife soup --seed a --count 1e9 --time-limit 60 --threads 1 --checkpoint-every 0 -o c & "
      "for i in $(seq 6000); do test -e c && break; sleep 0.01; done; "
      "hashlife soup --seed a --start 2e9 --count 1 -o c; status=$?; kill $!; wait; exit $status",
      2, "another");
  CHECK_FALSE(has(read_file(sh / "c"), "soups 2000000000"));

  const std::string old = read_file(source_path("tests/stored/census-1-hexagonal.txt"));
  write_file(sh / "old", old);
  sh.fails("hashlife soup --seed hx --rule B2/S34H --count 30 -o old", 2, "4 orientations");
  sh.fails("hashlife soup --seed hx --rule B2/S34H --count 20 -o old", 0, "version 1");
  CHECK(read_file(sh / "old") == old);
}

}  // namespace
}  // namespace hashlife::test
