// A rule file has no structure for vectors to use, so each cell walks the rule's decision tree. The saving is
// in walking few of them: at first only those beside a state that is not quiet, and then only those beside a
// change. A turmite costs five walks a generation, however large the square.

#include "kernel/tree_walk.hpp"

#include "kernel/bit_square.hpp"

namespace hashlife {
namespace {

constexpr unsigned kShift = 2;

template <unsigned kSide, std::size_t kInputs>
class Walker {
 public:
  explicit Walker(const Program& program) : program_(program) {
    const std::vector<std::uint8_t>& places = program.tree->places;
    for (std::size_t i = 0; i < kInputs; ++i) offsets_[i] = (places[i] / 3 - 1) * kStride + places[i] % 3 - 1;
    for (const unsigned place : places) sees_corners_ = sees_corners_ || (place % 2 == 0 && place != 4);
  }

  void advance(const Leaf* leaves, const Quad* quads, unsigned generations, Leaf* centre) {
    read_square<kSide>(leaves, quads, rows_.data());
    if (generations > 0) unpack();
    for (unsigned left = generations; left-- > 0 && stirred_rows_ != 0;) apply(changes(kCells / 4 - left));
    write_centre<kSide>(rows_.data() + kSide / 4, centre);
  }

 private:
  static constexpr unsigned kCells = kSide >> kShift;
  static constexpr unsigned kCellBits = 1U << kShift;
  static constexpr int kStride = 16;

  struct Change {
    std::uint16_t place;
    std::uint8_t state;
    std::uint8_t flipped_bits;
  };

  void unpack() {
    constexpr unsigned kPerByte = 8 / kCellBits;
    const Program::Unpacked* const table = program_.unpacked.data();
    stirred_rows_ = 0;
    for (unsigned y = 0; y < kCells; ++y) {
      const std::uint64_t low = rows_[y * kCellBits];
      const std::uint64_t high = rows_[y * kCellBits + 1];
      std::uint32_t flags = 0;
#pragma GCC unroll 8
      for (unsigned x = 0; x < kCells; x += kPerByte) {
        const auto& cells =
            table[((low >> (x * kCellBits)) & 0xff) | ((high >> (x * kCellBits)) & 0xff) << 8];
        std::memcpy(&states_[y * kStride + x], cells.states.data(), kPerByte);
        flags |= cells.flags << x;
      }
      stirred_[y] = flags & 0xffff;
      changeable_[y] = flags >> 16;
      stirred_rows_ |= (stirred_[y] != 0 ? 1U : 0U) << y;
    }
  }

  // Lists and counts the next changes of the cells at least `margin` from the edge. No others reach the
  // centre.
  std::size_t changes(unsigned margin) {
    const std::uint32_t inside = ((1U << (kCells - 2 * margin)) - 1) << margin;
    const auto widened = [](std::uint32_t bits) { return bits | bits << 1 | bits >> 1; };
    const std::uint32_t* const entries = program_.tree->entries.data();
    const std::uint32_t root = program_.tree->root;
    const std::array<int, kInputs> offsets = offsets_;
    std::size_t count = 0;
    for (std::uint32_t rows = widened(stirred_rows_) & inside; rows != 0; rows &= rows - 1) {
      const int y = std::countr_zero(rows);
      const std::uint32_t beside = stirred_[y - 1] | stirred_[y + 1];
      std::uint32_t cells = widened(stirred_[y] | (sees_corners_ ? beside : 0)) | beside;
      for (cells &= changeable_[y] & inside; cells != 0; cells &= cells - 1) {
        const int place = y * kStride + std::countr_zero(cells);
        std::uint32_t next = root;
#pragma GCC unroll 9
        for (const int offset : offsets) next = entries[next + states_[place + offset]];
        const auto flipped = static_cast<std::uint8_t>(next ^ states_[place]);
        changes_[count] = {static_cast<std::uint16_t>(place), static_cast<std::uint8_t>(next), flipped};
        count += flipped != 0 ? 1 : 0;
      }
    }
    return count;
  }

  void apply(std::size_t count) {
    stirred_.fill(0);
    std::uint32_t stirred_rows = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Change change = changes_[i];
      const unsigned x = change.place % kStride;
      const unsigned y = change.place / kStride;
      states_[change.place] = change.state;
      rows_[y * kCellBits] ^= std::uint64_t{change.flipped_bits % (1U << kCellBits)} << (x * kCellBits);
      rows_[y * kCellBits + 1] ^= std::uint64_t{change.flipped_bits} >> kCellBits << (x * kCellBits);
      stirred_[y] |= 1U << x;
      stirred_rows |= 1U << y;
    }
    stirred_rows_ = stirred_rows;
  }

  const Program& program_;
  std::array<int, kInputs> offsets_{};
  bool sees_corners_ = false;
  std::uint32_t stirred_rows_ = 0;
  std::array<std::uint64_t, kSide> rows_;
  std::array<std::uint8_t, std::size_t{kCells} * kStride> states_;
  std::array<std::uint32_t, kCells> stirred_;  // cells whose neighbours may change next
  std::array<std::uint32_t, kCells> changeable_;
  std::array<Change, std::size_t{kCells} * kCells> changes_;
};

template <unsigned kSide, std::size_t kInputs = 3>
void walk_squares(Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count, Leaf* centres) {
  if constexpr (kInputs < 9) {
    if (steps.program->tree->places.size() > kInputs)
      return walk_squares<kSide, kInputs + 2>(steps, leaves, quads, count, centres);
  }
  constexpr std::size_t kParts = kSide == 32 ? 1 : 4;
  Walker<kSide, kInputs> walker(*steps.program);
  for (std::size_t i = 0; i < count; ++i)
    walker.advance(leaves, quads + kParts * i, steps.generations, centres + kParts * i);
}

}  // namespace

void walk_tree(unsigned side, Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count,
               Leaf* centres) {
  (side == 32 ? walk_squares<32> : walk_squares<64>)(steps, leaves, quads, count, centres);
}

}  // namespace hashlife
