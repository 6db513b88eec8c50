#include "search/sha256.hpp"

#include <algorithm>
#include <bit>

#include "base/cells.hpp"

namespace hashlife {
namespace {

using HashState = std::array<std::uint32_t, 8>;
constexpr std::size_t kHashBlock = 64;

// The first 32 bits of the fractional parts of the square or cube roots of the first primes.
template <std::size_t kCount>
constexpr std::array<std::uint32_t, kCount> roots_of_primes(unsigned degree) {
  std::array<std::uint32_t, kCount> roots{};
  for (unsigned found = 0, number = 2; found < kCount; ++number) {
    unsigned divisor = 2;
    while (number % divisor != 0) ++divisor;
    if (divisor < number) continue;
    Uint128 root = 0;
    for (int bit = 35; bit >= 0; --bit) {
      const Uint128 guess = root | Uint128{1} << bit;
      if (guess * guess * (degree == 3 ? guess : 1) <= Uint128{number} << (32 * degree)) root = guess;
    }
    roots[found++] = static_cast<std::uint32_t>(root);
  }
  return roots;
}

void hash_block(HashState& state, std::string_view block) {
  using std::rotr;
  static constexpr auto kRounds = roots_of_primes<64>(3);
  std::array<std::uint32_t, 64> w{};
  for (std::size_t i = 0; i < kHashBlock; ++i) w[i / 4] = w[i / 4] << 8 | static_cast<std::uint8_t>(block[i]);
  for (std::size_t i = 16; i < 64; ++i) {
    w[i] = w[i - 16] + (rotr(w[i - 15], 7) ^ rotr(w[i - 15], 18) ^ (w[i - 15] >> 3)) + w[i - 7] +
           (rotr(w[i - 2], 17) ^ rotr(w[i - 2], 19) ^ (w[i - 2] >> 10));
  }
  HashState next = state;
  for (std::size_t i = 0; i < 64; ++i) {
    const auto [a, b, c, d, e, f, g, h] = next;
    const std::uint32_t first =
        h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + kRounds[i] + w[i];
    const std::uint32_t second = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    next = {first + second, a, b, c, d + first, e, f, g};
  }
  for (std::size_t i = 0; i < state.size(); ++i) state[i] += next[i];
}

}  // namespace

std::array<std::uint8_t, 32> sha256(std::string_view text) {
  static constexpr HashState kStart = roots_of_primes<8>(2);
  const std::size_t whole = text.size() / kHashBlock * kHashBlock;
  std::string tail = std::string(text.substr(whole)) + '\x80';
  tail.resize((tail.size() + 8 > kHashBlock ? 2 * kHashBlock : kHashBlock) - 8);
  for (int shift = 56; shift >= 0; shift -= 8)
    tail += static_cast<char>(std::uint64_t{text.size()} * 8 >> shift);

  HashState state = kStart;
  for (std::size_t at = 0; at < whole; at += kHashBlock) hash_block(state, text.substr(at));
  for (std::size_t at = 0; at < tail.size(); at += kHashBlock)
    hash_block(state, std::string_view(tail).substr(at));
  std::array<std::uint8_t, 32> digest{};
  for (std::size_t i = 0; i < digest.size(); ++i)
    digest[i] = static_cast<std::uint8_t>(state[i / 4] >> (24 - 8 * (i % 4)));
  return digest;
}

std::string short_hash(std::string_view text, std::size_t digits) {
  const auto digest = sha256(text);
  std::string hex;
  for (std::size_t i = 0; i < digits; ++i)
    hex += "0123456789abcdef"[digest[i / 2] >> (i % 2 == 0 ? 4 : 0) & 15];
  return hex;
}

}  // namespace hashlife
