#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/spot.hpp"

namespace hashlife::catalysts {

/// One of the common catalysts of Life.
struct BuiltIn {
  std::string_view name;
  std::string_view rle;
  unsigned recovery;  ///< enough for its usual reactions
  /// The cells that those change. All others in it or beside it are its anchors. One that has no front is
  /// small enough to be transparent, and has no anchors.
  std::optional<Box> front;
  int shortest = 1;  ///< of their absences
};

std::span<const BuiltIn> built_ins();
/// Null if there is none.
const BuiltIn* built_in_named(std::string_view name);

}  // namespace hashlife::catalysts
