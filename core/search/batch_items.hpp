#pragma once

#include "base/spot.hpp"
#include "hashlife/batch.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {

/// The two halves of `batch_key`.
std::string job_key(const BatchJob& job);
std::string item_key(const BatchItem& item);

Loaded read_item(const Universe& universe, const BatchItem& item, ReadOptions options);

/// None unless the text is RLE with no header or spaces, ends in `o!`, and keeps within both limits.
std::optional<Spots> cells_of_plain_rle(std::string_view text, std::int64_t most_side,
                                        std::size_t most_cells);
/// The cells of an item that is a short line of plain RLE, as most in a long list are, with no tree made.
std::optional<Spots> plain_cells(const BatchItem& item, const ReadOptions& options);

}  // namespace hashlife
