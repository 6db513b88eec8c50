#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace hashlife {

/// The last stage of SplitMix64. Saved searches depend on it, so it may never change.
constexpr std::uint64_t scrambled(std::uint64_t word) {
  word += 0x9e3779b97f4a7c15;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

/// One path down the tree. Each fork has a favourite side, by a hash of the path so far. The bits of
/// `number`, the lowest first, say where to take the other. So of all the numbers that lead to a point, just
/// one has no bits left there, and only that one reports what is found.
///
/// Below the reach of any number's bits a path is alone, and may go back to a fork for its other side.
/// Solutions lie close together, so each that it finds allows it many more such detours.
struct RandomPath {
  static constexpr unsigned kDetoursForSolution = 1000;
  static constexpr unsigned kMostDetours = 50'000;

  std::uint64_t number;
  std::uint64_t hash;
  unsigned eighths_on;  // how often the favourite is on
  unsigned most_detours = 0;
  unsigned detours = 0;
  unsigned forks = 0;
  double weight = 1;  // how many paths it stands for
  std::optional<std::size_t> first_fork;

  bool turns_on(std::size_t choice) {
    if (!first_fork) first_fork = choice;
    const bool is_on = (hash % 8 < eighths_on) != (number % 2 == 1);
    number /= 2;
    hash = scrambled(hash + (is_on ? 1 : 0));
    weight *= 2;
    ++forks;
    return is_on;
  }

  bool takes_detour() { return detours++ < most_detours; }
  void reward() { most_detours = std::min(detours + kDetoursForSolution, kMostDetours); }
};

}  // namespace hashlife
