#include "tree/digest.hpp"

#include "tree/root.hpp"

namespace hashlife {
namespace {

using Sums = std::array<std::uint64_t, 2>;

constexpr Sums kPrimes{4000000000000000727, 3000000000000010199};  // each is twice a prime, plus one
constexpr Sums kAcross{3141592653589793238, 1414213562373095048};
constexpr Sums kDown{2718281828459045235, 1732050807568877293};

Sums times(const Sums& a, const Sums& b) {
  const auto product = [&](std::size_t i) {
    return static_cast<std::uint64_t>(Uint128{a[i]} * b[i] % kPrimes[i]);
  };
  return {product(0), product(1)};
}

Sums power(Sums base, const BigInt& exponent) {
  Sums bits{(exponent % (kPrimes[0] - 1)).low_bits(), (exponent % (kPrimes[1] - 1)).low_bits()};
  Sums result{1, 1};
  for (; bits != Sums{}; bits = {bits[0] / 2, bits[1] / 2}) {
    result = times(result, {bits[0] % 2 != 0 ? base[0] : 1, bits[1] % 2 != 0 ? base[1] : 1});
    base = times(base, base);
  }
  return result;
}

// The sum for each value of each byte of a leaf.
using ByteSums = std::array<std::array<Sums, 256>, sizeof(Leaf)>;

std::unique_ptr<const ByteSums> byte_sums(Coding coding) {
  auto table = std::make_unique<ByteSums>();
  for (unsigned byte = 0; byte < sizeof(Leaf); ++byte) {
    std::array<Sums, 256>& sums = (*table)[byte];
    const unsigned side = 1U << coding.shift;
    const unsigned y = byte / 2;
    if (y % side > 1) continue;
    Sums place = times(power(kAcross, byte % 2 * 8 / side), power(kDown, y / side));
    for (unsigned x = 0; x < 8; ++x) {
      const unsigned bit = 1U << x;
      const std::uint64_t worth = 1U << (y % side * side + x % side);
      if (x > 0 && x % side == 0) place = times(place, kAcross);
      const Sums cell = times(place, {worth, worth});
      for (unsigned low = 0; low < bit; ++low) {
        sums[bit + low] = {(sums[low][0] + cell[0]) % kPrimes[0], (sums[low][1] + cell[1]) % kPrimes[1]};
      }
    }
  }
  return table;
}

template <unsigned kShift>
const ByteSums& byte_sums() {
  static const std::unique_ptr<const ByteSums> table = byte_sums({kShift});
  return *table;
}

}  // namespace

Digest Digest::moved(const Point& by) const {
  return {times(sums, times(power(kAcross, by.x), power(kDown, by.y)))};
}

std::string Digest::text() const {
  std::string digits;
  for (const std::uint64_t sum : sums) {
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(sum >> shift) % 16];
  }
  return digits;
}

Digest digest(const Outline& tree, Coding coding) {
  const ByteSums& table = coding.shift == 0   ? byte_sums<0>()
                          : coding.shift == 1 ? byte_sums<1>()
                                              : byte_sums<2>();
  const auto of_leaf = [&](const Leaf& leaf) {
    Uint128 first = 0;
    Uint128 second = 0;
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Leaf)>>(leaf);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      first += table[i][bytes[i]][0];
      second += table[i][bytes[i]][1];
    }
    return Sums{static_cast<std::uint64_t>(first % kPrimes[0]),
                static_cast<std::uint64_t>(second % kPrimes[1])};
  };
  // The factors for the quadrants of the level being summed.
  unsigned factors_level = kLeafLevel;
  Sums east = power(kAcross, coding.cells_in_leaf_row() / 2);
  Sums south = power(kDown, coding.cells_in_leaf_row() / 2);
  Sums south_east{};
  const auto of_node = [&](unsigned level, const Sums& nw, const Sums& ne, const Sums& sw, const Sums& se) {
    for (; factors_level < level; ++factors_level) {
      east = times(east, east);
      south = times(south, south);
      south_east = times(east, south);
    }
    Sums sums{};
    for (std::size_t i = 0; i < 2; ++i) {
      const Uint128 sum =
          nw[i] + Uint128{ne[i]} * east[i] + Uint128{sw[i]} * south[i] + Uint128{se[i]} * south_east[i];
      sums[i] = static_cast<std::uint64_t>(sum % kPrimes[i]);
    }
    return sums;
  };
  return Digest{tree.fold<Sums>(of_leaf, of_node)}.moved(root_corner(tree.root_level() - coding.shift));
}

}  // namespace hashlife
