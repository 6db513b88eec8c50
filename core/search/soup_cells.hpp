#pragma once

#include <string_view>

#include "base/spot.hpp"

namespace hashlife {

/// The cells of `make_soup`, in reading order. Throws `InputError` for an unknown symmetry.
Spots soup_cells(std::string_view id, std::string_view symmetry);

}  // namespace hashlife
