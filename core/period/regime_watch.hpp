#pragma once

// One search tells whether a pattern comes to repeat or comes to spread in a regime (see regime.hpp). Both
// are found by the steps of period.cpp, which shows each pattern that it sees to a `RegimeWatch`.

#include "hashlife/period.hpp"
#include "period/regime.hpp"

namespace hashlife {

class RegimeWatch {
 public:
  /// No proof goes past the generation `horizon`.
  RegimeWatch(const Pattern& start, std::optional<BigInt> horizon);

  /// Looking costs more than stepping, so a round is watched only if the pattern has been spreading.
  void begin_round(const Pattern& now);
  /// True once a regime is proved, or `is_answered` says so.
  bool sees_regime(const Pattern& now);

  /// Another proof that the pattern never repeats. It is asked once in a round, while the pattern spreads.
  std::function<bool(const Pattern&)> is_answered;

  const std::optional<Regime>& regime() const { return regime_; }
  const Pattern& latest() const { return latest_; }
  /// Generations from the start, and the population then, of each pattern that it has seen.
  const std::vector<std::pair<double, double>>& populations() const { return populations_; }
  bool is_proving() const { return is_proving_; }
  /// The cost of looking, in squares computed or their like.
  std::uint64_t work() const { return work_; }

 private:
  // The latest generation with each fingerprint.
  struct Sightings {
    std::map<std::uint64_t, BigInt> latest;
    unsigned tries = 0;
  };

  bool tries(Sightings& sightings, std::uint64_t fingerprint);
  int laps_to_repeat(const BigInt& period);

  Pattern start_;
  Pattern latest_;
  std::optional<BigInt> horizon_;
  std::vector<BigInt> spans_;  // at the start of each round
  bool is_looking_ = false;
  bool is_proving_ = false;
  bool is_new_round_ = false;
  Sightings by_patches_;
  Sightings by_home_;
  std::vector<std::pair<double, double>> populations_;
  std::uint64_t work_ = 0;
  std::optional<Regime> regime_;
};

/// As `find_period`, for a pattern without marks. It ends early if `watch` proves a regime.
std::optional<Period> follow_course(const Pattern& start, const BigInt& most, RegimeWatch& watch,
                                    const Control& control = {});

/// True if its population is proved to grow without end, by a search up to `most` and no jump past `horizon`
/// generations.
bool grows_for_ever(const Pattern& start, const BigInt& most, const BigInt& horizon);

}  // namespace hashlife
