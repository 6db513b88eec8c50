#pragma once

#include "engineering/circuit_parts.hpp"
#include "objects/courses.hpp"

namespace hashlife::engineering {

/// Cells that are put in, or that must be there and are taken out.
struct CircuitEdit {
  std::int64_t time;
  Spots cells;
  bool adds = false;
};
/// In order of time.
using CircuitEdits = std::vector<CircuitEdit>;

/// How a circuit ends after one input.
struct CircuitEnd {
  std::int64_t time = 0;      ///< by which it has settled
  Spots cells;                ///< then
  Spots missing;              ///< of the circuit
  Spots extra;                ///< that stay in place
  std::vector<Object> ships;  ///< from that time on

  bool is_restored() const { return missing.empty() && extra.empty(); }
};

/// Runs a circuit with its input, in various ways. Time 0 is the start.
class CircuitRuns {
 public:
  CircuitRuns(const CircuitParts& parts, const Program& program, Settler& settler);

  /// Calls visit(time, cells) for each generation up to `last`, before that generation's edits.
  void follow(const CircuitEdits& edits, std::int64_t last,
              const std::function<void(std::int64_t, const Spots&)>& visit);
  /// None if an edit cannot be made, or it does not settle by `most`.
  std::optional<CircuitEnd> finish(const CircuitEdits& edits, std::int64_t most);

  // In both of these, one input with these edits has this `end`.
  /// True if so many inputs leave the circuit whole, and as many copies of its outputs.
  bool works_at(const CircuitEdits& edits, const CircuitEnd& end, std::int64_t spacing, std::int64_t inputs);
  /// The spacings of two inputs that fail, of all multiples of the period; none if ever larger ones do. Until
  /// the end nothing is active outside `area`.
  std::optional<std::vector<std::int64_t>> failing_spacings(const CircuitEdits& edits, const CircuitEnd& end,
                                                            const Box& area);

 private:
  void start();
  void advance_to(std::int64_t time);
  bool apply(const CircuitEdit& edit);
  bool ships_meet(const CircuitEnd& end, std::int64_t spacing, std::int64_t inputs, std::int64_t since);
  bool meets_input(const CircuitEnd& end, std::int64_t spacing);
  Group<std::int64_t> group_of(const Spots& ship);

  const CircuitParts& parts_;
  Settler& settler_;
  Budget& budget_;
  Tiles tiles_;
  std::int64_t time_ = 0;
};

}  // namespace hashlife::engineering
