#pragma once

#include "tree/edit.hpp"

namespace hashlife {

/// The union, or the symmetric difference, of the copies of one tree that are moved by the cells of the
/// other.
Node convolved(Store& store, Node a, Node b, SetOperation operation);

}  // namespace hashlife
