#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

// Starts `command`, and sends it `signal` once `ready` succeeds.
std::string signal_when(const std::string& command, const std::string& ready, const std::string& signal) {
  return command + " & for i in $(seq 6000); do " + ready +
         " 2>/dev/null && break; sleep 0.01; done; kill -" + signal + " $!; wait $!";
}

TEST_CASE("soup: parts merge into the whole, and any soup can be written out") {
  const Workplace sh;
  const std::string whole = sh.output("hashlife soup --seed k_test --count 60 --json");
  CHECK(has(whole, R"("soups":"60")"));
  CHECK(has(whole, R"("samples":{"xs4_33":["k_test0",)"));
  sh.output(
      "hashlife soup --seed k_test --count 25 -o a.census && hashlife soup --seed k_test --start 25 --count "
      "35 -o b.census");
  CHECK(sh.output("hashlife soup --merge b.census a.census -o all.census --json") == whole);
  CHECK(read_file(sh / "all.census") == sh.output("hashlife soup --seed k_test --count 60 -o -"));
  sh.fails("hashlife soup --merge all.census b.census", 2, "cannot add b.census: they overlap");
  sh.fails("hashlife soup --merge patterns/guns/gosper-gun.rle", 2, "not a saved census");
  CHECK(has(sh.output("hashlife soup --id k_test0 | hashlife settle - --json"), R"("xp2_7":"7")"));
  sh.fails("hashlife soup --seed a", 2, "--count");
  sh.fails("hashlife soup --seed a --count 1 --rule B03/S23", 2, "steady background");
}

TEST_CASE("soup: a killed search resumes, and another's file is left alone") {
  const Workplace sh;
  const std::string search = "hashlife soup --seed s --max 500 --threads 1 --checkpoint-every 0 ";
  const auto resumes_after = [&](const std::string& signal, int status) {
    const std::string endless = search + "--count 1e9 --time-limit 60 -o " + signal;
    CHECK(sh(signal_when(endless, "test -e " + signal, signal)).status == status);
    const std::string longer =
        search + "--count $(awk '$1 == \"soups\" { n = $2 + $3 } END { print n + 40 }' " + signal + ")";
    const std::string fresh = sh.output(longer + " -o -");
    sh.fails(longer + " -o " + signal, 0, "ran 40 soups");
    CHECK(read_file(sh / signal) == fresh);
  };
  resumes_after("KILL", 137);
  resumes_after("TERM", 143);
  const std::string before = read_file(sh / "KILL");
  sh.fails("hashlife soup --seed other --count 1e9 -o KILL", 2, "another search");
  sh.fails("hashlife soup --seed other --count 1 -o KILL --checkpoint new", 2, "another search");
  CHECK(read_file(sh / "KILL") == before);
  sh.fails(search + "--start 1e6 --count 1 -o KILL", 0, "outside this range");
  CHECK(has(read_file(sh / "KILL"), "soups 1000000 1\n"));
  sh.fails(search + "--count 1e9 --time-limit 0.05 -o late", 3, "the same command resumes");
}

TEST_CASE("soup: a census that an editor has saved still opens") {
  const std::string edited = source_path("tests/cases/searches/edited.census");
  CHECK(has(Workplace().output("hashlife soup --merge " + edited + " --json"), R"("soups":"20")"));
}

TEST_CASE("soup: an unfinished census says what is missing") {
  const Workplace sh;
  const std::string search = "hashlife soup --seed s --count 30 ";
  sh.output(search + "--part 0/3 -o a && " + search + "--part 1/3 -o b && " + search + "--part 2/3 -o c");
  sh.fails("hashlife soup --merge a c", 0, "NO: unfinished, with 10 of its soups missing");
  sh.fails("hashlife soup --merge a c", 0, "--start 10 --count 10");
  CHECK(has(sh.output("hashlife soup --merge a b --json"), R"("missing":[{"start":"20","count":"10"}])"));
  CHECK(has(sh.output("hashlife soup --merge a b c --json"), R"("complete":true)"));
  // Neither of two files loses its soups to the other.
  CHECK(has(sh.output(search + "-o a --checkpoint b --json"), R"("soups":"30")"));
  sh.output("hashlife soup --seed t --count 2 -o d && hashlife soup --seed t --start 5 --count 3 -o e");
  CHECK(has(sh.output("hashlife soup --seed t --start 5 --count 3 -o d --checkpoint e --json"),
            R"("soups":"5")"));
}

TEST_CASE("a search that is stopped prints what it has found, and keeps it") {
  const Workplace sh;
  const std::string soups = "hashlife soup --seed a --count 1e9 ";
  sh.fails(soups + "--time-limit 0.05", 3, "NO: unfinished");
  sh.fails(soups + "--time-limit 0.05 -o - | hashlife soup --merge /dev/stdin", 0, "NO: unfinished");
  const Ran stopped = sh(signal_when(soups + "--checkpoint-every 0 --json -o c", "grep -q xs4_33 c", "TERM"));
  CHECK((stopped.status == 143 && has(stopped.out, R"("complete":false)") && has(stopped.out, "xs4_33")));
  CHECK(sh.output("hashlife soup --merge c --json") == stopped.out);

  // The list stays open, so the search cannot end by itself.
  const std::string census = "hashlife census list --want xp2_7 -o kept.txt ";
  const std::string open_list = "rm -f list; mkfifo list; exec 3<>list; yes '3o!' | head -40 >&3; ";
  const Ran late = sh(open_list + "timeout -s KILL 60 " + census + "--time-limit 1");
  CHECK((late.status == 3 && has(late.out, "NO: unfinished") && has(late.err, "kept.txt.partial.findings")));
  CHECK_FALSE(std::filesystem::exists(sh / "kept.txt"));
  sh.output("rm list; yes '3o!' | head -50 > list; " + census + "--checkpoint kept.txt.partial.findings");
  CHECK(sh.output("wc -l < kept.txt") == "50\n");

  const std::string collide = "hashlife collide --gliders 3 --checkpoint-every 0 -o f";
  const Ran killed = sh(signal_when(collide, "grep -q xs4_33 f", "TERM"));
  CHECK((killed.status == 143 && has(killed.out, "NO: unfinished") && has(killed.out, "block")));
}

