// How far each square of one leap advances. A square of level L can advance by up to 2^(L-2) generations, its
// full step. To leap N generations it advances by the rest, N mod 2^(L-2). The nine squares within it then
// take a full step if the top bit of that rest is set, and none if it is clear, and the four squares take
// what remains.
//
// Steps that are powers of two see a machine of period 30 in 15 different phases, and each is computed. On a
// beat of 15, the full step of a 64x64 square is 15 generations, that of the next level 30, and so on up, so
// all large squares are seen in one phase. The lowest level on the beat takes its 15 as it would a rest,
// through the levels below.
#pragma once

#include <algorithm>
#include <bit>

#include "hashlife/big_int.hpp"

namespace hashlife {

/// How far a square is stepped: by a full step; by the remainder of the leap's length after full steps; not
/// at all; or by the remainder that makes up the full step of the beat's lowest level.
enum class Pace : std::uint8_t { kFull, kRemainder, kNone, kBeat };
constexpr std::size_t kPaces = 4;

/// Squares are measured in bits, so time is counted in ticks, in each of which a signal moves by at most a
/// bit.
struct Beat {
  /// The full step of every level from `level` up is a multiple of `least_ticks`.
  static Beat of(std::uint64_t least_ticks) {
    if (std::has_single_bit(least_ticks)) return {};
    while (least_ticks <= 4) least_ticks *= 2;
    return {least_ticks, static_cast<unsigned>(std::bit_width(least_ticks)) + 2};
  }

  bool is_plain() const { return ticks == 8; }
  friend bool operator==(const Beat&, const Beat&) = default;

  std::uint64_t ticks = 8;  ///< the full step of `level`
  unsigned level = 5;
};

class StepPlan {
 public:
  StepPlan(const BigInt& ticks, Beat beat)
      : beat_(beat),
        digits_((ticks / beat.ticks << (beat.level - 2)) + ticks % beat.ticks),
        idle_bits_(digits_.trailing_zeros()),
        split_level_(beat.is_plain() ? 0 : beat.level) {}

  /// The least level whose squares can take the whole leap, even if the pattern grows at the speed of light.
  /// The result is the middle half of a square; the pattern starts in the middle quarter and grows by an
  /// eighth.
  std::size_t top_level(unsigned root_level) const {
    return std::max<std::size_t>(root_level + 2, (digits_ - 1).bit_length() + 3);
  }

  /// The paces of the nine and of the four.
  std::pair<Pace, Pace> halves(unsigned level, Pace pace) const {
    if (pace == Pace::kFull && level != split_level_) return {pace, pace};
    if (pace == Pace::kRemainder)
      return {digits_.bit(level - 3) ? Pace::kFull : Pace::kNone,
              level - 3 <= idle_bits_ ? Pace::kNone : pace};
    // What is left is the beat's remainder, and the full step of its lowest level.
    const std::uint64_t half = std::uint64_t{1} << (level - 3);
    return {(beat_.ticks & half) != 0 ? Pace::kFull : Pace::kNone,
            beat_.ticks % half == 0 ? Pace::kNone : Pace::kBeat};
  }

  BigInt ticks(unsigned level, Pace pace) const {
    const unsigned bits = level - 2;
    if (pace == Pace::kNone) return 0;
    if (pace == Pace::kBeat) return beat_.ticks % (std::uint64_t{1} << bits);
    const BigInt digits =
        pace == Pace::kFull ? BigInt::power_of_two(bits) : digits_ - ((digits_ >> bits) << bits);
    const BigInt beats = digits >> (beat_.level - 2);
    return digits - (beats << (beat_.level - 2)) + beats * beat_.ticks;
  }

 private:
  Beat beat_;
  BigInt digits_;  // the count of whole beats, and in the lowest bits the ticks that are left over
  std::size_t idle_bits_;
  unsigned split_level_;
};

}  // namespace hashlife
