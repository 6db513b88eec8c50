#include "collisions/fingerprints.hpp"

#include "hashlife/spark.hpp"
#include "tiles/survey.hpp"

namespace hashlife::collisions {
namespace {

constexpr std::size_t kFingerprintLetters = 4;

}  // namespace

// A sum over the cells needs no sorting.
std::string fingerprint(const Spots& cells, const std::vector<Symmetry>& symmetries) {
  std::uint64_t least = ~std::uint64_t{0};
  for (const Symmetry turn : symmetries) {
    const auto turned_place = [&](Spot cell) { return turned(cell, turn); };
    const Spot first = turned_place(std::ranges::min(cells, {}, turned_place));
    std::uint64_t sum = 0;
    for (const Spot cell : cells) sum += hash_of(static_cast<std::uint64_t>(turned_place(cell) - first));
    least = std::min(least, sum);
  }
  least = hash_of(least);
  std::string letters(kFingerprintLetters, ' ');
  for (char& letter : letters) letter = static_cast<char>('?' + std::exchange(least, least / 64) % 64);
  return letters;
}

bool has_fingerprint(std::string_view fingerprints, std::string_view wanted) {
  for (std::size_t at = 0; at + kFingerprintLetters <= fingerprints.size(); at += kFingerprintLetters) {
    if (std::memcmp(&fingerprints[at], wanted.data(), kFingerprintLetters) == 0) return true;
  }
  return false;
}

void SmallPhases::follow(const Spots& start, const std::function<bool(std::uint64_t, const Spots&)>& visit) {
  tiles_.clear();
  tiles_.toggle(start);
  Extent now{start.size(), Box::round(start)};
  Spots landmark;  // an earlier generation, to notice a repeat by
  for (std::uint64_t generation = 0; generation < kIndexedGenerations && now.population > 0; ++generation) {
    if (std::max(now.box.width(), now.box.height()) <= kIndexedSide) {
      Spots later = tiles_.cells();
      if (shift_between(landmark, later) || !visit(generation, later)) return;
      if (generation % 16 == 0) landmark = std::move(later);
    }
    if (generation % 16 == 0) budget_.check();
    tiles_.step(1);
    now = survey(tiles_)[0];
  }
}

}  // namespace hashlife::collisions
