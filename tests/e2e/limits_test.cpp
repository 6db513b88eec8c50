// Every command answers its time limit and a signal, whatever it is doing. One that did not would hang here
// until `timeout` killed it, which is another status.

#include <map>
#include <sstream>

#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

std::vector<std::string> command_names(const Workplace& sh) {
  std::istringstream lines(
      sh.output(R"(hashlife --help | sed -n '/^Run:/,/^FILE/s/^  \([a-z]*\)  .*/\1/p')"));
  std::vector<std::string> names;
  for (std::string name; lines >> name;) names.push_back(name);
  return names;
}

void check_stops(const Workplace& sh, const std::string& job) {
  sh.fails("timeout -s KILL 60 hashlife " + job + " --time-limit 0.05", 3, "time limit");
  // The signal waits until the program has a handler for it, which is bit 15 of this mask.
  sh.fails(
      "hashlife " + job + " & " +
          R"(until grep -q 'SigCgt.*[4-7c-f]...$' /proc/$!/status && grep -q ^hashlife /proc/$!/comm; )" +
          "do grep -q '^State:.[^Z]' /proc/$!/status || break; sleep 0.01; done; " +
          "sleep 0.03; kill $!; timeout 60 tail -s 0.01 --pid $! -f /dev/null || kill -KILL $!; wait $!",
      143, "");
}

TEST_CASE("every command can be stopped while it waits for its input") {
  const std::map<std::string, std::string> arguments{{"run", "pipe --gens 1"},
                                                     {"convert", "pipe -o out.rle"},
                                                     {"verify", "pipe --gens 1"},
                                                     {"diff", "o! pipe"},
                                                     {"when", "pipe --repeats"},
                                                     {"series", "pipe --gens 1"},
                                                     {"rewind", "pipe --gens 1"},
                                                     {"combine", "o! pipe"},
                                                     {"find", "o! pipe"},
                                                     {"metafy", "o! --off pipe --on o!"},
                                                     {"demetafy", "o! --off pipe --on o!"},
                                                     {"salvo", "--with pipe"},
                                                     {"rules", "pipe --box 3x3"},
                                                     {"survey", "B3/S23 --count 1e9"},
                                                     {"batch", "period pipe"},
                                                     {"soup", "--merge pipe"},
                                                     {"collide", "--gliders 1 --with pipe"},
                                                     {"spark", "pipe --index pipe"},
                                                     {"view", ""},   // its work is stopped from the page
                                                     {"bench", ""},  // its limit is for each contender
                                                     {"devices", ""},
                                                     {"manual", ""},
                                                     {"completion", ""}};
  const Workplace sh;
  sh.output("mkfifo pipe pipe.rule");
  sh.fails("timeout -s KILL 60 hashlife info o! --rule pipe.rule", 2, "cannot read the rule file");
  const std::vector<std::string> names = command_names(sh);
  CHECK(names.size() >= 20);
  for (const std::string& name : names) {
    const std::string given = arguments.contains(name) ? arguments.at(name) : "pipe";
    if (!given.empty()) check_stops(sh, std::string(name).append(" ").append(given));
  }
}

TEST_CASE("every endless job can be stopped") {
  const Workplace sh;
  Random random(13);
  Universe().from_cells(soup(random, {0, 0, 30, 30}), Rule::parse("B37/S23")).save(sh / "grow.rle");
  sh.output("hashlife run patterns/guns/gosper-gun.rle --gens 5e9 -o far.mc");
  for (const char* job :
       {"run grow.rle --gens 1e9 --engine hashlife", "run grow.rle --gens 1e9 --engine tiles",
        "run grow.rle --gens 1e9 --engine stream", "run grow.rle --gens 1e9 --engine plain",
        "run grow.rle --gens 1e15 --rule B34/S34 --grid T500,500", "convert far.mc --format rle -o /dev/null",
        "verify grow.rle --gens 1e9 --spot", "period grow.rle", "identify grow.rle --max 1e9",
        "settle grow.rle --max 1e9", "when grow.rle --touches 1e9,0,1,1", "when grow.rle --repeats",
        "when grow.rle --population-below 1", "series grow.rle --gens 1e9 -o /dev/null",
        "render grow.rle --gens 1e9 -o out.png", "soup --seed k --count 1e12", "collide --gliders 3",
        "catalyse 3o\\$obo\\$obo! --most 9 --window 1..90"}) {
    check_stops(sh, job);
  }
}

}  // namespace
}  // namespace hashlife::test
