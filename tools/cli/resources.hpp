#pragma once

#include "cli/console.hpp"
#include "hashlife/universe.hpp"

namespace hashlife::cli {

/// What the options allow a command to use.
struct Resources {
  /// Throws `MemoryError` if the program alone needs more than the cap.
  explicit Resources(const Arguments& arguments);

  /// The same for a batch or a search, which uses no device, and says so if one was demanded.
  template <class Settings>
  Settings as(Console& console) const {
    if (universe.device != "auto" && universe.device != "cpu") {
      const Universe must_have_device(universe);
      console.note("searches and batches run only on the processor");
    }
    return {.threads = universe.threads,
            .memory = universe.memory,
            .kernel = universe.kernel,
            .engine = universe.engine,
            .beat = universe.beat};
  }

  std::size_t cap;           ///< on the memory of the whole process
  UniverseOptions universe;  ///< its memory is the part of the cap that is left for the library's tables
  std::optional<double> time_limit;
};

/// What to add to a message about running out of memory under the cap in force.
std::string memory_advice();

}  // namespace hashlife::cli
