#pragma once

#include "ash/quick_settle.hpp"
#include "collisions/fingerprints.hpp"
#include "collisions/sieve.hpp"
#include "search/soup_runner.hpp"

namespace hashlife::collisions {

/// One thread's means to settle patterns, and to enter them in findings.
class Judge {
 public:
  Judge(const SweepJob& job, const Rule& rule, const UniverseOptions& resources);

  Bench& bench() { return bench_; }
  /// No shorter lifespan can be among the longest, so most need not be found exactly.
  void raise_record(std::uint64_t lifespan) { record_ = std::max(record_, lifespan); }

  /// The bounds of the cells start at (0,0). Those of a target have `kTargetState`.
  void enter(std::uint64_t number, const Spots& cells, const std::string& name, Findings& findings);
  /// One that cannot be read, or is in another rule, is entered as an error.
  void enter(std::uint64_t number, const BatchItem& item, Findings& findings);

 private:
  std::optional<SettledCells> settle_exactly(const Spots& cells);
  std::string fingerprints_of(const Spots& cells);

  const SweepJob& job_;
  Bench bench_;
  SoupRunner runner_;
  Screen screen_;
  SmallPhases phases_;
  bool keeps_;
  std::uint64_t record_ = 0;
};

}  // namespace hashlife::collisions
