#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace hashlife {

/// These name things and notice damage; nothing secret rests on them.
std::array<std::uint8_t, 32> sha256(std::string_view text);
/// The first `digits` of it, in hexadecimal.
std::string short_hash(std::string_view text, std::size_t digits);

/// Only for names that apgsearch makes with it.
std::string md5_in_hex(std::string_view text);

}  // namespace hashlife
