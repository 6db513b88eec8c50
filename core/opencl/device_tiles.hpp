#pragma once

#include "opencl/device.hpp"
#include "step/field.hpp"

namespace hashlife {

/// The tile engine's field on a device, on the open plane or on a grid with four edges.
std::unique_ptr<Field> load_device_tiles(Store& store, Device& device, const FieldStepper::Start& start);

}  // namespace hashlife
