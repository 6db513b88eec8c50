#pragma once

#include "base/spot.hpp"
#include "hashlife/batch.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// The two halves of `batch_key`.
std::string job_key(const BatchJob& job);
std::string item_key(const BatchItem& item);

Loaded read_item(const Universe& universe, const BatchItem& item, ReadOptions options);

/// The cells of an item that is a short line of plain RLE, as most in a long list are, with no tree made.
std::optional<Spots> plain_cells(const BatchItem& item, const ReadOptions& options);

}  // namespace hashlife
