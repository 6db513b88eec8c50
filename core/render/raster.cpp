// A scene lists a tree's distinct nodes level by level, each with the byte that it has as one pixel. A
// picture is then a walk down to the level at which a node is a pixel, skipping what is empty or out of view.
// Pixels smaller than a leaf are counted as they are drawn; a many-state leaf has few enough to hold them
// ready.
//
// Levels here count bits, so a many-state pattern is only drawn from a level or two higher.

#include "hashlife/render.hpp"
#include "pattern/access.hpp"
#include "render/inks.hpp"
#include "tree/measure.hpp"

namespace hashlife {
namespace {

// Nodes are named by their places in these lists; 0 is empty space.
struct SceneLayer {
  Array<Quad> children;
  Array<std::uint8_t> shades;  // below the leaves, the pixels of each many-state leaf in rows
  WeightRange range;
};

class SceneTree {
 public:
  SceneTree(Store& store, Node root, const Rule& rule);

  Coding coding;
  Node top;
  Array<Leaf> leaves;  // for two states
  std::vector<SceneLayer> layers;

 private:
  Ink ink_of_part(const Leaf& leaf, Id place, const Rule& rule, unsigned level, unsigned x, unsigned y);
};

SceneTree::SceneTree(Store& store, Node root, const Rule& rule)
    : coding(Coding::of(rule)), leaves(store.budget()) {
  struct Listed {
    Id place;
    Ink ink;
  };
  Budget& budget = store.budget();
  const Outline outline(store, root);
  const bool has_states = coding.shift > 0;
  if (!has_states) leaves.resize(outline.size(kLeafLevel));
  std::vector<Vector<Ink>> inks(root.level + 1, Vector<Ink>(budget));
  for (unsigned level = 0; level <= root.level; ++level) {
    SceneLayer& layer = layers.emplace_back(SceneLayer{Array<Quad>(budget), Array<std::uint8_t>(budget), {}});
    if (level > kLeafLevel) layer.children.resize(outline.size(level));
    if (level >= kLeafLevel) {
      layer.shades.resize(outline.size(level));
      inks[level].reserve(outline.size(level));
    } else if (has_states && level >= coding.shift) {
      layer.shades.resize(outline.size(kLeafLevel) << 2 * (kLeafLevel - level));
      layer.range = {1, weight_of(1U << 2 * (level - coding.shift))};
    }
  }
  const auto list = [&](unsigned level, Ink ink) {
    layers[level].range.add(ink.weight);
    inks[level].push_back(ink);
    return Listed{static_cast<Id>(inks[level].size()), ink};
  };
  const auto of_leaf = [&](const Leaf& leaf) {
    const Id place = inks[kLeafLevel].size() + 1;
    if (has_states) return list(kLeafLevel, ink_of_part(leaf, place, rule, kLeafLevel, 0, 0));
    leaves[place] = leaf;
    return list(kLeafLevel, {weight_of(population(leaf)), 1});
  };
  const auto of_node = [&](unsigned level, const auto&... parts) {
    const Listed listed = list(level, blended({parts.ink...}, rule));
    layers[level].children[listed.place] = {parts.place...};
    return listed;
  };
  top = {root.level, outline.fold<Listed>(of_leaf, of_node).place};
  for (unsigned level = kLeafLevel; level <= root.level; ++level) {
    for (std::size_t i = 0; i < inks[level].size(); ++i)
      layers[level].shades[i + 1] = layers[level].range.byte_for(inks[level][i], rule.states());
  }
}

// For the square (x,y) of this level within a many-state leaf. Notes its pixel, and those of its parts.
Ink SceneTree::ink_of_part(const Leaf& leaf, Id place, const Rule& rule, unsigned level, unsigned x,
                           unsigned y) {
  Ink ink;
  if (level == coding.shift) {
    ink.state = coding.state(leaf, x, y);
    ink.weight = ink.state == 0 ? 0 : 1;
  } else {
    std::array<Ink, 4> parts;
    for (unsigned q = 0; q < 4; ++q)
      parts[q] = ink_of_part(leaf, place, rule, level - 1, 2 * x + q % 2, 2 * y + q / 2);
    ink = blended(parts, rule);
  }
  const std::size_t side = kLeafSide >> level;
  if (side > 1)
    layers[level].shades[(place * side + y) * side + x] = layers[level].range.byte_for(ink, rule.states());
  return ink;
}

// Draws one pixel for each square of level `shrink`. Places are in pixels from the picture's corner.
class Painter {
 public:
  Painter(const SceneTree& tree, unsigned shrink, Picture& picture)
      : tree_(tree),
        shrink_(shrink),
        width_(picture.width),
        height_(picture.height),
        pixels_(picture.shades) {
    if (shrink >= kLeafLevel) return;
    const WeightRange range{1, std::min(weight_of(1U << 2 * shrink), tree.layers[kLeafLevel].range.most)};
    for (unsigned cells = 0; cells < shade_of_count_.size(); ++cells)
      shade_of_count_[cells] = range.byte_for({weight_of(cells), 1}, 2);
    for (unsigned bits = 0; bits < 256; ++bits) {
      for (unsigned x = 0; x < 8; ++x)
        counts_in_byte_[bits] += std::uint64_t{(bits >> x) & 1U} << 8 * (x >> shrink);
    }
  }

