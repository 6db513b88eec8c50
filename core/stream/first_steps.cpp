#include "stream/first_steps.hpp"

#include "kernel/bit_square.hpp"

namespace hashlife {
namespace {

// The columns of a row that are at least `depth` from either end.
constexpr std::uint32_t columns_within(int depth) { return ~0U << 2 * depth >> depth; }

std::uint32_t moved_east(std::uint32_t row, int dx) { return dx >= 0 ? row << dx : row >> -dx; }

template <class Rows>
bool is_clear(const Rows& rows) {
  return rows == Rows{};
}

}  // namespace

FirstSteps::FirstSteps(const Program& program, const Leaf* leaves, const Quad* squares, std::size_t count,
                       unsigned generations) {
  for (std::size_t i = 0; i < count; ++i) read_square<kSide>(leaves, squares + i, frames_[0][i].data());
  for (std::size_t t = 1; t <= generations; ++t) {
    std::copy_n(frames_[t - 1].begin(), count, frames_[t].begin());
    program.kernel.step_columns(*program.steps[0], {reinterpret_cast<std::byte*>(&frames_[t]), count,
                                                    sizeof(Rows), 4 * (kSide - 2 * t), 4});
  }
}

// All that is known of a generation.
FirstSteps::Rows FirstSteps::frame(std::size_t square, int generation) const {
  Rows rows{};
  for (int y = generation; y < kSide - generation; ++y)
    rows[y] = row(square, generation, y) & columns_within(generation);
  return rows;
}

// Where generation 4 is not the start, shifted.
FirstSteps::Rows FirstSteps::defects(std::size_t square, int dx, int dy) const {
  Rows rows{};
  for (int y = 4; y < kSide - 4; ++y) {
    const auto start = row(square, 0, y - dy);
    rows[y] = (row(square, 4, y) ^ moved_east(start, dx)) & columns_within(4);
  }
  return rows;
}

// The cells of the centre, at generation 4 or 8, that had no defect within two cells of them at generation 4.
FirstSteps::Rows FirstSteps::travellers(std::size_t square, int generation, int dx, int dy) const {
  const Rows wrong = defects(square, dx, dy);
  const int steps = generation / 4 - 1;
  Rows rows{};
  for (int y = 8; y < kSide - 8; ++y) {
    const int from = y - steps * dy;
    std::uint32_t near = wrong[from - 2] | wrong[from - 1] | wrong[from] | wrong[from + 1] | wrong[from + 2];
    near |= near << 1 | near >> 1;
    near |= near << 1 | near >> 1;
    const std::uint32_t clean = row(square, 4, from) & ~near;
    rows[y] = row(square, generation, y) & moved_east(clean, steps * dx) & columns_within(8);
  }
  return rows;
}

Lanes FirstSteps::lanes(std::size_t square, const Axis& axis) const {
  std::uint64_t used = 0;  // a lane is below 64
  for (int generation = 0; generation < 4; ++generation) {
    const Rows rows = frame(square, generation);
    for (int y = 0; y < kSide; ++y) {
      const std::uint64_t cells = axis.dy == 0 ? std::min(rows[y], 1U) : rows[y];
      used |= cells << axis.lane(0, y, kSide);
    }
  }
  // Widening only upwards, by twice the margin, moves all lanes alike and keeps them from going negative.
  const bool is_diagonal = axis.dx != 0 && axis.dy != 0;
  Lanes lanes;
  for (std::uint64_t beside = 0; beside <= (is_diagonal ? 4 : 2); ++beside) lanes.add({beside, used});
  return lanes;
}

Motion FirstSteps::motion(std::size_t square) const {
  Motion motion;
  for (std::size_t a = 0; a < kAxes.size(); ++a) {
    const Axis& axis = kAxes[a];
    const bool forward = is_clear(defects(square, axis.dx, axis.dy));
    const bool backward = is_clear(defects(square, -axis.dx, -axis.dy));
    motion.set(a, forward, backward, forward || backward ? lanes(square, axis) : Lanes());
  }
  return motion;
}

FirstSteps::Traffic FirstSteps::traffic(std::size_t square) const {
  Traffic traffic = 0;
  Rows unexplained = frame(square, 4);
  for (unsigned way = 0; way < 8; ++way) {
    const int sign = way % 2 == kForward ? 1 : -1;
    const Rows ships = travellers(square, 4, sign * kAxes[way / 2].dx, sign * kAxes[way / 2].dy);
    traffic |= is_clear(ships) ? 0 : 1U << way;
    for (int y = 0; y < kSide; ++y)
      unexplained[y] &= y < 8 || y >= kSide - 8 ? 0 : ~ships[y] & columns_within(8);
  }
  return is_clear(unexplained) ? traffic : traffic | kDebris;
}

std::array<Leaf, 2> FirstSteps::layers(std::size_t square) const {
  std::array<Leaf, 2> layers{};
  for (const Axis& axis : kAxes) {
    const Rows ships = travellers(square, 8, -axis.dx, -axis.dy);
    for (unsigned y = 0; y < kLeafSide; ++y) layers[kBackward].rows[y] |= ships[y + 8] >> 8;
  }
  const Rows all = frame(square, 8);
  for (unsigned y = 0; y < kLeafSide; ++y)
    layers[kForward].rows[y] = (all[y + 8] >> 8) ^ layers[kBackward].rows[y];
  return layers;
}

}  // namespace hashlife
