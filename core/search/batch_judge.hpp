#pragma once

#include "hashlife/batch.hpp"

namespace hashlife {

std::unique_ptr<Search::Judge> batch_judge(const BatchJob& job, const UniverseOptions& resources);

}  // namespace hashlife
