#pragma once

#include "hashlife/big_int.hpp"

namespace hashlife {

/// Brent's method: compares each state with one that is saved, and saves anew after twice as many steps.
template <class State>
class CycleFinder {
 public:
  /// `like` only gives the saved state its storage; the first state to be compared with is the first noted.
  explicit CycleFinder(State like) : saved_(std::move(like)) {}

  /// Notes the next state. If it is a repeat, moves `generation` as near to `end` as whole cycles take it.
  template <class Like>
  void skip_cycles(const Like& state, BigInt& generation, const BigInt& end) {
    if (saved_generation_ && saved_ == state) {
      generation = end - (end - generation) % (generation - *saved_generation_);
    } else if (++steps_ < patience_) {
      return;
    }
    saved_ = state;
    saved_generation_ = generation;
    patience_ *= steps_ == patience_ ? 2 : 1;
    steps_ = 0;
  }

 private:
  State saved_;
  std::optional<BigInt> saved_generation_;
  std::uint64_t steps_ = 0;
  std::uint64_t patience_ = 1;
};

}  // namespace hashlife
