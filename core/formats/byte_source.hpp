#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <string_view>

namespace hashlife {

/// Fills a buffer and returns how much of it was filled: 0 at the end and only then.
using ByteSource = std::function<std::size_t(char* buffer, std::size_t size)>;

/// The most text in one file, after unpacking.
constexpr std::uint64_t kMostTextBytes = std::uint64_t{16} << 30;

ByteSource bytes_of(std::istream& stream);
ByteSource bytes_of(std::string_view text);

/// The same data as 8-bit text: gzip unpacked, UTF-16 turned into UTF-8, and a byte order mark dropped.
/// Throws `InputError` for damaged or oversized data, now or when it is reached.
ByteSource decoded(ByteSource raw);

}  // namespace hashlife
