#include <sstream>

#include "e2e/program.hpp"

namespace hashlife::test {
namespace {

// In a `console` block, each line that starts "$ " is run, and must print the lines after it.
std::size_t check_transcripts(const std::string& page) {
  const Workplace sh;
  std::vector<std::pair<std::string, std::string>> steps;
  std::istringstream lines(read_file(source_path(page)));
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      steps.emplace_back(line.substr(2), "");
    } else if (inside) {
      steps.back().second += line + "\n";
    }
  }
  for (const auto& step : steps)
    CHECK_MESSAGE(sh("{ " + step.first + "; } 2>&1").out == step.second, step.first);
  return steps.size();
}

TEST_CASE("the docs and the README show real output") {
  CHECK(check_transcripts("README.md") > 0);
  std::size_t steps = 0;
  for (const auto& page : std::filesystem::directory_iterator(source_path("docs"))) {
    if (page.path().extension() == ".md")
      steps += check_transcripts("docs/" + page.path().filename().string());
  }
  CHECK(steps > 0);
}

TEST_CASE("a question that is answered no ends with status 1") {
  const Workplace sh;
  sh.fails("hashlife period patterns/guns/gosper-gun.rle --max 100 --json", 1, R"("period":null)");
  sh.fails("hashlife period xq4_153 --expect 8", 1, "not the least");
  sh.fails("hashlife period xq4_153 --expect 3", 1, "does not come back");
  sh.fails("hashlife settle patterns/guns/gosper-gun.rle --max 1000", 1, "not settled");
  sh.fails("hashlife diff xq4_153 xs5_253 --up-to symmetry --json", 1, R"("equal":false)");
  sh.fails("hashlife find xs6_696 xs4_33 --json", 1, R"("count":"0")");
}

TEST_CASE("edits apply in order, and the move that diff names is one that edit takes") {
  const Workplace sh;
  CHECK(has(sh.output("hashlife edit '2o!' --shift 5,-1 --rotate 90 --shift -1,0 --json"),
            R"("x":"0","y":"5","width":"1","height":"2")"));
  CHECK(has(sh.output("hashlife edit '5o!' --recentre --erase 0,0,1,1 --crop -9,-9,11,11 -o -"),
            "Pos=-2,0\nx = 4, y = 1, rule = B3/S23\n2obo!"));
  const std::string acorn = " patterns/methuselahs/acorn.rle ";
  sh.output("hashlife edit" + acorn + "--shift 1e30,4 --flip antidiagonal -o b.mc");
  sh.output("hashlife edit" + acorn + "$(hashlife diff" + acorn +
            R"(b.mc --up-to symmetry | sed -n 's/^move *\(.*\) maps.*/\1/p') -o - | hashlife diff - b.mc)");
  sh.fails("hashlife combine xs4_33 'x = 1, y = 1, rule = B2/S o!'", 2, "different rules");
}

TEST_CASE("series writes JSON, and keeps its rows when it is stopped") {
  const Workplace sh;
  CHECK(
      sh.output("hashlife series 'o!' --gens 1 --json") ==
      R"({"samples":[{"generation":"0","population":"1","bounds":{"x":"0","y":"0","width":"1","height":"1"}},)"
      R"({"generation":"1","population":"0","bounds":null}],"exponent":null})"
      "\n");
  sh.fails("hashlife series xq4_153 --gens 1e9 --time-limit 0.1 -o rows.csv", 3, "time limit");
  CHECK(read_file(sh / "rows.csv").starts_with("generation,population,x,y,width,height\n0,5,0,0,3,3\n"));
  sh.fails("hashlife series xq4_153 --gens 1e12", 2, "samples");
}

TEST_CASE("History's marks are dead cells to every command, and what is dropped is noted") {
  const Workplace sh;
  sh.output("hashlife convert 'bo$2bo$3o!' --rule LifeHistory -o h.rle");
  const std::string film = " --frames 50 --step 4 --follow --json -o g.gif";
  CHECK(sh.output("hashlife render h.rle" + film) == sh.output("hashlife render h.rle --rule Life" + film));
  sh.fails("hashlife run h.rle --gens 4 --rule Life -o - | hashlife verify h.rle --gens 4 --against - --json",
           1, R"("plain_state":"2")");
  sh.fails("hashlife settle h.rle -o ash.rle", 0, "marks and history are dropped");
  sh.fails("hashlife combine '3o!' '3o!' --grid P8,8 --shift 9,0", 2, "off the grid");
  sh.fails("hashlife combine '[[1]]' '3o!' -o far.rle", 0, "outside the grid");
}

}  // namespace
}  // namespace hashlife::test