TEST_CASE("batch: rows come in order, and users' text stays text") {
  const Workplace sh;
  sh.output(
      R"(mkdir in && printf '3o!' > 'in/=a,"b".rle' && echo prose > in/bad.txt && printf '2o$2o!' > in/c.rle)");
  const Ran csv = sh("hashlife batch period in --format csv");
  CHECK(csv.status == 1);
  CHECK(
      csv.out.starts_with("item,rule,kind,period,dx,dy,speed,from,population,apgcode,name,notes,error,key\n"
                          R"("'=a,""b"".rle",B3/S23,oscillator,2,0,0,,0,3,xp2_7,blinker,,,1-)"));
  CHECK(csv.out.find("\nbad.txt,,,") < csv.out.find("\nc.rle,B3/S23,still life,1,"));
  for (const char* resumed : {"0", "3"})
    sh.fails("hashlife batch period in -o in/rows.csv --json", 1,
             R"("items":"3","resumed":")" + std::string(resumed) + R"(","errors":"1")");
  CHECK(read_file(sh / "in/rows.csv") == csv.out);
  CHECK(sh.output("rm in/rows.csv; hashlife batch period in --format csv -o /dev/fd/3 3>&1 >summary | cat") ==
        csv.out);
  CHECK(has(sh.output("echo 'b2o$2o$bo!' | hashlife batch run - --gens 1103"), R"("population":"116")"));
  sh.fails("hashlife batch run in", 2, "--gens");
  sh.fails("hashlife batch walk in", 2, "run, period, settle or identify");
}

TEST_CASE("batch: it resumes after a kill, and repeats only what has changed") {
  const Workplace sh;
  write_file(sh / "list", "o!\nfile.rle\no!\n2o$obo$b3o!\n");
  write_file(sh / "file.rle", "o!");
  const std::string batch = "hashlife batch run list --gens 1e9 --rule B2/S --threads 1 --json -o rows ";
  CHECK(sh(signal_when(batch, "[ $(cat rows | wc -l) = 3 ]", "KILL")).status == 137);
  sh.output(R"(printf '{"item":"2o$o' >> rows)");
  const std::string quick = batch + "--item-time-limit 0.05";
  sh.fails(quick, 1, R"("resumed":"3","errors":"1")");
  sh.fails(quick, 1, R"("resumed":"4","errors":"1")");
  sh.fails(quick + " --retry", 1, R"("resumed":"3")");
  write_file(sh / "file.rle", "o9bo!");
  sh.fails(quick, 1, R"("resumed":"3")");
  CHECK(sh.output("cut -d'\"' -f4 rows") == read_file(sh / "list"));

  const std::string before = read_file(sh / "rows");
  sh.fails("hashlife batch run list --gens 5 -o rows", 2, "other settings");
  sh.fails("hashlife batch run list --gens 5 -o file.rle", 2, "not a row");
  sh.fails("hashlife batch run list --gens 5 -o list", 2, "replace the input");
  CHECK(read_file(sh / "rows") == before);
}

TEST_CASE("batch: rows of version 1 stay readable") {
  const Workplace sh;
  write_file(sh / "list", "b2o$2o$bo!\nnonsense\n");
  for (const std::string name : {"batch-1.jsonl", "batch-1.csv"}) {
    write_file(sh / name, read_file(source_path("tests/stored/" + name)));
    sh.fails("hashlife batch settle list --json -o " + name, 1, R"("resumed":"2","errors":"1")");
  }
}

TEST_CASE("batch: rows of version 1 that may be wrong are made again") {
  const Workplace sh;
  const auto resumed = [&](const std::string& task, const std::string& list, const std::string& edit) {
    write_file(sh / "list", list);
    const std::string batch = "hashlife batch " + task + " list --max 200 --json -o " + task;
    const std::string fresh = sh(batch + " >/dev/null; cat " + task).out;
    sh.output(R"(sed -i -e 's/"key":"2-/"key":"1-/' -e ')" + edit + "' " + task);
    const std::string report = sh(batch).out;
    CHECK(sh.output(R"(sed 's/"key":"1-/"key":"2-/' )" + task) == fresh);
    CHECK(has(sh(batch).out, R"("resumed":"3")"));
    return report;
  };
  CHECK(has(resumed("settle", "3o!\no!\tB/S0V\nb2o$2o$bo!\n", "s/xs1_1/xs9_9/"), R"("resumed":"1")"));
  CHECK(has(resumed("identify", "3o!\n2o$2o!\nxq4_153\n", "s/xs4_33/xs9_9/"), R"("resumed":"2")"));
}

}  // namespace
}  // namespace hashlife::test
