#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace hashlife {

/// The cores that this process may use, by its affinity mask and its cgroup's quota.
unsigned usable_cores();

/// The default memory cap: three quarters of the least that free memory, the cgroup and `ulimit` allow.
std::size_t default_memory();

/// The SIMD kernels that this processor can run, fastest first. The last is always `portable`.
std::vector<std::string> available_kernels();

}  // namespace hashlife
