#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("run, info and convert agree, through files and pipes") {
  const Workplace sh;
  const std::string result =
      sh.output("hashlife run patterns/guns/gosper-gun.rle --gens 3e13 --json -o far.mc.gz");
  CHECK(has(
      result,
      R"({"generation":"30000000000000","population":"5000000000036","rule":"B3/S23","bounds":{"x":"0","y":"0",)"));
  CHECK(has(sh.output("hashlife info - --json < far.mc.gz"), result.substr(1, result.size() - 3)));
  CHECK(sh.output(
            "hashlife run patterns/guns/gosper-gun.rle --gens 1e12 -o - | hashlife run - --to 3e13 --json") ==
        result);
  CHECK(sh.output("hashlife convert xq4_153 -o -") ==
        "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\n3o$2bo$bo!\n");
  CHECK(has(sh.output("hashlife run 'o!' --gens 1 --json"), R"("bounds":null)"));
  CHECK(has(sh.output("hashlife run 'b2o$2o$bo!' --gens 500 --stats"), "hit rate"));
  const std::string run = "hashlife run 'b2o$2o$bo!' --gens 300 ";
  for (const char* option :
       {"--engine plain", "--threads 64", "--kernel portable", "--base 64", "--memory 12M", "--device cpu"}) {
    CHECK(sh.output(run + option) == sh.output(run));
  }
}

TEST_CASE("a board comes back in the form that it came in") {
  const Workplace sh;
  for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
           {"[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]", "[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n"},
           {"1;1;1\n0;0;0\n", "0;1;0\n0;1;0\n"},
           {"1\t0\n", "0\t0\n"},
           {"1\n1\n1\n", "0\n1\n0\n"},
           {"[]", "[]\n"},
           {"[[],[]]", "[[],[]]\n"}}) {
    write_file(sh / "board", before);
    CHECK(sh.output("hashlife run board --gens 1 -o -") == after);
  }
}

TEST_CASE("a board is turned within its own shape") {
  const Workplace sh;
  CHECK(sh.output("hashlife edit '[[1,1,0,0],[1,0,0,0]]' --flip x -o -") == "[[0,0,1,1],[0,0,0,1]]\n");
  CHECK(sh.output("hashlife edit '[[1,1,0,0],[1,0,0,0]]' --rotate 90 -o -") == "[[1,1],[0,1],[0,0],[0,0]]\n");
  CHECK(has(sh.output("hashlife combine o! '[[1,1]]' --shift 50,0"), "51 x 1"));
}

TEST_CASE("the options that are listed for everywhere work in every command on a pattern") {
  const Workplace sh;
  for (const std::string command :
       {"run 3o! --gens 1", "info 3o!", "convert 3o! -o out.rle", "verify 3o! --gens 1", "period 3o!",
        "identify 3o!", "settle 3o!", "split 3o!", "when 3o! --repeats", "series 3o! --gens 1",
        "rewind 3o! --gens 1", "diff 3o! 3o!", "edit 3o! --flip x", "combine 3o! o!", "find 3o! 3o!",
        "metafy 3o! --off b! --on o!", "demetafy 3o! --off b! --on o!", "render 3o!"}) {
    sh.output(
        "hashlife " + command +
        " --rule Life --rule-dir . --grid infinite --threads 1 --memory 64M --time-limit 60 --engine hashlife"
        " --beat 1 --device cpu --device-memory 1G --kernel portable --base 32 --quiet");
  }
}

TEST_CASE("metafy reads the tiles in their own rule") {
  const Workplace sh;
  sh.fails("hashlife metafy 3o! --off b! --on o! --rule HighLife", 2, "the tiles follow B3/S23");
}

