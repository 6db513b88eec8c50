#pragma once

#include "viewer/journal.hpp"

namespace hashlife::cli {

/// Writes an edited pattern to a new file, named after the one that was opened: in the current folder, or if
/// that fails, the temporary one. Gives what to tell the user.
std::string rescue(const Line& line);

}  // namespace hashlife::cli
