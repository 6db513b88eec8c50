#pragma once

#include "kernel/kernel.hpp"
#include "stream/motion.hpp"

namespace hashlife {

/// The first generations of a few 32x32 squares, from which their ships are told.
class FirstSteps {
 public:
  static constexpr std::size_t kMostSquares = 8;
  /// For each way along each axis, as bit 2 * axis + way: whether the centre has a ship that goes so. The
  /// next bit is set if it has anything else.
  using Traffic = unsigned;
  static constexpr Traffic kDebris = 1U << 8;

  /// Of up to 8 generations.
  FirstSteps(const Program& program, const Leaf* leaves, const Quad* squares, std::size_t count,
             unsigned generations);

  /// These two need four generations.
  Motion motion(std::size_t square) const;
  Traffic traffic(std::size_t square) const;
  /// The centre after eight generations, as a leaf for each layer. Which cell goes where affects only speed.
  std::array<Leaf, 2> layers(std::size_t square) const;

 private:
  static constexpr int kSide = 32;
  using Rows = std::array<std::uint32_t, kSide>;

  Rows frame(std::size_t square, int generation) const;
  Rows defects(std::size_t square, int dx, int dy) const;
  Rows travellers(std::size_t square, int generation, int dx, int dy) const;
  Lanes lanes(std::size_t square, const Axis& axis) const;

  std::uint32_t row(std::size_t square, int generation, int y) const {
    return frames_[generation][square][y - generation];
  }

  // Each generation starts a row further down. The spare square takes the kernel's reads beyond the end.
  alignas(Columns::kWidestVector) std::array<std::array<Rows, kMostSquares + 1>, 9> frames_;
};

}  // namespace hashlife
