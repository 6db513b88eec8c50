#pragma once

#include "hashlife/devices.hpp"
#include "opencl/api.hpp"

namespace hashlife {

struct FoundDevice {
  cl_device_id id;
  DeviceInfo info;
  std::uint64_t largest_buffer;
};

/// In the order of `devices()`.
std::vector<FoundDevice> find_devices();

/// False if it is plain that there is none. Asking the drivers would load them all, and some take 100 MB.
bool may_have_gpu();

/// The device that `gpu`, `opencl` or `opencl:N` names, if it is there. Throws `InputError` for any other
/// name.
std::optional<FoundDevice> find_device(std::string_view name);

}  // namespace hashlife