  // Draws the four quadrants of a node, which meet at `middle`. Only here need places be exact integers.
  void paint_round(unsigned level, Id id, const Point& middle) {
    constexpr unsigned kMostNativeBits = 30;
    const unsigned bits = std::max(level - 1, shrink_) - shrink_;
    const BigInt side = BigInt::power_of_two(bits);
    for (std::size_t q = 0; q < 4; ++q) {
      const Id child = tree_.layers[level].children[id][q];
      if (child == 0) continue;
      const Rect place{q % 2 == 0 ? middle.x - side : middle.x, q / 2 == 0 ? middle.y - side : middle.y, side,
                       side};
      if (place.x >= width_ || place.y >= height_ || place.right() <= 0 || place.bottom() <= 0) continue;
      if (bits > kMostNativeBits) {
        paint_round(level - 1, child, place.corner() + Point{side >> 1, side >> 1});
      } else {
        paint(level - 1, child, place.x.int64(), place.y.int64());
      }
    }
  }

 private:
  void put(std::int64_t x, std::int64_t y, std::uint8_t shade) {
    if (x >= 0 && y >= 0 && x < width_ && y < height_) pixels_[y * width_ + x] = shade;
  }

  void paint(unsigned level, Id id, std::int64_t x, std::int64_t y) {
    if (level <= shrink_) return put(x, y, tree_.layers[level].shades[id]);
    if (level == kLeafLevel)
      return tree_.coding.shift > 0 ? paint_states(id, x, y) : paint_leaf(tree_.leaves[id], x, y);
    const Quad children = tree_.layers[level].children[id];
    const std::int64_t half = std::int64_t{1} << (level - 1 - shrink_);
    const std::uint8_t* const shades = tree_.layers[level - 1].shades.data();
    for (std::int64_t q = 0; q < 4; ++q) {
      const std::int64_t left = x + q % 2 * half;
      const std::int64_t top = y + q / 2 * half;
      if (half == 1) {
        put(left, top, shades[children[q]]);
      } else if (children[q] != 0 && left < width_ && top < height_ && left + half > 0 && top + half > 0) {
        paint(level - 1, children[q], left, top);
      }
    }
  }

  void paint_states(Id leaf, std::int64_t left, std::int64_t top) {
    const std::size_t side = kLeafSide >> shrink_;
    const std::uint8_t* shade = &tree_.layers[shrink_].shades[leaf * side * side];
    for (unsigned y = 0; y < side; ++y) {
      for (unsigned x = 0; x < side; ++x) put(left + x, top + y, *shade++);
    }
  }

  // Each half of a band of rows is counted in one word, a byte to a pixel.
  void paint_leaf(const Leaf& leaf, std::int64_t left, std::int64_t top) {
    const unsigned side = 1U << shrink_;
    for (unsigned y = 0; y < kLeafSide; y += side) {
      std::array<std::uint64_t, 2> halves{};
      for (unsigned row = y; row < y + side; ++row) {
        halves[0] += counts_in_byte_[leaf.rows[row] & 255];
        halves[1] += counts_in_byte_[leaf.rows[row] >> 8];
      }
      for (unsigned half = 0; half < 2; ++half) {
        std::int64_t x = left + (8 * half >> shrink_);
        for (std::uint64_t counts = halves[half]; counts != 0; counts >>= 8)
          put(x++, top + (y >> shrink_), shade_of_count_[counts & 255]);
      }
    }
  }

  const SceneTree& tree_;
  unsigned shrink_;
  std::int64_t width_;
  std::int64_t height_;
  std::span<std::uint8_t> pixels_;
  std::array<std::uint8_t, 65> shade_of_count_{};
  std::array<std::uint64_t, 256> counts_in_byte_{};
};

Picture blank_picture(unsigned width, unsigned height, const std::vector<Colour>& palette) {
  return {width, height, std::vector<std::uint8_t>(std::size_t{width} * height), palette};
}

Picture magnified(const Picture& cells, const Viewport& view) {
  constexpr unsigned kLeastGriddedCell = 6;
  const auto on_grid_line = [&](unsigned pixel) {
    return view.magnify >= kLeastGriddedCell && pixel % view.magnify == view.magnify - 1;
  };
  Picture picture = blank_picture(view.width, view.height, cells.palette);
  for (std::size_t y = 0; y < view.height; ++y) {
    if (on_grid_line(y)) continue;
    const std::uint8_t* const row = &cells.shades[y / view.magnify * cells.width];
    for (unsigned x = 0; x < view.width; ++x) {
      if (!on_grid_line(x)) picture.shades[y * view.width + x] = row[x / view.magnify];
    }
  }
  return picture;
}

}  // namespace

struct Scene::Data {
  Universe universe;  // owns the budget that the tree is charged to
  SceneTree tree;
  std::vector<Colour> palette;
};

Scene::Scene(const Pattern& pattern)
    : data_(with_store(pattern, [&](Store& store) {
        return std::make_shared<const Data>(
            Data{pattern.universe(), {store, root_of(pattern), pattern.rule()}, palette_for(pattern.rule())});
      })) {}

Picture Scene::render(const Viewport& view) const {
  check_depth(view.shrink);
  const Rect area = view.aligned().area();
  Picture picture = blank_picture((area.width >> view.shrink).low_bits(),
                                  (area.height >> view.shrink).low_bits(), data_->palette);
  const SceneTree& tree = data_->tree;
  Painter(tree, view.shrink + tree.coding.shift, picture)
      .paint_round(tree.top.level, tree.top.id, {-area.x >> view.shrink, (1 - area.y) >> view.shrink});
  if (view.shrink == 0 && view.magnify > 1) return magnified(picture, view);
  return picture;
}

Picture render(const Pattern& pattern, const Viewport& view) {
  return Scene(pattern.cropped(view.area()).shifted(view.aligned().corner - view.corner)).render(view);
}

}  // namespace hashlife
