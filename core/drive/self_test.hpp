#pragma once

#include "opencl/device.hpp"

namespace hashlife {

/// Advances a small soup in the device's rule with both of its engines, and throws `DeviceError` unless they
/// give what the processor does.
void self_test(Device& device);

}  // namespace hashlife
