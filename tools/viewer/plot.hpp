#pragma once

// The populations for the page's plot. Near the start of a line every generation is counted, for as long as
// that is cheap. Beyond, there are only samples: the generations that jumps happened to pass.

#include <map>

#include "hashlife/series.hpp"
#include "viewer/journal.hpp"

namespace hashlife::cli {

class Plot {
 public:
  struct Mark {
    BigInt generation;
    BigInt population;
    bool is_joined =
        false;  ///< every generation since the mark before was counted, and its extremes are here
  };
  using Counts = std::map<BigInt, BigInt>;

  /// The population of each generation of a line, up to `generations` from its start or until it is too much
  /// work.
  static Counts count(const Line& line, const BigInt& generations, const Control& control);

  void add_counts(Counts counts);
  /// Beyond a few hundred, the one that adds least is dropped.
  void add_sample(const BigInt& generation, const BigInt& population);
  void forget_from(const BigInt& generation);
  /// A few hundred at most, in order.
  std::vector<Mark> up_to(const BigInt& last) const;

 private:
  Counts counts_;
  std::vector<Mark> samples_;
};

}  // namespace hashlife::cli
