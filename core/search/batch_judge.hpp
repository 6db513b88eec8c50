#pragma once

#include "hashlife/batch.hpp"

namespace hashlife {

std::unique_ptr<Search::Judge> batch_judge(const BatchJob& job, const UniverseOptions& resources);

/// The rows that such a judge has reported, with their positions.
std::vector<std::pair<std::size_t, BatchRow>> rows_of_piece(std::string_view piece);

}  // namespace hashlife
