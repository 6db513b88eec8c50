#pragma once

#include "kernel/kernel.hpp"

namespace hashlife {

/// `Kernel::advance_32` or `advance_64`, by `side`, for a many-state rule file.
void walk_tree(unsigned side, Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count,
               Leaf* centres);

}  // namespace hashlife
