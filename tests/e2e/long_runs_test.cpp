#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

// A run that grows chaotically for ever.
const std::string kEndless = "hashlife run grow.rle --gens 1e9 ";

struct LongRun : Workplace {
  LongRun() {
    Random random(13);
    start = universe.from_cells(soup(random, {0, 0, 30, 30}), Rule::parse("B37/S23"));
    start.save(*this / "grow.rle");
  }

  // Checks that the file's cells are those of the generation that it names, and returns that.
  BigInt saved_generation(const std::string& name) const {
    const Pattern saved = universe.load(*this / name);
    CHECK(saved == start.advance(saved.generation()));
    return saved.generation();
  }

  // Starts a run, waits until it has saved `name`, and sends it a signal.
  Ran signalled(const std::string& signal, const std::string& name) const {
    return (*this)(kEndless + "--time-limit 60 --checkpoint-every 0 --checkpoint " + name + " & " +
                   "for i in $(seq 6000); do [ -e " + name +
                   " ] && break; sleep 0.01; done; sleep 0.05; kill -" + signal + " $!; wait $!");
  }

  Universe universe;
  Pattern start = universe.from_cells({});
};

TEST_CASE("signals and the time limit leave a sound checkpoint, and the same command resumes") {
  const LongRun sh;
  for (const auto& [signal, status] : std::vector<std::pair<std::string, int>>{
           {"INT", 130}, {"TERM", 143}, {"USR1", 138}, {"USR2", 140}, {"XCPU", 152}, {"KILL", 137}}) {
    CHECK(sh.signalled(signal, signal + ".mc").status == status);
    CHECK(sh.saved_generation(signal + ".mc") > 0);
  }
  sh.fails(kEndless + "--checkpoint INT.mc --time-limit 0.2", 3, "resuming");
  const BigInt reached = sh.saved_generation("INT.mc");
  const std::string finish = "hashlife run grow.rle --gens " + (reached + 77).to_string();
  CHECK(sh.output(finish + " --checkpoint INT.mc") == sh.output(finish));
  CHECK(sh.saved_generation("INT.mc") == reached + 77);
}

TEST_CASE("two runs cannot share a checkpoint") {
  const LongRun sh;
  sh.fails(kEndless + "--time-limit 60 --checkpoint-every 0 --checkpoint c.mc & " +
               "for i in $(seq 6000); do [ -e c.mc ] && break; sleep 0.01; done; " + kEndless +
               "--time-limit 60 --checkpoint c.mc; second=$?; kill $!; wait $!; exit $second",
           2, "another run is writing");
  CHECK(sh.saved_generation("c.mc") > 0);
}

TEST_CASE("the lock is on a plain file, and without it there is no run") {
  const LongRun sh;
  CHECK(
      sh.output(kEndless + "--time-limit 60 --checkpoint-every 0 --checkpoint c.mc 2> /dev/null & " +
                "for i in $(seq 6000); do [ -e c.mc ] && break; sleep 0.01; done; " +
                "grep -c \"OFDLCK.*WRITE.*:$(stat -c %i .c.mc.lock) \" /proc/locks; stat -c %F .c.mc.lock; " +
                "kill $!; wait $!; test ! -e .c.mc.lock") == "1\nregular empty file\n");
  sh.fails("mkdir .d.mc.lock; hashlife run grow.rle --gens 9 --checkpoint d.mc", 3, "cannot write d.mc");
  CHECK_FALSE(std::filesystem::exists(sh / "d.mc"));
}

TEST_CASE("an output keeps its mode, and standard output is appended to") {
  const Workplace sh;
  CHECK(
      sh.output(
          "echo old > a.rle; chmod 604 a.rle; hashlife convert 3o! -o a.rle > /dev/null; stat -c %a a.rle") ==
      "604\n");
  const std::string log =
      sh.output("echo first > log; hashlife convert 3o! --format rle -o /dev/stdout >> log; cat log");
  CHECK((log.starts_with("first\n") && has(log, "3o!")));
}

TEST_CASE("Golly opens a checkpoint" * needs_golly()) {
  const Workplace sh;
  sh.output("hashlife run 'b2o$2o$bo!' --gens 500 --checkpoint run.mc");
  const Pattern saved = Universe().load(sh / "run.mc");
  CHECK(golly_result(saved, sh / "run.mc", 0) == saved);
  const std::string hexagons = "hashlife run '3o$obo!' --rule B2o/S2m34H --checkpoint hex.mc --gens ";
  sh.output(hexagons + "3");
  CHECK(has(sh.output(hexagons + "5 2>&1"), "resuming"));
  CHECK(golly_result(saved, sh / "hex.mc", 0) == Universe().load(sh / "hex.mc"));
  CHECK(has(sh.output("hashlife run 3o! --rule B026/S1 --gens 3 --checkpoint b0.mc 2>&1"),
            "Golly cannot open"));
}

