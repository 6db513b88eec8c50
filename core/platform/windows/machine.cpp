#include "hashlife/machine.hpp"

#include <algorithm>
#include <bit>

#include "platform/windows/system.hpp"

namespace hashlife {

unsigned usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return std::max(1, std::popcount(allowed));
}

std::size_t default_memory() {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  // The second is what this process may still commit.
  return std::min(memory.ullAvailPhys, memory.ullAvailPageFile) / 4 * 3;
}

}  // namespace hashlife
