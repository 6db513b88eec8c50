#pragma once

#include "hashlife/devices.hpp"
#include "opencl/api.hpp"
#include "support/many_states.hpp"
#include "support/support.hpp"

namespace hashlife::test {

/// The tests take the best device that there is. Under CI they are never skipped, and so fail without one.
inline doctest::skip needs_device() {
  static const bool is_missing = [] {
    if (!devices().empty() || std::getenv("CI") != nullptr) return false;
    std::fputs("SKIPPED: the tests of devices need an OpenCL driver, such as PoCL\n", stderr);
    return true;
  }();
  return doctest::skip(is_missing);
}

inline Universe on_device(EngineKind engine, std::size_t memory = 0) {
  return Universe({.engine = engine, .device = "opencl", .device_memory = memory});
}

inline std::string digest_on_processor(const Pattern& start, const BigInt& generations) {
  return Universe({.device = "cpu"}).adopt(start).advance(generations).digest();
}

/// While one lives, the table of OpenCL's functions may be changed. `real` is the table as it was.
struct Tampering {
  Tampering() { real = has_opencl() ? opencl() : OpenCl{}; }
  ~Tampering() { opencl() = real; }
  Tampering(const Tampering&) = delete;
  Tampering& operator=(const Tampering&) = delete;

  static inline OpenCl real;
};

}  // namespace hashlife::test
