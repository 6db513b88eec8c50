#pragma once

// The body of an apgcode: strips five rows high, a base-32 digit to a column with the top cell as bit 0. `z`
// starts the next strip; `w`, `x` and `y0` to `yz` stand for 2, 3 and 4 to 39 empty columns.

#include <string_view>

#include "base/spot.hpp"

namespace hashlife {

/// Encodes cells whose least x and least y are 0.
std::string wechsler_code(const Spots& cells);

/// The same in a Generations rule of so many states: a body for each bit of a cell's value, the lowest first,
/// with `_` between them. A live cell has the value 1, and a dying one 4 (states - state) - 2.
std::string layered_code(const Spots& cells, unsigned states);
/// Throws `InputError` if a cell has a value that no state has.
Spots layered_cells(std::string_view code, unsigned states);

/// Throws `InputError` if `code` is not a body.
Spots wechsler_cells(std::string_view code);

}  // namespace hashlife
