#pragma once

#include "hashlife/counts.hpp"

namespace hashlife {

/// An OpenCL device that can run the engine's kernels.
struct DeviceInfo {
  std::string name;
  std::string kind;  ///< `gpu`, `cpu` or `other`
  std::uint64_t memory = 0;
  bool shares_memory = false;  ///< its memory is the machine's own
  unsigned compute_units = 0;
  std::string driver;

  static const Fields<DeviceInfo>& fields();
};

/// The best first. Empty if there is no OpenCL library, or no driver.
std::vector<DeviceInfo> devices();

}  // namespace hashlife
