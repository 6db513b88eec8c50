#pragma once

#include "base/spot.hpp"
#include "hashlife/items.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// The rule that follows a tab on its line; empty if there is none.
std::string_view rule_of(const BatchItem& item);
/// The first place in which its rule is sought.
std::filesystem::path folder_of(const BatchItem& item);

Loaded read_item(const Universe& universe, const BatchItem& item, ReadOptions options);
/// The cells of an item that is a short line of plain RLE, as most in a long list are, with no tree made.
std::optional<Spots> plain_cells(const BatchItem& item, const ReadOptions& options);

}  // namespace hashlife