TEST_CASE("a checkpoint of version 1 stays readable") {
  const Workplace sh;
  write_file(sh / "old.mc", read_file(source_path("tests/stored/checkpoint-1.mc")));
  CHECK(has(sh.output("hashlife run 'b2o$2o$bo!' --gens 1103 --checkpoint old.mc --json 2>&1"),
            "at generation 50\n{\"generation\":\"1103\",\"population\":\"116\""));
}

TEST_CASE("a checkpoint of another run is refused and left alone") {
  const LongRun sh;
  sh.output("hashlife run grow.rle --gens 50 --checkpoint c.mc && sed 's/^#G 50/#G 51/' c.mc > edited.mc");
  const std::string before = read_file(sh / "c.mc");
  sh.fails("hashlife run 'b2o$2o$bo!' --rule B37/S23 --gens 99 --checkpoint c.mc", 2, "another pattern");
  sh.fails("hashlife run grow.rle --rule B3/S23 --gens 99 --checkpoint c.mc", 2, "another rule");
  sh.fails("hashlife run grow.rle --gens 20 --checkpoint c.mc", 2, "beyond");
  sh.fails("hashlife run grow.rle --gens 99 --checkpoint edited.mc", 2, "damaged");
  sh.fails("hashlife run grow.rle --gens 99 --checkpoint grow.rle", 2, "not a checkpoint");
  sh.fails("hashlife run grow.rle --gens 99 --checkpoint c.mc -o ./c.mc", 2, "one file");
  CHECK(read_file(sh / "c.mc") == before);
}

TEST_CASE("a run with an output and no checkpoint keeps its work beside it") {
  const LongRun sh;
  sh.fails(kEndless + "--time-limit 0.3 -o out.mc", 3, "out.mc.partial.mc");
  CHECK_FALSE(std::filesystem::exists(sh / "out.mc"));
  sh.saved_generation("out.mc.partial.mc");
  sh.fails(kEndless + "--time-limit 0 --checkpoint out.mc.partial.mc", 3, "resuming");
  sh.fails(kEndless + "--time-limit 0.1 -o /dev/..$PWD/shm.mc", 3, "shm.mc.partial.mc");
}

TEST_CASE("the time limit ends a long write, and the old file stands") {
  const Workplace sh;
  write_file(sh / "out.rle", "old");
  sh.fails("hashlife run patterns/guns/gosper-gun.rle --gens 5e9 --time-limit 0.5 -o out.rle", 3,
           "time limit");
  CHECK(read_file(sh / "out.rle") == "old");
}

TEST_CASE("running out of memory is status 3, with the work saved") {
  const LongRun sh;
  sh.fails(kEndless + "--rule B34/S34 --memory 10M --checkpoint c.mc", 3, "try --memory");
  const Pattern saved = sh.universe.load(sh / "c.mc");
  CHECK(saved.generation() > 0);
  CHECK(saved == sh.start.with_rule(saved.rule()).advance(saved.generation()));
  sh.fails(kEndless + "--memory 1M", 3, "needs --memory");
}

#ifndef __SANITIZE_ADDRESS__  // which reserves terabytes of address space, and pads the stack
TEST_CASE("a limit on address space is respected, even if the cap is higher") {
  const Workplace sh;
  const std::string run = "hashlife run patterns/methuselahs/lidka.rle --rule B37/S23 --gens 9000 --base 32 ";
  const std::string expected = sh.output(run);
  CHECK(sh.output("ulimit -v 30000; " + run) == expected);
  CHECK(sh.output("ulimit -v 30000; " + run + "--memory 4G") == expected);
}

TEST_CASE("the deepest jump fits the usual stack, and is refused on a small one") {
  const Workplace sh;
  for (const std::string engine : {"hashlife", "stream"}) {
    const std::string run = "hashlife run xq4_153 --gens 3e2460 --json --engine " + engine;
    CHECK(has(sh.output("ulimit -s 8192; " + run), R"("population":"5")"));
    sh.fails("ulimit -s 1024; " + run, 2, "this thread's stack");
  }
}
#endif

TEST_CASE("failed writes are status 3 and leave the old file") {
  const LongRun sh;
  sh.fails(kEndless + "--time-limit 60 -o missing/out.mc", 3, "cannot write missing/out.mc");
  sh.fails(kEndless + "--time-limit 60 --checkpoint missing/c.mc", 3, "cannot write missing/c.mc");
  sh.fails("hashlife info grow.rle > /dev/full", 3, "standard output");
  sh.fails("hashlife convert grow.rle -o - > /dev/full", 3, "cannot write");
  sh.fails("hashlife rules '3o$bo!' --box 3x3 -o /dev/full", 3, "/dev/full");
  write_file(sh / "out.lif", "old");
  sh.fails("ulimit -f 1; hashlife convert grow.rle -o out.lif", 3, "cannot write out.lif");
  CHECK(read_file(sh / "out.lif") == "old");
  CHECK(sh.output("ls -A") == "grow.rle\nout.lif\npatterns\n");
}

}  // namespace
}  // namespace hashlife::test
