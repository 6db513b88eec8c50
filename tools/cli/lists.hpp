#pragma once

#include "hashlife/batch.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {

/// Like `stream_items`, but an empty list is refused at once, before any output is touched.
inline ItemSource items_of(const std::string& input, const std::filesystem::path& output,
                           const Limits& limits) {
  ItemSource rest = stream_items(input, output, limits);
  std::optional<BatchItem> first = rest();
  if (!first) throw InputError("there are no patterns in " + (input == "-" ? "standard input" : input));
  return [first, rest]() mutable { return first ? std::exchange(first, std::nullopt) : rest(); };
}

}  // namespace hashlife::cli
