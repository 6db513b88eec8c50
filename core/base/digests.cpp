#include "base/digests.hpp"

#include <bit>
#include <boost/algorithm/hex.hpp>
#include <boost/endian/conversion.hpp>
#include <cmath>

namespace hashlife {
namespace {

namespace endian = boost::endian;

// Both hashes take 64 bytes at a time as sixteen words, and end with a one bit, zeros and the number of bits.
template <endian::order kOrder, std::size_t kWords, class Mix>
auto hashed_in_blocks(std::string_view text, std::array<std::uint32_t, kWords> state, const Mix& mix_in) {
  std::string tail(text.substr(text.size() / 64 * 64));
  tail += '\x80';
  tail.resize(tail.size() <= 56 ? 64 : 128);
  endian::endian_store<std::uint64_t, 8, kOrder>(reinterpret_cast<std::uint8_t*>(&tail[tail.size() - 8]),
                                                 std::uint64_t{8} * text.size());
  for (std::string_view rest : {text, std::string_view(tail)}) {
    for (; rest.size() >= 64; rest.remove_prefix(64)) {
      std::array<std::uint32_t, 16> block{};
      for (std::size_t i = 0; i < block.size(); ++i)
        block[i] = endian::endian_load<std::uint32_t, 4, kOrder>(
            reinterpret_cast<const std::uint8_t*>(&rest[4 * i]));
      const std::array<std::uint32_t, kWords> mixed = mix_in(state, block);
      for (std::size_t i = 0; i < kWords; ++i) state[i] += mixed[i];
    }
  }
  std::array<std::uint8_t, 4 * kWords> digest{};
  for (std::size_t i = 0; i < kWords; ++i)
    endian::endian_store<std::uint32_t, 4, kOrder>(&digest[4 * i], state[i]);
  return digest;
}

std::uint32_t fraction_bits(double value) {
  return static_cast<std::uint32_t>(std::ldexp(value - std::floor(value), 32));
}

template <std::size_t kCount>
std::array<std::uint32_t, kCount> roots_of_primes(double power) {
  std::array<std::uint32_t, kCount> roots{};
  for (std::size_t found = 0, number = 2; found < kCount; ++number) {
    std::size_t factor = 2;
    while (number % factor != 0) ++factor;
    if (factor == number) roots[found++] = fraction_bits(std::pow(number, power));
  }
  return roots;
}

// FIPS 180-4.
std::array<std::uint32_t, 8> sha256_rounds(std::array<std::uint32_t, 8> state,
                                           std::array<std::uint32_t, 16> block) {
  using std::rotr;
  static const auto kAdded = roots_of_primes<64>(1.0 / 3);
  for (std::size_t i = 0; i < 64; ++i) {
    if (const std::uint32_t x = block[(i + 1) % 16], y = block[(i + 14) % 16]; i >= 16)
      block[i % 16] +=
          (rotr(x, 7) ^ rotr(x, 18) ^ x >> 3) + block[(i + 9) % 16] + (rotr(y, 17) ^ rotr(y, 19) ^ y >> 10);
    const auto [a, b, c, d, e, f, g, h] = state;
    const std::uint32_t sum =
        h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + kAdded[i] + block[i % 16];
    state = {sum + (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c)),
             a,
             b,
             c,
             d + sum,
             e,
             f,
             g};
  }
  return state;
}

// RFC 1321.
std::array<std::uint32_t, 4> md5_rounds(std::array<std::uint32_t, 4> state,
                                        const std::array<std::uint32_t, 16>& block) {
  constexpr std::array kTurns{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
  for (unsigned i = 0; i < 64; ++i) {
    const auto [a, b, c, d] = state;
    const std::array mixed{(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
    const std::array word{i, 5 * i + 1, 3 * i + 5, 7 * i};
    const std::uint32_t sum =
        a + mixed[i / 16] + fraction_bits(std::abs(std::sin(i + 1))) + block[word[i / 16] % 16];
    state = {d, b + std::rotl(sum, kTurns[i / 16 * 4 + i % 4]), b, c};
  }
  return state;
}

}  // namespace

std::array<std::uint8_t, 32> sha256(std::string_view text) {
  static const auto kStart = roots_of_primes<8>(0.5);
  return hashed_in_blocks<endian::order::big>(text, kStart, sha256_rounds);
}

std::string md5_in_hex(std::string_view text) {
  constexpr std::array<std::uint32_t, 4> kStart{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  std::string hex;
  boost::algorithm::hex_lower(hashed_in_blocks<endian::order::little>(text, kStart, md5_rounds),
                              std::back_inserter(hex));
  return hex;
}

std::string short_hash(std::string_view text, std::size_t digits) {
  std::string hex;
  boost::algorithm::hex_lower(sha256(text), std::back_inserter(hex));
  return hex.substr(0, digits);
}

}  // namespace hashlife
