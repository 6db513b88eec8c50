#include "hashlife/error.hpp"
#include "hashlife/render.hpp"

namespace hashlife {
namespace {

BigInt pixels_for(const Viewport& view, const BigInt& cells) {
  return view.shrink > 0 ? ((cells - 1) >> view.shrink) + 1 : cells * view.magnify;
}

void set_zoom(Viewport& view, const std::string& zoom) {
  const bool shrinks = zoom.starts_with("1/");
  const std::string digits = zoom.substr(shrinks ? 2 : 0);
  const BigInt factor = digits.find_first_of("/-") == std::string::npos ? parse_count(digits) : 0;
  if (factor < 1 || (shrinks ? factor.bit_length() != factor.trailing_zeros() + 1 : factor > 1024))
    throw InputError("zoom: give pixels to a cell, from 1 to 1024, or 1/N for a power of two N");
  view.shrink = shrinks ? static_cast<unsigned>(factor.trailing_zeros()) : 0;
  view.magnify = shrinks ? 1 : static_cast<unsigned>(factor.low_bits());
}

}  // namespace

Rect Viewport::area() const {
  if (width < 1 || height < 1 || width > kMostSide || height > kMostSide || magnify < 1) {
    throw InputError("a picture must be from 1 to " + with_commas(kMostSide) + " pixels on each side");
  }
  const auto cells = [&](unsigned pixels) {
    return shrink > 0 ? BigInt(pixels) << shrink : BigInt((pixels - 1) / magnify + 1);
  };
  return {corner.x, corner.y, cells(width), cells(height)};
}

Viewport Viewport::fitting(const Rect& area, unsigned width, unsigned height, unsigned most_magnify) {
  Viewport view{{}, width, height, 0, std::max(most_magnify, 1U)};
  view.area();  // refuses a bad size
  while (pixels_for(view, area.width) > width || pixels_for(view, area.height) > height) {
    if (view.magnify > 1) {
      --view.magnify;
    } else {
      ++view.shrink;
    }
  }
  return view.centred_on(area);
}

Viewport Viewport::centred_on(const Rect& area) const {
  // By whole pixels, so that the area's corner is a pixel's.
  const auto margin = [&](unsigned pixels, const BigInt& cells) {
    const BigInt spare = (pixels - pixels_for(*this, cells)) >> 1;
    return shrink > 0 ? spare << shrink : spare / magnify;
  };
  Viewport view = *this;
  view.corner = area.corner() - Point{margin(width, area.width), margin(height, area.height)};
  return view;
}

Viewport Viewport::sized_to(const Rect& area) const {
  const auto pixels = [&](const BigInt& cells) {
    const BigInt count = pixels_for(*this, cells);
    if (count <= kMostSide) return static_cast<unsigned>(count.low_bits());
    throw InputError("at this zoom a side of the picture is " + with_commas(count) +
                     " pixels, and the most is " + with_commas(kMostSide));
  };
  return {area.corner(), pixels(area.width), pixels(area.height), shrink, magnify};
}

Viewport Viewport::aligned() const {
  // The squares of every level have a corner at (0,1).
  Viewport view = *this;
  view.corner = {corner.x >> shrink << shrink, ((corner.y - 1) >> shrink << shrink) + 1};
  return view;
}

Viewport Framing::of(std::span<const Pattern> frames) const {
  std::optional<Rect> box = window;
  for (const Pattern& frame : window ? frames.first(0) : frames) {
    if (const std::optional<Rect> own = follows ? frame.bounds() : frame.extent())
      box = box.value_or(*own).joined(*own);
  }
  const Rect area = box.value_or(Rect{0, 0, 1, 1});
  if (area.empty()) throw InputError("the window's width and height must be 1 or more");
  const Rect shown =
      !window && most_magnify > 1 ? area.grown(std::max(area.width, area.height) / 40 + 1) : area;
  const auto [width, height] = size.value_or(room);
  Viewport view = Viewport::fitting(shown, width, height, most_magnify);
  if (!zoom.empty()) set_zoom(view, zoom);
  return size ? view.centred_on(area) : view.sized_to(shown);
}

}  // namespace hashlife
