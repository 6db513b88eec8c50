#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace hashlife::cli {

/// The part of a cap on the whole process that is left for the library's tables; by default, of what the
/// machine allows. Throws `MemoryError` if the program alone needs more.
std::size_t table_memory(std::optional<std::size_t> cap);

/// What to add to a message about running out of memory under that cap.
std::string memory_advice();

}  // namespace hashlife::cli
