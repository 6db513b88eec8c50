#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace hashlife::platform {

std::int64_t process_id();

/// Whether the system shows a graphics or compute card to this process. It loads nothing.
bool has_card();
/// Loads the system's OpenCL library for good. False if there is none.
bool load_opencl();
/// A function of any library that has been loaded; null if there is none.
void* find_function(const char* name);

/// Where this user's programs keep what they can make again.
std::optional<std::filesystem::path> cache_folder();

}  // namespace hashlife::platform
