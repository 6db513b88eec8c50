#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace hashlife {

/// A square of cells, row after row in as few words as hold it. The side is 8, 16, 32 or 64.
template <unsigned kSide>
class SmallBoard {
 public:
  /// Bit x is the cell in column x.
  std::uint64_t row(unsigned y) const { return (words_[y * kSide / 64] >> (y * kSide % 64)) & kRow; }
  bool has(unsigned x, unsigned y) const { return (row(y) >> x) % 2 == 1; }
  void add_row(unsigned y, std::uint64_t cells) { words_[y * kSide / 64] |= cells << (y * kSide % 64); }

  /// Moved left and up. No cell may pass an edge.
  SmallBoard pulled(unsigned x, unsigned y) const {
    const unsigned skip = (y * kSide + x) / 64 % kWords;
    const unsigned bits = (y * kSide + x) % 64;
    SmallBoard moved;
    for (unsigned i = 0; i + skip < kWords; ++i) {
      const std::uint64_t next = i + skip + 1 < kWords ? words_[i + skip + 1] : 0;
      moved.words_[i] = words_[i + skip] >> bits | next << 1 << (63 - bits);
    }
    return moved;
  }
  /// Moved right and down, likewise.
  SmallBoard pushed(unsigned x, unsigned y) const {
    const unsigned skip = (y * kSide + x) / 64 % kWords;
    const unsigned bits = (y * kSide + x) % 64;
    SmallBoard moved;
    for (unsigned i = 0; i + skip < kWords; ++i)
      moved.words_[i + skip] = words_[i] << bits | (i > 0 ? words_[i - 1] : 0) >> 1 >> (63 - bits);
    return moved;
  }

  std::uint32_t hash() const {
    std::uint64_t sum = 0;
    for (const std::uint64_t word : words_) sum = std::rotl(sum, 29) + word;
    return (sum ^ sum >> 31) * 0x9e3779b97f4a7c15 >> 40;
  }
  bool holds(const SmallBoard& other) const { return (*this | other) == *this; }

  friend SmallBoard operator|(SmallBoard a, const SmallBoard& b) {
    for (unsigned i = 0; i < kWords; ++i) a.words_[i] |= b.words_[i];
    return a;
  }
  friend bool operator==(const SmallBoard& a, const SmallBoard& b) {
    for (unsigned i = 0; i < kWords; ++i) {
      if (a.words_[i] != b.words_[i]) return false;
    }
    return true;
  }

 private:
  static constexpr unsigned kWords = kSide * kSide / 64;
  static constexpr std::uint64_t kRow = ~std::uint64_t{0} >> (64 - kSide);

  std::array<std::uint64_t, kWords> words_{};
};

/// Some cells of a board, with the columns and the rows that have any, so that their bounds cost nothing.
template <unsigned kSide>
struct BoardCells {
  SmallBoard<kSide> board;
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  unsigned population = 0;

  /// None of them may be there yet.
  void add_row(unsigned y, std::uint64_t cells) {
    board.add_row(y, cells);
    columns |= cells;
    rows |= std::uint64_t{cells != 0 ? 1U : 0U} << y;
    population += std::popcount(cells);
  }
  /// The two may not share a cell.
  friend BoardCells operator+(const BoardCells& a, const BoardCells& b) {
    return {a.board | b.board, a.columns | b.columns, a.rows | b.rows, a.population + b.population};
  }
};

}  // namespace hashlife
