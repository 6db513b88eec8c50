#pragma once

#include "base/budget.hpp"
#include "hashlife/items.hpp"

namespace hashlife {

/// False for a hidden file, and for one that defines or colours a rule.
bool may_be_pattern(const std::filesystem::path& name);

/// The file that an item's path ends in: itself, or the archive that it leads into. Empty if there is none.
std::filesystem::path file_holding(const std::filesystem::path& path);

bool is_archive(const std::filesystem::path& path, const Budget& budget);

/// The files of a zip archive, as if it were a folder. The budget must outlive them.
ItemSource items_in_archive(const std::filesystem::path& path, Budget& budget);

}  // namespace hashlife
