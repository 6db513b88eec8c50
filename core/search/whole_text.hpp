#pragma once

#include <string>

#include "formats/byte_source.hpp"

namespace hashlife {

/// All of a stream, unpacked and decoded as a pattern's file would be.
inline std::string whole_text(std::istream& in) {
  const ByteSource bytes = decoded(bytes_of(in));
  std::string text;
  std::string block(1 << 16, '\0');
  while (const std::size_t size = bytes(block.data(), block.size())) text.append(block, 0, size);
  return text;
}

}  // namespace hashlife