TEST_CASE("events are printed as they are found, in little memory") {
  const Workplace sh;
  const std::string when = "hashlife when 3o! --changes 0,0,1,1 --memory 12M ";
  CHECK(sh.output(when + "--events 2 --bits 1") ==
        "generation  1\nevent  generation      gap\n    1           1        -\n    2           2        "
        "1\nbits        11\n");
  std::string events = "\"1\"";
  std::string gaps;
  for (int event = 2; event <= 300'000; ++event) {
    events += ",\"" + std::to_string(event) + '"';
    gaps += ",\"1\"";
  }
  CHECK((sh.output(when + "--events 3e5 --bits 1 --json") ==
         R"({"generation":"1","events":[)" + events + R"(],"gaps":[)" + gaps.substr(1) + R"(],"bits":")" +
             std::string(300'000, '1') + "\",\"no_more\":false}\n"));
  sh.fails(when + "--events 3 --bits 2 --json", 2, R"("gaps":["1","1"],"no_more":false})");
  sh.fails("hashlife when 3o! --touches 9,9,1,1", 1, "never");
  sh.fails("hashlife when 3o! --touches 9,9,1,1 --events 2 --json", 1,
           R"({"generation":null,"events":[],"gaps":[],"no_more":true,"searched_to":)");
}

TEST_CASE("bad usage and bad input end with status 2 and the cause") {
  const Workplace sh;
  write_file(sh / "bad.rle", "#C fine\nx = 3, y = 1\n3?!\n");
  sh.fails("hashlife", 2, "Usage");
  sh.fails("hashlife run 'o!'", 2, "--gens");
  sh.fails("hashlife run 'o!' --gens -1", 2, "'-1' is not a count");
  sh.fails("hashlife run 'o!' --gens 1 --colour", 2, "--colour");
  sh.fails("hashlife run 'o!' --gens 1 --threads 0", 2, "--threads");
  sh.fails("hashlife run missing.rle --gens 1", 2, "missing.rle");
  sh.fails("hashlife info bad.rle", 2, "bad.rle, line 3");
  sh.fails("hashlife convert 'o!' -o what.xyz", 2, "--format");
  sh.fails("hashlife run patterns/guns/gosper-gun.rle --gens 1e12 -o far.rle", 2, "Macrocell");
  sh.fails("hashlife run 'o!' --gens 1 -o - | hashlife run - --to 0", 2, "already");
  sh.fails("hashlife run 'o!' --gens 1 --device cuda", 2, "auto, cpu, gpu");
}

TEST_CASE("verify answers yes with 0 and no with 1") {
  const Workplace sh;
  sh.output("hashlife run 'b2o$2o$bo!' --gens 99 -o right.rle && grep -v CXRLE right.rle > unplaced.rle");
  const std::string verify = "hashlife verify 'b2o$2o$bo!' --json ";
  CHECK(has(sh.output(verify + "--gens 99"), R"("ok":true)"));
  CHECK(has(sh.output(verify + "--gens 99 --against right.rle"), R"("ok":true)"));
  CHECK(has(sh.output(verify + "--gens 99 --against unplaced.rle 2>&1"), "only its shape"));
  CHECK(has(sh.output(verify + "--gens 1e12 --spot"), R"("windows")"));
  sh.fails(verify + "--gens 100 --against right.rle", 1, R"("ok":false,"generation":"100","cell":{)");
  sh.fails(verify + "--gens 1e12", 2, "--spot");
}

TEST_CASE("bench races the contenders, and notices one that disagrees") {
  const Workplace sh;
  sh.output("cp patterns/methuselahs/acorn.rle 'a<b>&.rle'");
  const std::string bench = "hashlife bench 'a<b>&.rle' --gens 100 --repeat 1 --json ";
  CHECK(has(sh.output(bench + "--svg race.svg"), R"("agree":true)"));
  CHECK(has(read_file(sh / "race.svg"), ">a&lt;b&gt;&amp;.rle<"));
  write_file(sh / "bgolly", "#!/bin/sh\necho '100: 1,234'\n");
  sh.fails("chmod +x bgolly; PATH=$PWD:$PATH " + bench + "--contenders hashlife,bgolly", 1,
           R"("agree":false)");
}

}  // namespace
}  // namespace hashlife::test
