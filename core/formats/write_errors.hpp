#pragma once

#include <filesystem>

#include "hashlife/error.hpp"

namespace hashlife {

/// Runs `action`, and turns a failure of the system into a `WriteError` about this path.
template <class Action>
auto writing_to(const std::filesystem::path& path, const Action& action) {
  try {
    return action();
  } catch (const std::system_error& cause) {
    throw WriteError("cannot write " + (path == "-" ? "to standard output" : path.string()) + ": " +
                     cause.what());
  }
}

}  // namespace hashlife
