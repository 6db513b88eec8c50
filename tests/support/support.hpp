#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <functional>
#include <ostream>
#include <random>
#include <string>
#include <vector>

#include "base/spot.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/error.hpp"
#include "hashlife/universe.hpp"

namespace hashlife::test {

/// The value, without which the test fails.
template <class Value>
Value present(const std::optional<Value>& value) {
  if (!value) throw std::logic_error("a value is missing");
  return *value;
}

using Cells = std::vector<Point>;
using Random = std::mt19937_64;

constexpr const char* kGlider = "bo$2bo$3o!";
constexpr const char* kRPentomino = "b2o$2o$bo!";

/// From `low` to `high`, both included.
int pick(Random& random, int low, int high);
/// Random cells of `area`, in reading order.
Cells soup(Random& random, const Rect& area, int percent = 40);
/// A rule of any family, as text; with `b0`, one that fills empty space.
std::string random_rule(Random& random, bool b0 = false);
/// A bounded grid of any shape, as text, with sides up to `most`.
std::string random_grid(Random& random, int most);

/// Two long streams of gliders, unevenly spaced, that pass each other and then run into some debris.
/// Each is so far `aside` from the diagonal.
Pattern passing_streams(const Universe& universe, int gliders_each, int aside = 9);

/// A machine with tiles of 32 cells and a period of 128. Each tile may hold a glider that goes south-east,
/// and one that goes north-west on another lane.
Pattern glider_lattice(const Universe& universe, int tiles_across);

std::uint64_t squares_computed(const Universe& universe);
Spots spots_of(const Pattern& pattern);

/// The plain stepper's answer for `pattern.advance(generations)`.
Cells plainly(const Pattern& pattern, int generations);

/// The message of the `InputError` that `action` throws; empty if it throws none.
std::string refusal(const std::function<void()>& action);
bool has(std::string_view text, std::string_view part);

std::string source_path(const std::string& relative);
Pattern classic(const Universe& universe, const std::string& name);
std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view text);
/// The rows of a tab-separated file, after its header.
std::vector<std::vector<std::string>> read_table(const std::filesystem::path& path);

/// A folder that lasts as long as this object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return (path_ / name).generic_string(); }

 private:
  std::filesystem::path path_;
};

struct Ran {
  int status;
  std::string out;
  std::string err;
};

/// Runs a line of `sh` in `folder`.
Ran shell(const Scratch& folder, const std::string& line);

/// Golly's collection: `HASHLIFE_GOLLY_PATTERNS`, or where the golly package puts it.
std::filesystem::path golly_patterns();
/// Each has a test counted as skipped, and says so, if this machine lacks what it needs. Under CI a test that
/// needs bgolly is never skipped, and so fails without it.
doctest::skip needs_golly();
doctest::skip needs_two_cores();
/// What bgolly makes of `file`, which holds `start`, at generation `to`. It is read from Macrocell, which
/// keeps the position, unless the rule strobes: only QuickLife runs those.
Pattern golly_result(const Pattern& start, const std::string& file, const BigInt& to);

}  // namespace hashlife::test

namespace hashlife {

inline std::ostream& operator<<(std::ostream& out, const Point& point) {
  return out << '(' << point.x << ',' << point.y << ')';
}

}  // namespace hashlife
