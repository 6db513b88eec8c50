#pragma once

// A figure says what goes where, and a sheet draws it: in pixels, or as SVG.

#include <numbers>

#include "hashlife/render.hpp"
#include "render/svg.hpp"

namespace hashlife {

/// A place on a sheet, in pixels.
struct SheetBox {
  unsigned x;
  unsigned y;
  unsigned width;
  unsigned height;
};

/// The cells of a panel, ready to draw. Where a pixel holds many cells, it is one cell here.
struct CellGrid {
  /// From one row of hexagons to the next, in their widths.
  static constexpr double kHexagonPitch = std::numbers::sqrt3 / 2;

  unsigned columns = 0;
  unsigned rows = 0;
  std::vector<std::uint16_t> inks;  ///< places in `colours`, of which the first is the background
  std::vector<Colour> colours;
  unsigned side = 1;            ///< of a cell, in pixels
  std::optional<Colour> lines;  ///< between cells
  bool hexagonal = false;
  unsigned first_row =
      0;  ///< 0 or 1, as its number is even or odd. Odd rows of hexagons lie half a cell to the left.

  unsigned ink(int column, int row) const {
    const bool inside = column >= 0 && row >= 0 && std::cmp_less(column, columns) && std::cmp_less(row, rows);
    return inside ? inks[static_cast<std::size_t>(row) * columns + column] : 0;
  }
  Svg::Spot hexagon_middle(int column, int row) const {
    return {side * (column + (((row + first_row) & 1) != 0 ? 0.25 : 0.75)),
            side * (row + 0.5) * kHexagonPitch};
  }
};

class Sheet {
 public:
  /// The room that a letter takes at a scale of 1.
  static constexpr unsigned kLetterWidth = 6;
  static constexpr unsigned kLineHeight = 11;

  virtual ~Sheet() = default;

  virtual void fill(const SheetBox& box, Colour colour) = 0;
  virtual void cells(const SheetBox& box, const CellGrid& grid) = 0;
  virtual void polygon(std::span<const Svg::Spot> corners, Colour colour) = 0;
  /// One line of UTF-8, in the middle of `box`.
  virtual void text(const SheetBox& box, std::string_view line, unsigned scale, Colour colour) = 0;
};

class PixelSheet final : public Sheet {
 public:
  /// `reserved` colours, the background first, are exact however many others there are.
  PixelSheet(Framing::Size size, const std::vector<Colour>& reserved);

  void fill(const SheetBox& box, Colour colour) override;
  void cells(const SheetBox& box, const CellGrid& grid) override;
  void polygon(std::span<const Svg::Spot> corners, Colour colour) override;
  void text(const SheetBox& box, std::string_view line, unsigned scale, Colour colour) override;
  Picture finish() { return std::move(picture_); }

 private:
  std::uint8_t byte_of(Colour colour);

  Picture picture_;
  std::map<std::array<std::uint8_t, 3>, std::uint8_t> bytes_;
};

class SvgSheet final : public Sheet {
 public:
  SvgSheet(Framing::Size size, Colour background, const Control& control);

  void fill(const SheetBox& box, Colour colour) override;
  void cells(const SheetBox& box, const CellGrid& grid) override;
  void polygon(std::span<const Svg::Spot> corners, Colour colour) override;
  void text(const SheetBox& box, std::string_view line, unsigned scale, Colour colour) override;
  std::string finish() const { return svg_.finish(); }

 private:
  Svg svg_;
  const Control& control_;
};

/// The characters of UTF-8 text.
std::vector<std::string_view> letters_of(std::string_view text);
/// A line that is too long loses its middle.
std::vector<std::string> lines_of_label(std::string_view label);

}  // namespace hashlife
