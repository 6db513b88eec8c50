#pragma once

#include <cstddef>
#include <limits>
#include <string>

namespace hashlife {

struct CgroupLimits {
  std::size_t memory = std::numeric_limits<std::size_t>::max();
  std::size_t cores = std::numeric_limits<std::size_t>::max();
};

/// The tightest limits of the process's control groups and their ancestors, version 1 or 2.
CgroupLimits cgroup_limits(const std::string& membership = "/proc/self/cgroup",
                           const std::string& mount = "/sys/fs/cgroup");

}  // namespace hashlife
