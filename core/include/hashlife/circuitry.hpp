#pragma once

// What a reflector, conduit or converter does to a signal. A circuit is anything periodic that stays in
// place. Its input is a ship, a Herschel or any other active pattern, and its outputs are ships and
// Herschels.

#include "hashlife/course.hpp"

namespace hashlife {

/// What is done with a Herschel that comes out, since it would wreck the circuit if it ran on.
enum class OutputRule : std::uint8_t {
  kFree,        ///< nothing: the outputs must all be ships
  kErase,       ///< it is deleted when it appears
  kKeepGlider,  ///< it runs for 22 generations, and all but its first natural glider is then deleted
};

/// `free`, `erase` or `keep-glider`.
OutputRule output_rule_named(std::string_view name);
std::string output_rule_name(OutputRule rule);

/// If the input is a Herschel, outputs are measured from its centre and its generation, with the circuit
/// turned so that it is `o$obo$3o$2bo!`. Otherwise they have the pattern's own coordinates.
struct CircuitOutput {
  std::string name;    ///< `Fx77` or `NW31T120`
  std::string object;  ///< `Herschel`, `signal`, or a ship's common name or apgcode
  BigInt delay;        ///< since the input; of a ship, its timing less the input's
  // Of a Herschel.
  std::optional<Point> offset;  ///< of its centre
  std::optional<BigInt> generation;
  std::string orientation;  ///< `F`, `R`, `B` or `L`, and perhaps `x`
  // Of a ship.
  std::optional<Course> course;
  std::optional<unsigned> turn;  ///< from an input that is a ship too, in degrees either way
  std::optional<bool> keeps_colour;

  static const Fields<CircuitOutput>& fields();
};

struct CircuitReport {
  std::string fault;  ///< why it does not work; empty if it is restored
  std::string input;  ///< `Herschel`, a ship's course, or RLE
  Point origin;       ///< from which the outputs are measured
  std::size_t period = 1;
  OutputRule output_rule = OutputRule::kFree;
  std::vector<CircuitOutput> outputs;  ///< Herschels first, and then ships by name
  /// The generations after which the circuit is as it would have been, with no other cell touching it.
  std::optional<std::int64_t> recovery;
  /// The least spacing of two inputs from which every larger one works; none if there is none.
  std::optional<std::int64_t> repeat_time;
  std::vector<std::int64_t> also_works_at;  ///< smaller spacings, at which six inputs in a row work too
  /// If outputs were erased by default, and the repeat time would be another with their gliders kept.
  std::optional<std::int64_t> repeat_time_with_glider;
  /// RLE on one line, by caption: the start, each Herschel that comes out, and the end.
  Named<std::string> stages;
  Rule rule;

  /// The names of the outputs, joined by underscores.
  std::string name() const;
  static const Fields<CircuitReport>& fields();
};

struct CircuitOptions {
  /// In the circuit's coordinates. Without it, the input is the one part that is not periodic in place.
  std::optional<Pattern> input;
  /// By default the first that leaves the circuit whole, though the glider is kept if something is there to
  /// eat it. It does not matter to a circuit that puts out only ships.
  std::optional<OutputRule> outputs;
  std::optional<Pattern> signal;  ///< an active pattern that takes the Herschel's place
  std::int64_t most = 10'000;     ///< generations in which one input must be dealt with
  bool with_repeat_time = true;
  Control control;
};

/// Throws `InputError` if no input or no circuit can be told apart, or `settle` does not take the rule.
CircuitReport measure_circuit(const Pattern& pattern, const CircuitOptions& options = {});

}  // namespace hashlife
