#pragma once

// What a square of cells looks like as one pixel, and the byte that stands for that in a picture.

#include <cmath>
#include <tuple>

#include "hashlife/rule.hpp"

namespace hashlife {

/// 1 + log2 of the cells in a square, or 0 if it has none. Logarithms do not overflow at any zoom.
using Weight = float;

inline Weight weight_of(unsigned cells) { return cells == 0 ? 0 : 1 + std::log2(static_cast<float>(cells)); }

struct Ink {
  Weight weight = 0;
  unsigned state = 0;  ///< the one that gives the square its colour
};

/// A square's ink from those of its quadrants. Each votes for its state by its weight, and live states come
/// first, so that the trails of a History rule never hide what is moving.
inline Ink blended(const std::array<Ink, 4>& parts, const Rule& rule) {
  const Weight most = std::ranges::max(parts, {}, &Ink::weight).weight;
  if (most == 0) return {};
  std::array<float, 4> shares{};
  for (std::size_t q = 0; q < 4; ++q) shares[q] = parts[q].weight > 0 ? std::exp2(parts[q].weight - most) : 0;
  Ink ink{most + std::log2(shares[0] + shares[1] + shares[2] + shares[3]), 1};
  if (!rule.many_states()) return ink;
  float best = 0;
  for (const Ink& candidate : parts) {
    float votes = rule.is_alive(candidate.state) ? 4 : 0;
    for (std::size_t q = 0; q < 4; ++q) votes += parts[q].state == candidate.state ? shares[q] : 0;
    if (votes > best) std::tie(best, ink.state) = std::pair(votes, candidate.state);
  }
  return ink;
}

/// The bytes from 1 up are shared equally among a rule's states, each state's from faint to full.
constexpr unsigned shades_of_each_state(unsigned states) { return 255 / (states - 1); }

/// The weights that occur among the squares of one level.
struct WeightRange {
  Weight least = INFINITY;
  Weight most = 0;

  void add(Weight weight) { *this = {std::min(least, weight), std::max(most, weight)}; }

  std::uint8_t byte_for(Ink ink, unsigned states) const {
    constexpr float kMostDimming = 185.0F / 255;  // a lone cell stays clearly visible
    if (ink.weight == 0) return 0;
    // A narrow range of densities is not stretched into a false contrast.
    const float dimming = std::max(most - ink.weight, 0.0F) / std::max(most - least, 3.0F) * kMostDimming;
    const unsigned shades = shades_of_each_state(states);
    return static_cast<std::uint8_t>(ink.state * shades - static_cast<unsigned>(dimming * shades));
  }
};

}  // namespace hashlife
