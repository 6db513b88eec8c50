// RLE on one line, with no header or spaces, to and from a list of cells. Searches deal in millions of such
// lines, too small to be worth a tree.
#pragma once

#include "base/spot.hpp"

namespace hashlife {

/// Of cells whose bounds start at (0,0), whatever their states.
std::string rle_of(const Spots& cells);
/// None unless the text is such a line, ends in `o!`, and keeps within both limits.
std::optional<Spots> cells_of_bare_rle(std::string_view text, std::int64_t most_side, std::size_t most_cells);

}  // namespace hashlife
