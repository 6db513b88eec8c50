#include "hashlife/metafy.hpp"

#include "pattern/access.hpp"
#include "pattern/two_state.hpp"
#include "tree/stencil.hpp"

namespace hashlife {
namespace {

BigInt power_of_two_holding(const Rect& box) {
  return BigInt::power_of_two((std::max<BigInt>({box.width, box.height, 1}) - 1).bit_length());
}

}  // namespace

Rect metafy_area(const Pattern& pattern) {
  const Rect box = pattern.bounds().value_or(Rect{});
  const BigInt side = power_of_two_holding(box);
  return {box.x - ((side - box.width) >> 1), box.y - ((side - box.height) >> 1), side, side};
}

Pattern metafy(const Pattern& pattern, const Pattern& off, const Pattern& on, const MetafyOptions& options) {
  if (std::max({pattern.rule().states(), off.rule().states(), on.rule().states()}) > 2) {
    const auto plain = [](const Pattern& part) { return as_two_state(part, "replacing cells by tiles"); };
    return metafy(plain(pattern), plain(off), plain(on), options);
  }
  const Universe universe = pattern.universe();
  if (!off.rule().acts_like(on.rule()))
    throw InputError("the tiles have different rules, " + off.rule().name() + " and " + on.rule().name());
  const Rect frame = (off | on).bounds().value_or(Rect{});
  const BigInt side = options.side.value_or(power_of_two_holding(frame));
  if (side < 1 || side.bit_length() != side.trailing_zeros() + 1)
    throw InputError("a tile's side must be a power of two, not " + with_commas(side));
  if (frame.width > side || frame.height > side) {
    throw InputError("the tiles span " + with_commas(frame.width) + " by " + with_commas(frame.height) +
                     " cells, more than the side of " + with_commas(side));
  }
  Rect area = options.area.value_or(metafy_area(pattern));
  if (pattern.cropped(area) != pattern)
    throw InputError("the pattern has live cells outside the area to be replaced");
  check_depth(options.times * side.trailing_zeros());

  const auto graft = [&](const Pattern& cells, const Pattern& tile) {
    const Pattern placed = universe.adopt(tile).shifted(-frame.corner());
    return with_tree(cells, [&](Store& store) {
      return grafted(store, root_of(cells), root_of(placed), static_cast<unsigned>(side.trailing_zeros()));
    });
  };
  Pattern result = pattern;
  for (unsigned i = 0; i < options.times; ++i) {
    result = graft(result, on) | graft(universe.filled(area) - result, off);
    area = {area.x * side, area.y * side, area.width * side, area.height * side};
  }
  return result.with_rule(on.rule().on({})).with_generation(0);
}

}  // namespace hashlife
