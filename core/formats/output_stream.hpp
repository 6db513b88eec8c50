#pragma once

#include <filesystem>

#include "base/descriptor.hpp"

namespace hashlife {

/// Opens an output for which `names_a_file` is false. Throws `WriteError`.
Descriptor open_stream(const std::filesystem::path& path);

}  // namespace hashlife
