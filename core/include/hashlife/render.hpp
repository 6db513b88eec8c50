#pragma once

#include <span>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// Which cells a picture shows, and at what size.
struct Viewport {
  static constexpr unsigned kMostSide = 16384;

  Point corner;        ///< the top left cell
  unsigned width = 0;  ///< in pixels
  unsigned height = 0;
  unsigned shrink = 0;   ///< a pixel is 2^shrink cells wide; or,
  unsigned magnify = 1;  ///< if that is 0, a cell is this many pixels wide

  /// The cells in view.
  Rect area() const;
  /// The largest scale, up to `most_magnify`, at which `area` fits, with `area` in the middle.
  static Viewport fitting(const Rect& area, unsigned width, unsigned height, unsigned most_magnify = 32);
  /// The same scale and size, with `area` in the middle.
  Viewport centred_on(const Rect& area) const;
  /// The same scale, with as many pixels as `area` needs.
  Viewport sized_to(const Rect& area) const;
  /// Moved up and left by less than a pixel, so that each pixel is one square of a pattern's tree.
  Viewport aligned() const;
};

/// What a user asks of a picture's view. Whatever is left out is chosen to show everything.
struct Framing {
  using Size = std::array<unsigned, 2>;

  std::optional<Rect> window;
  std::optional<Size> size;  ///< in pixels; by default what the window needs, up to `room`
  std::string zoom;          ///< `4` is four pixels to a cell, and `1/8` eight cells to a pixel
  Size room{1280, 960};
  unsigned most_magnify = 32;  ///< unless `zoom` is given. With 1, as for text, there is no margin either.
  bool follows = false;        ///< a ship that is followed leaves its History trail behind

  /// One view for all the frames. Throws `InputError` for a bad size or zoom.
  Viewport of(std::span<const Pattern> frames) const;
};

/// The colour of each of the 256 bytes in pictures of this rule.
std::vector<Colour> palette_for(const Rule& rule);

/// A byte to a pixel, in rows: 0 where there is no cell, and up to 255 with the density of cells. With many
/// states each state has a run of bytes, from faint to full, and a pixel takes the state that prevails in it.
struct Picture {
  unsigned width = 0;
  unsigned height = 0;
  std::vector<std::uint8_t> shades;
  std::vector<Colour> palette = palette_for({});

  std::string png() const;
  /// Lines of Unicode half blocks, two pixels to a character.
  std::string text() const;
  /// The same in the palette's colours, by the escape sequences of a terminal with 24-bit colour.
  std::string coloured_text() const;
  /// `shades`, with each run of up to 255 zeros as a zero and its length: quick enough for live frames.
  std::string packed() const;
};

/// A pattern made ready to be drawn many times. It is a copy of the tree, charged to the universe's memory,
/// so any thread may draw it at once, even while the universe is busy with a jump. Copies share their data.
class Scene {
 public:
  explicit Scene(const Pattern& pattern);

  /// Draws `view.aligned()`, at a cost that follows the pixels alone. Shades are spread over the densities in
  /// the whole pattern, so they stay the same as the view moves.
  Picture render(const Viewport& view) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

/// The cost follows the pixels and the distinct nodes in view, not the cells. Shades are spread over the
/// densities that occur, on a log scale, and any pixel with a live cell is clearly visible.
Picture render(const Pattern& pattern, const Viewport& view);

struct Animation {
  unsigned frames = 30;
  BigInt step = 1;      ///< generations from one frame to the next
  bool follow = false;  ///< move the view at the pattern's own steady speed
};

/// The frames of an animation, each moved back by the pattern's travel if it is followed.
std::vector<Pattern> animation_frames(const Pattern& pattern, const Animation& animation,
                                      const Control& control = {});

/// A GIF that loops.
std::string gif(std::span<const Pattern> frames, const Viewport& view, unsigned frame_milliseconds,
                const Control& control = {});

}  // namespace hashlife
