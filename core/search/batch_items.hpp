#pragma once

#include "base/spot.hpp"
#include "hashlife/items.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// Hashes of its name and of its bytes, with a dash between them.
std::string item_key(const BatchItem& item);

Loaded read_item(const Universe& universe, const BatchItem& item, ReadOptions options);
/// The cells of an item that is a short line of plain RLE, as most in a long list are, with no tree made.
std::optional<Spots> plain_cells(const BatchItem& item, const ReadOptions& options);

}  // namespace hashlife
