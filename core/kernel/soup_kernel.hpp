#pragma once

#include "kernel/kernel.hpp"

namespace hashlife {

/// The kernel with an `advance_32` that is faster for this rule when squares come by the dozen, if there is
/// one.
Kernel tuned_for_soups(Kernel kernel, const Circuits& circuits);

}  // namespace hashlife
