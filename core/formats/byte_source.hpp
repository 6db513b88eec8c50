#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include "base/budget.hpp"

namespace hashlife {

/// Fills a buffer and returns how much of it was filled: 0 at the end and only then.
using ByteSource = std::function<std::size_t(char* buffer, std::size_t size)>;

/// The most text in one file, after unpacking.
constexpr std::uint64_t kMostTextBytes = std::uint64_t{16} << 30;

ByteSource bytes_of(std::istream& stream);
ByteSource bytes_of(std::string_view text);
/// With no path, standard input. While it waits for a pipe or a slow device, the budget can stop it.
ByteSource bytes_of_file(const std::optional<std::filesystem::path>& path, const Budget& budget);

/// Its first bytes, which it will give again.
std::string peek(ByteSource& source, std::size_t size);

/// Throws `InputError` if data of this kind unpacks to far more than any pattern does.
void check_expansion(const std::string& kind, std::uint64_t packed, std::uint64_t unpacked);

/// The same data as 8-bit text: gzip unpacked, UTF-16 turned into UTF-8, and a byte order mark dropped.
/// Throws `InputError` for damaged or oversized data, now or when it is reached.
ByteSource decoded(ByteSource raw);

/// All of it, `decoded`. Throws `InputError` beyond `most` bytes.
std::string whole_text(const ByteSource& raw, std::size_t most);

}  // namespace hashlife
