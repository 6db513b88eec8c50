#include "support/support.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

#if defined(_WIN32)
#include <process.h>
#endif

#include "base/text.hpp"
#include "hashlife/machine.hpp"
#include "hashlife/metafy.hpp"
#include "plain/plain.hpp"

namespace hashlife::test {
namespace {

std::string random_counts(Random& random, int least, int most, bool letters) {
  const std::array<std::string, 5> by_count{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
  std::string text;
  for (int count = least; count <= most; ++count) {
    if (pick(random, 0, 2) != 0) continue;
    text += std::to_string(count);
    for (const char letter : letters ? by_count[std::min(count, 8 - count)] : "") {
      if (pick(random, 0, 1) == 0) text += letter;
    }
  }
  return text;
}

std::string random_map(Random& random, bool b0) {
  const std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text = "MAP";
  text += digits[pick(random, 0, 31) + (b0 ? 32 : 0)];
  for (int left = std::array{86, 86, 22, 6}[pick(random, 0, 3)] - 2; left > 0; --left) {
    const auto mask = random() & 63;
    text += digits[random() & mask];
  }
  return text + digits[std::size_t{16} * pick(random, 0, 3)];
}

// The tests of the Windows build run under Wine, which sees Linux's files, and can start its programs but not
// wait for them.
#if defined(_WIN32)
std::filesystem::path temporary_folder() { return "/tmp"; }

// Windows cannot name every file that Linux can.
void remove_folder(const std::filesystem::path& folder) {
  _spawnl(_P_NOWAIT, "/bin/rm", "rm", "-rf", folder.string().c_str(), nullptr);
}

void run_script(const std::string& script, const std::string& last_written) {
  _spawnl(_P_NOWAIT, "/bin/sh", "sh", script.c_str(), nullptr);
  while (read_file(last_written).empty()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
}
#else
std::filesystem::path temporary_folder() { return std::filesystem::temp_directory_path(); }

void remove_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

void run_script(const std::string& script, const std::string& /*last_written*/) {
  REQUIRE(std::system(("sh '" + script + "'").c_str()) == 0);
}
#endif

}  // namespace

int pick(Random& random, int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); }

Cells soup(Random& random, const Rect& area, int percent) {
  Cells cells;
  for (BigInt y = area.y; y < area.bottom(); y += 1) {
    for (BigInt x = area.x; x < area.right(); x += 1) {
      if (pick(random, 0, 99) < percent) cells.push_back({x, y});
    }
  }
  return cells;
}

std::string random_rule(Random& random, bool b0) {
  const int family = pick(random, 0, 7);
  if (family == 0 && !b0) return "B3/S23";
  if (family == 1 && !b0) return "W" + std::to_string(2 * pick(random, 0, 127));
  if (family == 2) return random_map(random, b0);
  const int most = family == 3 ? 6 : family == 4 ? 4 : 8;
  const std::string birth = random_counts(random, pick(random, 1, 2), most, family == 5 || family == 6);
  return (b0 ? "B0" : "B") + birth + "/S" + random_counts(random, 0, most, family == 5) +
         (most == 6   ? "H"
          : most == 4 ? "V"
                      : "");
}

std::string random_grid(Random& random, int most) {
  const std::string w = std::to_string(pick(random, 3, most));
  const std::string h = std::to_string(pick(random, 3, most));
  const std::string shift = (pick(random, 0, 1) == 0 ? "+" : "-") + std::to_string(pick(random, 1, 40));
  const std::vector<std::string> grids{"P" + w + "," + h,
                                       "T" + w + "," + h,
                                       "T" + w + shift + "," + h,
                                       "T" + w + "," + h + shift,
                                       "K" + w + "*," + h,
                                       "K" + w + "," + h + "*",
                                       "K" + w + "*+1," + h,
                                       "K" + w + "," + h + "*+1",
                                       "C" + w + "," + h,
                                       "S" + w,
                                       "T0," + h,
                                       "T" + w + ",0",
                                       "P0," + h,
                                       "P" + w + ",0"};
  return grids[random() % grids.size()];
}

Pattern passing_streams(const Universe& universe, int gliders_each, int aside) {
  Random random(7);
  const Pattern glider = universe.parse(kGlider);
  Cells cells;
  for (const int sign : {1, -1}) {
    for (int i = 0, along = -12 * gliders_each; i < gliders_each; ++i) {
      along += pick(random, 9, 40);
      for (const Point& cell : glider.advance(pick(random, 0, 3)).cells())
        cells.push_back({(cell.x + along + aside) * sign, (cell.y + along) * sign});
    }
  }
  return universe.from_cells(cells) |
         universe.parse("2o$2o!").shifted({16 * gliders_each + aside, 16 * gliders_each});
}

Cells plainly(const Pattern& pattern, int generations) {
  Cells cells = pattern.cells();
  for (int i = 0; i < generations; ++i) cells = plain_step(cells, pattern.rule(), pattern.generation() + i);
  return cells;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string source_path(const std::string& relative) { return HASHLIFE_SOURCE_DIR "/" + relative; }

Pattern classic(const Universe& universe, const std::string& name) {
  return universe.load(source_path("patterns/" + name + ".rle"));
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  std::ofstream(path, std::ios::binary) << text;
}

std::vector<std::vector<std::string>> read_table(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line : words(text, "\n")) {
    const auto fields = split(line, '\t');
    rows.emplace_back(fields.begin(), fields.end());
  }
  REQUIRE(rows.size() > 1);
  rows.erase(rows.begin());
  return rows;
}

Scratch::Scratch() {
  static std::random_device entropy;
  do {
    path_ = (temporary_folder() / ("hashlife-test-" + std::to_string(entropy()))).generic_string();
  } while (!std::filesystem::create_directory(path_));
}

Scratch::~Scratch() { remove_folder(path_); }

Ran shell(const Scratch& folder, const std::string& line) {
  const Scratch logs;
  write_file(logs / "script", "(cd '" + folder.path().string() + "' && { " + line + "\n}) </dev/null >'" +
                                  logs / "out" + "' 2>'" + logs / "err" + "'\necho $? >'" + logs / "status" +
                                  "'\n");
  run_script(logs / "script", logs / "status");
  return {std::stoi(read_file(logs / "status")), read_file(logs / "out"), read_file(logs / "err")};
}

std::filesystem::path golly_patterns() {
  const char* const named = std::getenv("HASHLIFE_GOLLY_PATTERNS");
  return named != nullptr ? named : "/usr/share/golly/Patterns";
}

doctest::skip needs_golly() {
  static const bool runs =
      std::getenv("CI") != nullptr ||
      (std::system("command -v bgolly >/dev/null") == 0 && std::filesystem::exists(golly_patterns()));
  if (!runs)
    std::fputs("*** SKIPPED: a test needs bgolly and its patterns (the golly package) ***\n", stderr);
  return {!runs};
}

doctest::skip needs_two_cores() {
  const bool runs = usable_cores() > 1;
  if (!runs) std::fputs("*** SKIPPED: a test needs two cores ***\n", stderr);
  return {!runs};
}

Pattern golly_result(const Pattern& start, const std::string& file, const BigInt& to) {
  const Scratch folder;
  const Rule& rule = start.rule();
  const std::string output =
      rule.strobes() || rule.family() == Rule::Family::kLargerThanLife ? "out.rle" : "out.mc";
  // By family.
  const std::array<std::string, 6> algorithms{rule.strobes() ? "QuickLife" : "HashLife",
                                              "Generations",
                                              "RuleLoader -s /usr/share/golly/Rules/",
                                              "RuleLoader -s ./",
                                              "'Larger than Life'",
                                              "JvN"};
  const std::string& algorithm = algorithms.at(static_cast<std::size_t>(rule.family()));
  if (!rule.definition().empty()) write_file(folder / (rule.on({}).name() + ".rule"), rule.definition());
  write_file(folder / "in", read_file(file));
  const Ran ran = shell(
      folder, "bgolly -q -q -M 2000 -a " + algorithm + " -m " + to.to_string() + " -o " + output + " in");
  REQUIRE_MESSAGE(ran.status == 0, ran.out);
  return start.universe().read_file(folder / output, {.known_rules = {rule}}).pattern;
}

Spots spots_of(const Pattern& pattern) {
  Spots spots;
  for (const auto& [place, state] : pattern.state_cells())
    spots.push_back(spot_at(place.x.int64(), place.y.int64(), state));
  return spots;
}

Pattern glider_lattice(const Universe& universe, int tiles_across) {
  Random random(5);
  const Pattern glider = universe.parse(kGlider);
  const auto copies = [&](const Pattern& ship) {
    return metafy(universe.from_cells(soup(random, {0, 0, tiles_across, tiles_across}, 70)),
                  universe.from_cells({}), ship, {.side = 32});
  };
  return copies(glider).shifted({6, 14}) | copies(glider.oriented({false, true, true})).shifted({22, 14});
}

std::uint64_t squares_computed(const Universe& universe) {
  std::uint64_t computed = 0;
  for (const LevelStats& level : universe.stats().levels) computed += level.computed;
  return computed;
}

}  // namespace hashlife::test
