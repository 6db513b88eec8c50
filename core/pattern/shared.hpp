// What copies of a universe, and copies of a pattern, share. Other folders go through access.hpp.
#pragma once

#include "drive/driver.hpp"
#include "pattern/access.hpp"

namespace hashlife {

struct Universe::Core {
  explicit Core(const UniverseOptions& options);

  Store store;
  Engines engines;
  std::unique_ptr<Cache> cache;
  std::recursive_mutex mutex;  // recursive, since `Control::reached` may use the universe
};

struct Pattern::Data {
  // The cells, and what has been measured of them. Guarded by the universe's mutex.
  struct Cells {
    Root root;
    std::optional<BigInt> population;
    std::optional<Digest> digest;
  };

  Universe universe;
  std::shared_ptr<Cells> cells;
  std::shared_ptr<const Rule> rule;
  BigInt generation;
  std::shared_ptr<const std::vector<std::string>> comments;
};

}  // namespace hashlife
