#pragma once

#include <cstdint>
#include <string_view>

namespace hashlife {

/// `kStream` is for machines built on opposing streams of ships, and `kTiles` for chaos. `kAuto` moves among
/// those two and `kHashlife` during a jump.
enum class EngineKind : std::uint8_t { kAuto, kHashlife, kPlain, kStream, kTiles };

/// `auto`, `hashlife`, `plain`, `stream` or `tiles`. Throws `InputError` for any other.
EngineKind engine_named(std::string_view name);

}  // namespace hashlife
