#pragma once

#include "hashlife/course.hpp"
#include "hashlife/period.hpp"
#include "hashlife/rule_range.hpp"
#include "hashlife/settle.hpp"

namespace hashlife {

/// Objects of one sort that an engine puts out, all going one way.
struct Output {
  std::string apgcode;    ///< empty if the objects have no code here
  std::string name;       ///< the common one, if they have one
  BigInt count;           ///< in one period of the engine; 0 if they have no code
  std::string direction;  ///< `north`, `south-east` and so on, y growing southwards; empty if they stay
  std::string speed;      ///< as `Period::speed`
  bool eaten = false;     ///< something at the far end destroys them, more slowly than they come

  static const Fields<Output>& fields();
};

/// What a pattern is, or becomes.
struct Identity {
  /// Proved: `empty`, `still life`, `oscillator`, `spaceship`; `ash`, for such objects that move apart;
  /// `gun`, `puffer`, `rake`, `wickstretcher`, and `linear growth` of any other build. Not proved: `growing`
  /// and `unknown`.
  std::string kind;
  bool proved = false;
  std::string sentence;          ///< the answer, for people
  std::optional<BigInt> period;  ///< the least, of the pattern or of its engine
  Point displacement;            ///< in one period
  std::string speed;             ///< as `Period::speed`
  std::optional<BigInt> from;    ///< the generation at which it has become that
  std::string apgcode;           ///< with `yl` or `zz` for one that grows; empty if it has none
  std::string name;              ///< the common one, if it has one
  std::vector<Output> output;
  std::vector<CensusEntry> census;   ///< of a pattern that settles
  std::optional<ObjectFacts> facts;  ///< of a small periodic one
  std::optional<double> exponent;    ///< of a `growing` one: a fit of its population to a power of time
  /// The same for the span of all that does not fly away, if that grows and the population does not.
  std::optional<double> bounds_exponent;
  std::optional<Pattern> becomes;  ///< the pattern at generation `from`
  /// Of the object or engine that it becomes, or for ash of its whole history. That is without the debris
  /// that an engine's start left. Only if it is proved, and `has_rule_range`.
  std::optional<RuleRange> rules;
  bool is_fed = false;           ///< the engine lives on ships that come from elsewhere
  std::optional<Course> course;  ///< of a spaceship, as `course_of` gives it
  /// Of the ships in ash, or of those that an engine sends out in one period. A gun's timings are modulo its
  /// period.
  std::vector<Course> ships;

  /// The output in a period by apgcode, whichever way it goes.
  std::vector<CensusEntry> output_counts() const;
  static const Fields<Identity>& fields();
};

struct IdentifyOptions {
  /// The longest period to look for, and the latest start. Without it the search goes to
  /// `kDefaultMostPeriod`, or is given up after some seconds' work; more for a large pattern.
  std::optional<BigInt> most;
  std::optional<BigInt> hint;  ///< a period to try first; it is proved like any other
  bool with_rules = true;
  Control control;
};

/// A History pattern is judged by its live cells.
Identity identify(const Pattern& pattern, const IdentifyOptions& options = {});

}  // namespace hashlife
