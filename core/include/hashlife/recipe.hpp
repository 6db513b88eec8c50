#pragma once

// Ships that all go one way, as text. A slow salvo lists their lanes, each with the parity of its timing:
// `E5 O-7`. A single-channel recipe keeps to one lane, and lists the generations between them: `109,91,(90)`.

#include "hashlife/course.hpp"

namespace hashlife {

/// One ship of a slow salvo. Lane n is the glider `3o$o$bo!` with its corner at (k, k + n), so it is the lane
/// NW-n of a `Course`. A salvo that goes another way is seen flipped, about (0,0).
struct Shot {
  std::int64_t lane = 0;
  bool is_odd = false;

  /// `O-3`, or `-3` for an even one. Throws `InputError`.
  static Shot parse(std::string_view text);
  friend auto operator<=>(const Shot&, const Shot&) = default;
};

struct ShipRecipe {
  static constexpr std::size_t kMostShips = 10'000'000;

  std::vector<Shot> shots;     ///< of a slow salvo; none in a single channel
  std::vector<BigInt> gaps;    ///< of a single channel, which has one ship more
  std::optional<BigInt> wait;  ///< before a recipe that follows it

  /// Words that start with E or O are lanes, and bare numbers are gaps. Throws `InputError`.
  static ShipRecipe parse(std::string_view text);
  std::string text() const;
  bool is_slow() const { return !shots.empty(); }
  std::size_t ships() const { return is_slow() ? shots.size() : gaps.size() + 1; }
};

/// The ships that share a direction and a lane.
struct Lane {
  Course first;  ///< of the one in front
  std::size_t ships = 0;

  static const Fields<Lane>& fields();
};

struct LaneReading {
  std::vector<Lane> lanes;           ///< the fullest first
  std::optional<ShipRecipe> recipe;  ///< none if there are no ships, or several lanes to choose from
  std::optional<Course> first;       ///< of its first ship
  Pattern cells;                     ///< its ships, where they are

  static const Fields<LaneReading>& fields();
};

struct RecipeOptions {
  /// `NW31` is one lane, and `NW` a slow salvo. In building, `NW31T120` also times the first ship, and the
  /// default is `NW0T0`. In reading, the default is the one lane that there is.
  std::string lane;
  std::optional<Pattern> ship;  ///< instead of the glider
  Control control;
};

/// Reads the ships that touch nothing else, in the order in which they would arrive. Throws `InputError`
/// beyond `ShipRecipe::kMostShips`.
LaneReading read_recipe(const Pattern& pattern, const RecipeOptions& options = {});

constexpr int kDefaultSlowSpacing = 512;

/// The ships alone, at generation 0 and in the rule of `like`. Those of a slow salvo come `spacing`
/// generations apart, or one more. Throws `InputError` if any would disturb each other.
Pattern build_recipe(const Pattern& like, const ShipRecipe& recipe, const RecipeOptions& options = {},
                     const BigInt& spacing = kDefaultSlowSpacing);

}  // namespace hashlife
