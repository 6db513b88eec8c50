#pragma once

#include "opencl/devices.hpp"

namespace hashlife {

/// Compiles a program, or takes it from the user's cache folder. A cache that is missing, damaged or cannot
/// be written costs only time.
Owned<cl_program> build_program(cl_context context, const FoundDevice& device, const std::string& source);

}  // namespace hashlife
