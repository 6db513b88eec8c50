#include "rule/model.hpp"

namespace hashlife {

Symmetry Symmetry::of(Orientation orientation) {
  const int x = orientation.negate_x ? -1 : 1;
  const int y = orientation.negate_y ? -1 : 1;
  return orientation.swap_axes ? Symmetry{0, x, y, 0} : Symmetry{x, 0, 0, y};
}

Rule::Block Symmetry::block_images() const {
  Rule::Block images{};
  for (int place = 0; place < 9; ++place) {
    const int x = xx * (place % 3 - 1) + xy * (place / 3 - 1);
    const int y = yx * (place % 3 - 1) + yy * (place / 3 - 1);
    images[place] = std::max(std::abs(x), std::abs(y)) > 1 ? 9 : 4 + x + 3 * y;
  }
  return images;
}

bool RuleModel::is_unchanged_by(Symmetry symmetry) const {
  const Rule::Block images = symmetry.block_images();
  const auto image_of = [&](unsigned block) {
    unsigned image = 0;
    for (unsigned bit = 0; bit < 9; ++bit) image |= ((block >> bit) & 1U) << images[bit];
    return image % 512;
  };
  for (unsigned block = 0; block < 512; ++block) {
    if (table[image_of(block)] != table[block]) return false;
  }
  // Further states see all the neighbours, even those that the table ignores.
  return stepping == Stepping::kBits || stepping == Stepping::kDecay || image_of(neighbours) == neighbours;
}

std::vector<Symmetry> RuleModel::symmetries() const {
  std::vector<Symmetry> found;
  if (is_hexagonal) {
    Symmetry turn;
    for (int sixths = 0; sixths < 6; ++sixths) {
      found.insert(found.end(), {turn, {turn.yx, turn.yy, turn.xx, turn.xy}});
      turn = {turn.xx - turn.yx, turn.xy - turn.yy, turn.xx, turn.xy};
    }
  } else {
    std::ranges::transform(Orientation::all(), std::back_inserter(found), Symmetry::of);
  }
  std::erase_if(found, [&](Symmetry symmetry) { return !is_unchanged_by(symmetry); });
  return found;
}

std::vector<Colour> RuleModel::colours() const {
  std::vector<Colour> colours(states);
  shade_live_states(colours, states == 2 ? Colour{255, 255, 255} : Colour{255, 40, 20}, {255, 235, 60});
  return colours;
}

void RuleModel::set_table(const Rule::Table& own) {
  table = own;
  const auto matter = [&](unsigned cells) {
    for (unsigned block = 0; block < 512; ++block) {
      if (table[block] != table[block & ~cells]) return true;
    }
    return false;
  };
  // A MAP need not say that it is hexagonal: it is enough that it sees just those two of the corners.
  is_hexagonal = neighbours == kHexagonalNeighbours || (!matter(kMooreNeighbours & ~kHexagonalNeighbours) &&
                                                        matter(kHexagonalNeighbours & ~kEdgeNeighbours));
  background = {table[0] && table[511], table[0]};
}

void shade_live_states(std::vector<Colour>& colours, Colour first, Colour last) {
  const int steps = std::max(1, static_cast<int>(colours.size()) - 2);
  for (std::size_t state = 1; state < colours.size(); ++state) {
    const auto between = [&](int from, int to) {
      return static_cast<std::uint8_t>(from + (to - from) * static_cast<int>(state - 1) / steps);
    };
    colours[state] = {between(first.red, last.red), between(first.green, last.green),
                      between(first.blue, last.blue)};
  }
}

}  // namespace hashlife
