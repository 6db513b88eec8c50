#pragma once

// Other people's collections are read from the folder that HASHLIFE_RESEARCH names.

#include <cstdio>
#include <cstdlib>

#include "support/support.hpp"

namespace hashlife::test {

inline std::filesystem::path collection(const std::string& name) {
  const char* const folder = std::getenv("HASHLIFE_RESEARCH");
  return folder != nullptr ? std::filesystem::path(folder) / name : "";
}

inline doctest::skip needs_collection(const std::string& name) {
  const bool runs = std::filesystem::exists(collection(name));
  if (!runs)
    std::fprintf(stderr, "*** SKIPPED: a test needs %s in the folder HASHLIFE_RESEARCH ***\n", name.c_str());
  return {!runs};
}

}  // namespace hashlife::test
