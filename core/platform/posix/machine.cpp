#include "hashlife/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "platform/cgroup.hpp"
#include "platform/memory.hpp"

namespace hashlife {
namespace {

std::size_t free_memory() {
  std::ifstream info("/proc/meminfo");
  for (std::string word; info >> word;) {
    std::size_t kilobytes = 0;
    if (word == "MemAvailable:" && info >> kilobytes) return kilobytes << 10;
  }
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * platform::page_size();
}

std::size_t address_space_left(int resource) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
  std::size_t pages = 0;
  if (resource == RLIMIT_AS) std::ifstream("/proc/self/statm") >> pages;
  return limit.rlim_cur - std::min<std::size_t>(limit.rlim_cur, pages * platform::page_size());
}

}  // namespace

unsigned usable_cores() {
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
#if defined(__linux__)
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  return static_cast<unsigned>(std::clamp<std::size_t>(cores, 1, cgroup_limits().cores));
}

std::size_t default_memory() {
  const std::size_t least = std::min({free_memory(), cgroup_limits().memory, address_space_left(RLIMIT_AS),
                                      address_space_left(RLIMIT_DATA)});
  return least / 4 * 3;
}

}  // namespace hashlife
