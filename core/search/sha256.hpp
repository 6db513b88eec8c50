#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace hashlife {

/// FIPS 180-4. It names soups and notices damage; nothing secret rests on it.
std::array<std::uint8_t, 32> sha256(std::string_view text);

/// The first `digits` of it, in hexadecimal.
std::string short_hash(std::string_view text, std::size_t digits);

}  // namespace hashlife
