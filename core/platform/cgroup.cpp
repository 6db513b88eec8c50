#include "platform/cgroup.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace hashlife {
namespace {

// "max" and -1, which mean no limit, are passed over like a missing file.
void tighten(CgroupLimits& limits, const std::string& folder) {
  for (const char* name : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"}) {
    long long bytes = 0;
    if (std::ifstream(folder + name) >> bytes && bytes > 0) {
      limits.memory = std::min<std::size_t>(limits.memory, bytes);
    }
  }
  long long quota = 0;
  long long period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0)
    limits.cores = std::min<std::size_t>(limits.cores, (quota + period - 1) / period);
}

}  // namespace

CgroupLimits cgroup_limits(const std::string& membership, const std::string& mount) {
  CgroupLimits limits;
  std::ifstream groups(membership);
  for (std::string line; std::getline(groups, line);) {
    // A line is a hierarchy, controllers and a path, with colons between them.
    const std::size_t controllers = line.find(':') + 1;
    const std::size_t path = line.find(':', controllers);
    if (path == std::string::npos) continue;
    std::filesystem::path folder = mount + "/" + line.substr(controllers, path - controllers);
    tighten(limits, folder.string());
    for (const auto& part : std::filesystem::path(line.substr(path + 1)).relative_path())
      tighten(limits, (folder /= part).string());
  }
  return limits;
}

}  // namespace hashlife
