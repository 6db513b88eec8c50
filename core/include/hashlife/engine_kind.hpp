#pragma once

#include <cstdint>
#include <string_view>

namespace hashlife {

/// `kStream` is for machines built on opposing streams of ships, `kTiles` for chaos, and `kMetacell` for
/// machines built of metapixels. `kAuto` moves among those and `kHashlife` during a jump.
enum class EngineKind : std::uint8_t { kAuto, kHashlife, kPlain, kStream, kTiles, kMetacell };

/// `auto`, `hashlife`, `plain`, `stream`, `tiles` or `metacell`. Throws `InputError` for any other.
EngineKind engine_named(std::string_view name);

}  // namespace hashlife
