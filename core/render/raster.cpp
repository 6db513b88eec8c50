#include <cmath>

#include "api/internals.hpp"
#include "hashlife/render.hpp"
#include "tree/measure.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

constexpr float kFaintest = 70;  // of 255
constexpr unsigned kLeastGriddedCell = 6;

// Holds, for each sample, 1 + log2 of the live cells in it, or 0. Logarithms do not overflow at any zoom.
class Sampler {
 public:
  Sampler(Store& store, unsigned shrink, std::size_t width, std::size_t height)
      : store_(store),
        shrink_(shrink),
        width_(width),
        weights_(store.budget(), width * height),
        known_(store.budget()) {}

  // The node's corner is the sample (x,y), and all of its cells are in view.
  void paint(unsigned level, Id id, std::size_t x, std::size_t y) {
    if (id == 0) return;
    if (level <= shrink_) {
      weights_[y * width_ + x] = weight(level, id);
    } else if (level == kLeafLevel) {
      paint_leaf(store_.leaf(id), x, y);
    } else {
      const Quad children = store_.children(level, id);
      const std::size_t half = std::size_t{1} << (level - 1 - shrink_);
      for (std::size_t q = 0; q < 4; ++q) paint(level - 1, children[q], x + q % 2 * half, y + q / 2 * half);
    }
  }

  const Array<float>& weights() const { return weights_; }

 private:
  void paint_leaf(const Leaf& leaf, std::size_t left, std::size_t top) {
    const unsigned side = 1U << shrink_;
    for (unsigned y = 0; y < kLeafSide; y += side) {
      for (unsigned x = 0; x < kLeafSide; x += side) {
        unsigned cells = 0;
        for (unsigned row = y; row < y + side; ++row)
          cells += count_bits((leaf.rows[row] >> x) & ((1U << side) - 1));
        if (cells > 0)
          weights_[(top + y / side) * width_ + left + x / side] = 1 + std::log2(static_cast<float>(cells));
      }
    }
  }

  float weight(unsigned level, Id id) {
    if (id == 0) return 0;
    if (level == kLeafLevel) return 1 + std::log2(static_cast<float>(population(store_.leaf(id))));
    return known_.remembered(std::uint64_t{level} << 32 | id, [&] {
      std::array<float, 4> parts{};
      for (std::size_t q = 0; q < 4; ++q) parts[q] = weight(level - 1, store_.children(level, id)[q]);
      const float most = std::ranges::max(parts);
      float share = 0;
      for (const float part : parts) share += part > 0 ? std::exp2(part - most) : 0;
      return most + std::log2(share);
    });
  }

  Store& store_;
  unsigned shrink_;
  std::size_t width_;
  Array<float> weights_;
  FlatMap<std::uint64_t, float> known_;
};

Picture shaded(const Array<float>& weights, std::size_t samples_across, const Viewport& view,
               unsigned magnify) {
  float most = 0;
  float least = INFINITY;
  for (const float weight : std::span(weights.data(), weights.size())) {
    most = std::max(most, weight);
    if (weight > 0) least = std::min(least, weight);
  }
  // A narrow range of densities is not stretched into a false contrast.
  const float scale = (255 - kFaintest) / std::max(most - least, 3.0F);
  const auto on_grid_line = [&](unsigned pixel) {
    return magnify >= kLeastGriddedCell && pixel % magnify == magnify - 1;
  };
  Picture picture{view.width, view.height, std::vector<std::uint8_t>(std::size_t{view.width} * view.height)};
  for (unsigned y = 0; y < view.height; ++y) {
    for (unsigned x = 0; x < view.width; ++x) {
      const float weight = weights[y / magnify * samples_across + x / magnify];
      if (weight == 0 || on_grid_line(x) || on_grid_line(y)) continue;
      picture.shades[std::size_t{y} * view.width + x] =
          static_cast<std::uint8_t>(255 - (most - weight) * scale);
    }
  }
  return picture;
}

}  // namespace

Picture render(const Pattern& pattern, const Viewport& view) {
  const Rect area = view.area();
  const std::size_t across = (area.width >> view.shrink).low_bits();
  const std::size_t down = (area.height >> view.shrink).low_bits();
  // With the view's corner at the corner of a root's nodes, each pixel is exactly one node.
  const Pattern aligned = pattern.cropped(area).shifted(Point{0, 1} - area.corner());
  const auto level = std::max<unsigned>(kLeafLevel, view.shrink + std::bit_width(Viewport::kMostSide));
  return Internals::with_store(aligned, [&](Store& store) {
    Sampler sampler(store, view.shrink, across, down);
    sampler.paint(level, south_east_node(store, Internals::root(aligned), level), 0, 0);
    return shaded(sampler.weights(), across, view, view.shrink > 0 ? 1 : view.magnify);
  });
}

std::vector<Pattern> animation_frames(const Pattern& pattern, const Animation& animation,
                                      const Control& control) {
  std::vector<Pattern> frames{pattern};
  while (frames.size() < animation.frames) frames.push_back(frames.back().advance(animation.step, control));
  const std::optional<Rect> first = pattern.bounds();
  const std::optional<Rect> after =
      animation.follow ? frames.back().advance(animation.step, control).bounds() : std::nullopt;
  if (!first || !after) return frames;
  // The travel of the middle of the bounds, in half cells, is spread evenly: the view does not shake with the
  // phases.
  const Point travel{after->x + after->right() - first->x - first->right(),
                     after->y + after->bottom() - first->y - first->bottom()};
  for (std::size_t i = 0; i < frames.size(); ++i) {
    frames[i] =
        frames[i].shifted({-(travel.x * i / (2 * frames.size())), -(travel.y * i / (2 * frames.size()))});
  }
  return frames;
}

}  // namespace hashlife
