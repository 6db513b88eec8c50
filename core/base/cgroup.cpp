#include "base/cgroup.hpp"

#include <algorithm>
#include <fstream>

#include "base/text.hpp"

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
    const auto fields = split(line, ':');  // hierarchy, controllers, path
    if (fields.size() < 3) continue;
    const std::string path = line.substr(fields[0].size() + fields[1].size() + 2);  // it may hold colons
    std::string folder = mount + "/" + std::string(fields[1]);
    tighten(limits, folder);
    for (const std::string_view part : words(path, "/")) tighten(limits, folder.append("/").append(part));
  }
  return limits;
}

}  // namespace hashlife
