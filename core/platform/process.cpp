#include "platform/process.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace hashlife::platform {

std::int64_t process_id() { return getpid(); }

bool has_card() {
  return std::ranges::any_of(std::array{"/dev/nvidiactl", "/dev/kfd", "/dev/dri", "/dev/dxg", "/dev/mali0"},
                             [](const char* path) { return access(path, F_OK) == 0; });
}

// Functions are found by the global order, so that a debugger such as Oclgrind can stand in for the library.
bool load_opencl() { return dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL) != nullptr; }
void* find_function(const char* name) { return dlsym(RTLD_DEFAULT, name); }

std::optional<std::filesystem::path> cache_folder() {
  if (const char* own = std::getenv("XDG_CACHE_HOME"); own != nullptr && own[0] == '/') return own;
  if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/')
    return std::filesystem::path(home) / ".cache";
  return std::nullopt;
}

}  // namespace hashlife::platform
