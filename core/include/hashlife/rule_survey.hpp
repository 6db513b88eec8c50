// A first look at a rule: what becomes of a few random soups.
#pragma once

#include "hashlife/universe.hpp"

namespace hashlife {

struct SurveyOptions {
  static constexpr std::uint64_t kUsualSoups = 1000;
  static constexpr double kUsualSeconds = 3;

  /// Without it, `kUsualSoups` or as many as start within `kUsualSeconds`.
  std::optional<std::uint64_t> soups;
  std::string seed = "survey";
};

struct CommonObject {
  std::string apgcode;
  std::string name;  ///< if it behaves as in Life
  std::uint64_t period = 0;
  std::string speed;
  std::uint64_t count = 0;
  std::string soup;  ///< the id of the first that gave it, for `make_soup`

  static const Fields<CommonObject>& fields();
};

struct RuleSurvey {
  static constexpr std::uint64_t kMostLifespan = 20'000;
  static constexpr std::uint64_t kMostPopulation = 10'000;
  static constexpr std::size_t kMostListed = 10;

  Rule rule;
  std::uint64_t died = 0;
  std::uint64_t settled = 0;    ///< into one object or more
  std::uint64_t exploded = 0;   ///< they passed `kMostPopulation`
  std::uint64_t undecided = 0;  ///< they did none of those in `kMostLifespan` generations
  /// The commonest first. They are also sought round the first soups that do not settle.
  std::vector<CommonObject> ships;
  std::vector<CommonObject> oscillators;
  std::vector<CommonObject> still_lifes;

  std::uint64_t soups() const { return died + settled + exploded + undecided; }
  /// What more than half of the soups do: `die`, `settle` or `explode`; otherwise `unclear`. To die is also
  /// to settle.
  std::string verdict() const;
  /// The verdict, and what it rests on.
  std::string sentence() const;

  static const Fields<RuleSurvey>& fields();
};

/// Throws `InputError` for a rule that `settle` does not take.
RuleSurvey survey_rule(const Universe& universe, const Rule& rule, const SurveyOptions& options = {},
                       const Control& control = {});

}  // namespace hashlife
