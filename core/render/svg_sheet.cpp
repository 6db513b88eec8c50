#include "render/sheet.hpp"

namespace hashlife {
namespace {

std::string css_of(Colour colour) {
  std::string text = "#";
  for (const unsigned channel : {colour.red, colour.green, colour.blue})
    text += {"0123456789abcdef"[channel / 16], "0123456789abcdef"[channel % 16]};
  return text;
}

std::string path_step(char command, double x, double y) {
  return command + Svg::number(x, 7) + " " + Svg::number(y, 7);
}

// The outline of the cells of each ink. Squares are joined into runs.
std::vector<std::string> outlines_of(const CellGrid& grid, bool with_background, const Control& control) {
  const double side = grid.side;
  const double edge = side / std::numbers::sqrt3;
  const std::string hexagon = path_step('m', 0, -edge) + path_step('l', side / 2, edge / 2) +
                              path_step('l', 0, edge) + path_step('l', -side / 2, edge / 2) +
                              path_step('l', -side / 2, -edge / 2) + path_step('l', 0, -edge) + "z";
  const int rim = grid.hexagonal ? 1 : 0;  // parts of hexagons fill the edges
  std::vector<std::string> outlines(grid.colours.size());
  for (int row = -rim; std::cmp_less(row, grid.rows + rim); ++row) {
    control.check();
    for (int column = -rim, end = 0; std::cmp_less(column, grid.columns + rim); column = end) {
      const unsigned ink = grid.ink(column, row);
      end = column + 1;
      if (ink == 0 && !with_background) continue;
      if (grid.hexagonal) {
        const Svg::Spot middle = grid.hexagon_middle(column, row);
        outlines[ink] += path_step('M', middle.x, middle.y) + hexagon;
        continue;
      }
      while (grid.ink(end, row) == ink) ++end;
      const std::string length = Svg::number((end - column) * side);
      outlines[ink].append(path_step('M', column * side, row * side)).append("h").append(length);
      outlines[ink].append("v").append(Svg::number(side)).append("h-").append(length).append("z");
    }
  }
  return outlines;
}

// They lie on the last pixel of each cell, as in a PNG.
std::string lines_between_squares(const SheetBox& box, const CellGrid& grid, bool with_border) {
  std::string path;
  const auto across = [&](double y) { path += path_step('M', 0, y) + "h" + std::to_string(box.width); };
  const auto down = [&](double x) { path += path_step('M', x, 0) + "v" + std::to_string(box.height); };
  for (unsigned row = with_border ? 0 : 1; row <= grid.rows; ++row) across(std::abs(row * grid.side - 0.5));
  for (unsigned column = with_border ? 0 : 1; column <= grid.columns; ++column)
    down(std::abs(column * grid.side - 0.5));
  return path;
}

}  // namespace

SvgSheet::SvgSheet(Framing::Size size, Colour background, const Control& control)
    : svg_(size[0], size[1], css_of(background)), control_(control) {}

void SvgSheet::fill(const SheetBox& box, Colour colour) {
  svg_.rectangle({1.0 * box.x, 1.0 * box.y}, box.width, box.height, css_of(colour));
}

void SvgSheet::cells(const SheetBox& box, const CellGrid& grid) {
  const bool ruled = grid.lines && grid.lines != grid.colours[0];
  const std::string stroke = grid.lines ? " stroke=\"" + css_of(*grid.lines) + "\"" : "";
  const std::string finish = grid.hexagonal ? stroke : R"( shape-rendering="crispEdges")";
  const std::vector<std::string> outlines = outlines_of(grid, grid.hexagonal && ruled, control_);
  svg_.within({1.0 * box.x, 1.0 * box.y}, box.width, box.height, [&] {
    fill({0, 0, box.width, box.height}, grid.colours[0]);
    for (std::size_t ink = 0; ink < outlines.size(); ++ink) {
      if (!outlines[ink].empty()) svg_.path(outlines[ink], css_of(grid.colours[ink]), finish);
    }
    if (grid.lines && !grid.hexagonal) svg_.path(lines_between_squares(box, grid, ruled), "none", stroke);
  });
}

void SvgSheet::polygon(std::span<const Svg::Spot> corners, Colour colour) {
  std::string steps;
  for (const Svg::Spot corner : corners) steps += path_step(steps.empty() ? 'M' : 'L', corner.x, corner.y);
  svg_.path(steps + "z", css_of(colour));
}

void SvgSheet::text(const SheetBox& box, std::string_view line, unsigned scale, Colour colour) {
  // A letter of a monospaced font is about six tenths of its size wide.
  svg_.text({box.x + box.width / 2.0, box.y + 8.0 * scale}, line,
            R"(text-anchor="middle" font-family="monospace" font-size=")" + std::to_string(1 + 8 * scale) +
                "\" fill=\"" + css_of(colour) + "\"");
}

}  // namespace hashlife
