#include <algorithm>
#include <array>
#include <random>
#include <span>

#include "cli/race.hpp"

namespace hashlife::cli {
namespace {

struct SuiteEntry {
  const char* file;
  const char* jump;
  const char* population;  // as bgolly, lifelib and gol_engines give it
};

constexpr std::array<SuiteEntry, 10> kSuite{{
    {"metapixel-p216-gun.mc.gz", "2^24", "121434875"},
    {"demonoid-c512-hashlife-friendly.mc.gz", "2^24", "106639"},
    {"unlimited-novelty.mc", "2^19", "2130658"},
    {"metacatacryst.mc", "2^32", "96610819553"},
    {"gotts-dots.mc", "2^56", "121171314114334575"},
    {"caterpillar.mc.gz", "2^8", "11976812"},
    {"gemini.mc.gz", "2^16", "847373"},
    {"pi.mc.gz", "2^30", "1189483"},
    {"QGC1.mc.gz", "2^13", "64723"},
    {"soup1024.mc.gz", "2^13", "34977"},
}};

// Each takes bgolly five seconds or more. The populations are bgolly's.
constexpr std::array<SuiteEntry, 4> kManyStateSuite{{
    {"WireWorld/primes.mc", "2^24", "62037"},
    {"Loops/Evoloop.rle", "2^14", "285820"},
    {"Turmites/ComputerArt.rle", "2^22", "9693"},
    {"Generations/Delta.rle", "5120", "65951"},
}};

std::string random_soup(unsigned side) {
  std::mt19937 random(side);
  std::string rle;
  for (unsigned y = 0; y < side; ++y) {
    for (unsigned x = 0; x < side; ++x) rle += random() % 2 == 0 ? 'b' : 'o';
    rle += '$';
  }
  return rle + "!";
}

}  // namespace

std::vector<Course> built_in_courses() {
  return {
      {"acorn", "bo$3bo$2o2b3o!", 5206, "633"},
      {"lidka", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, "1625"},
      {"gosper-gun",
       "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
       30'000'000'000'000, "5000000000036"},
      {"soup256", random_soup(256), 8192, ""}};
}

std::vector<Course> suite_courses(Suite suite, const std::vector<std::filesystem::path>& folders,
                                  std::vector<std::string>& missing) {
  std::vector<Course> courses;
  using Entries = std::span<const SuiteEntry>;
  for (const SuiteEntry& entry : suite == Suite::kTwoState ? Entries(kSuite) : Entries(kManyStateSuite)) {
    const std::string file = entry.file;
    const std::string name = file.substr(file.rfind('/') + 1);
    const auto folder =
        std::ranges::find_if(folders, [&](const auto& path) { return std::filesystem::exists(path / file); });
    if (folder == folders.end()) {
      missing.push_back(file);
    } else {
      courses.push_back(
          {name.substr(0, name.find('.')), *folder / file, parse_count(entry.jump), entry.population});
    }
  }
  return courses;
}

}  // namespace hashlife::cli
