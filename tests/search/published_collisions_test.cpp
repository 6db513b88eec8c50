// Against other people's collections, which are read from the folder that HASHLIFE_RESEARCH names.

#include <fstream>
#include <set>

#include "base/text.hpp"
#include "collisions/enumeration.hpp"
#include "formats/wechsler.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/synthesis.hpp"
#include "search/gliders.hpp"
#include "search/research_tables.hpp"

namespace hashlife::test {
namespace {

std::vector<std::int64_t> numbers_in(std::string_view text) {
  std::vector<std::int64_t> numbers;
  for (const std::string_view word : words(text, ",")) numbers.push_back(std::stoll(std::string(word)));
  return numbers;
}

Cells constellation(std::string_view apgcode) {
  return apgcode == "0" ? Cells() : points_of(wechsler_cells(apgcode.substr(apgcode.find('_') + 1)));
}

// A line is input;output;phase;NE;SE;SW;NW;transform.
TEST_CASE("synthesis: the steps of ceebo/glider_synth pass, and fail with a glider moved" *
          needs_collection("syntheses.txt")) {
  constexpr std::array<std::array<int, 2>, 4> kWays{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
  const Universe universe;
  std::ifstream lines(collection("syntheses.txt"));
  int steps = 0;
  int still_valid = 0;
  for (std::string line; std::getline(lines, line); ++steps) {
    CAPTURE(line);
    const std::vector<std::string_view> fields = split(line, ';');
    Gliders gliders;
    for (std::size_t way = 0; way < kWays.size(); ++way) {
      const std::vector<std::int64_t> pairs = numbers_in(fields[3 + way]);
      for (std::size_t i = 0; i < pairs.size(); i += 2)
        gliders.push_back({kWays[way][0], kWays[way][1], pairs[i], 0, pairs[i + 1]});
    }
    const Pattern input = universe.from_cells(constellation(fields[0]));
    const Pattern output = universe.from_cells(constellation(fields[1]));
    const SynthesisCheck check = check_synthesis(input | pattern_of(universe, gliders), output);
    CHECK(check.fault == "");
    CHECK(check.gliders == gliders.size());
    CHECK(check.target == input);
    ++gliders[steps % gliders.size()].x;
    const Pattern spoilt = input | pattern_of(universe, gliders);
    if (!check_synthesis(spoilt, output).fault.empty()) continue;
    // A glider that only tidies up may work from the next lane too.
    ++still_valid;
    CHECK((find_move(spoilt.advance(4000), output, UpTo::kSymmetry) ||
           find_move(spoilt.advance(4001), output, UpTo::kSymmetry)));
  }
  CHECK(steps == 404);
  MESSAGE(still_valid, " steps still work with a glider moved");
}

TEST_CASE("collide: how much of 2718281828's list of three gliders is covered" *
          needs_collection("three-gliders.txt.gz")) {
  const auto digest = [](const Spots& cells) { return flight_key(gliders_in(cells)); };
  collisions::SmallWorld bench(Universe({.threads = 1}), Rule());
  const collisions::Enumeration all({.gliders = 3}, bench);
  std::set<std::uint64_t> ours;
  const auto add = [&](const Spots& cells) { REQUIRE(ours.insert(digest(cells)).second); };
  for (std::uint64_t unit = 0; unit < all.units(); ++unit) all.visit(unit, bench, add);
  std::set<std::uint64_t> theirs;
  std::size_t lines = 0;
  std::size_t covered = 0;
  const ItemSource list = stream_items(collection("three-gliders.txt.gz"));
  for (std::optional<BatchItem> item = list(); item; item = list(), ++lines) {
    const std::uint64_t key = digest(collisions::cells_of_rle(item->text));
    theirs.insert(key);
    covered += ours.contains(key) ? 1 : 0;
  }
  const auto shared = std::ranges::count_if(theirs, [&](std::uint64_t key) { return ours.contains(key); });
  MESSAGE(ours.size(), " collisions cover ", covered, " of ", lines, " lines, and ", shared, " of their ",
          theirs.size(), " distinct collisions");
  CHECK(ours.size() == 621'398);
  CHECK(lines - covered == 2200);
}

}  // namespace
}  // namespace hashlife::test
