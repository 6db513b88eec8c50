#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>

#include "support/support.hpp"

namespace hashlife::test {
namespace {

// For a rule that strobes and for Larger than Life bgolly writes only RLE, with no position.
void check_against_golly(const Pattern& start, const std::string& file, int generations) {
  const Pattern ours = start.advance(generations);
  const bool is_adrift = start.rule().strobes() || start.rule().family() == Rule::Family::kLargerThanLife;
  const Pattern theirs = golly_result(start, file, ours.generation());
  CHECK(ours.rule().name() == theirs.rule().name());
  CHECK(find_move(ours, theirs, is_adrift ? UpTo::kShift : UpTo::kNothing));
}

TEST_CASE("bgolly reads what we write, we read what it writes, and the cells agree in every rule and grid" *
          needs_golly()) {
  Random random(11);
  const Universe universe;
  const Scratch folder;
  for (int round = 0; round < 150; ++round) {
    const Rule rule = Rule::parse(random_rule(random, round % 5 == 0) +
                                  (round % 2 == 0 ? "" : ":" + random_grid(random, 30)));
    const Pattern start = universe.from_cells(soup(random, rule.grid().area({-33, 7, 25, 14})), rule)
                              .with_generation(round)
                              .with_comments({"#N Soup", "Random cells"});
    // From Macrocell, even its own, bgolly 3.3 runs an anisotropic MAP rule differently than from RLE.
    const bool as_rle = round % 3 == 0 || rule.strobes() || rule.name().starts_with("MAP");
    const std::string file = folder / (as_rle ? "soup.rle" : "soup.mc.gz");
    start.save(file);
    CAPTURE(rule.name());
    check_against_golly(start, file, pick(random, 1, 60));
  }
}

TEST_CASE("bgolly runs our Macrocell in rules that it cannot spell" * needs_golly()) {
  Random random(12);
  const Universe universe;
  const Scratch folder;
  for (const auto& [name, family] :
       std::vector<std::pair<std::string, std::string>>{{"B2o/S2m34H", "B3/S23"},
                                                        {"B2o3m56/S2-p4oH:T20,30", "B3/S23"},
                                                        {"2m34/2o/4H", "/2/4"},
                                                        {"R1,C2,S1-2,B2,NX", "B3/S23"}}) {
    const Pattern start = universe.from_cells(soup(random, {-9, -7, 16, 14}), Rule::parse(name));
    start.save(folder / "soup.mc");
    CAPTURE(name);
    CHECK(golly_result(start.with_rule(Rule::parse(family)), folder / "soup.mc", 9) == start.advance(9));
  }
}

TEST_CASE("published populations of Golly's patterns" * needs_golly()) {
  const Universe universe;
  for (const auto& [file, at_million, at_trillion] : std::vector<std::array<std::string, 3>>{
           {"Life/Breeders/breeder.lif", "1302934279", "1302083334180208337404"},
           {"Life/Breeders/spacefiller.rle", "250008500200", "250000000008500000000200"}}) {
    const Pattern start = universe.load(golly_patterns() / file);
    CHECK(start.advance(1000000).population().to_string() == at_million);
    CHECK(start.advance(parse_count("1e12")).population().to_string() == at_trillion);
  }
}

// Every eighth small file; with HASHLIFE_SWEEP set, all of them.
TEST_CASE("Golly's collection" * needs_golly()) {
  const bool sweep = std::getenv("HASHLIFE_SWEEP") != nullptr;
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(golly_patterns())) {
    if (entry.is_regular_file() && has(".rle .mc .mcl .lif .gz", entry.path().extension().string()))
      files.push_back(entry);
  }
  std::ranges::sort(files);
  const std::vector<std::string> families{"two states", "Generations",      "History",
                                          "rule files", "Larger than Life", "JvN"};
  std::map<std::string, int> tally;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!sweep && (i % 8 != 0 || file_size(files[i]) > 30000)) continue;
    CAPTURE(files[i].string());
    const Universe universe;
    const std::string cause = refusal([&] {
      const Loaded loaded = universe.read_file(files[i]);
      check_against_golly(loaded.pattern, files[i].string(), 37);
      ++tally["match bgolly: " + families.at(static_cast<std::size_t>(loaded.pattern.rule().family()))];
    });
    CHECK_MESSAGE(cause.empty(), cause);
  }
  CHECK(tally["match bgolly: two states"] >= 10);
  CHECK(tally["match bgolly: rule files"] >= 5);
  for (const auto& [outcome, count] : tally) std::cout << count << " files " << outcome << '\n';
}

}  // namespace
}  // namespace hashlife::test
