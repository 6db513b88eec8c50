#pragma once

// Words and arrows at given cells of a panel.

#include "render/scheme.hpp"
#include "render/sheet.hpp"

namespace hashlife {

/// Where the middle of a cell is, in pixels from the corner of its panel.
using CellPlacer = std::function<Svg::Spot(const Point&)>;

std::vector<Point*> cells_of_callouts(Callouts& callouts);
/// Cells that a view must hold. Given its scale, they include the room that the words take.
std::vector<Point> corners_of_callouts(const Callouts& callouts, const std::optional<Viewport>& scale);
/// Throws `InputError` for one that could not be seen.
void check_callouts(const Callouts& callouts, const Viewport& view, const CellPlacer& middle_of);
/// `side` is that of a cell, in pixels.
void draw_callouts(Sheet& sheet, const SheetBox& panel, const Callouts& callouts, const CellPlacer& middle_of,
                   unsigned side, const ColourScheme& scheme);

}  // namespace hashlife
