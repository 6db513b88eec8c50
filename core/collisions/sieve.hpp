#pragma once

#include "collisions/small_patterns.hpp"
#include "hashlife/sweep.hpp"

namespace hashlife::collisions {

/// Objects by apgcode.
using Counts = std::map<std::string, std::uint64_t>;

/// The whole of a sieve, in words; empty if it is not set.
std::string name_of(const Sieve& sieve);

/// A sieve, made ready for one rule. Most patterns are turned away by their census alone.
class Screen {
 public:
  using Move = std::optional<std::pair<std::int64_t, std::int64_t>>;

  /// Throws `InputError` if a wanted product is not periodic.
  Screen(Sieve sieve, SmallWorld& world);

  bool wants(const std::string& code) const { return wanted_.contains(code); }
  /// True if it wants a row that holds no cells: one for growth, or for a notable pattern.
  bool wants_label() const { return wants_label_; }
  /// `target` has its cells at generation 0, and is empty if there is none.
  bool may_pass(const Counts& census, const Spots& target);
  /// True if `passes` needs the cells at the end.
  bool looks_at_ash(const Spots& target) const { return !target.empty() || !arrangements_.empty(); }
  bool passes(const Finding& finding, const Spots& ash) const;
  /// From where the target would be if nothing had hit it to its nearest copy in the ash, in any phase.
  Move move_of(const Spots& target, const Counts& census, const Spots& ash, std::uint64_t lifespan);

 private:
  void want(const std::string& text);
  const Shape& target_shape(const Spots& target);
  void count_parts(const Shape& shape, Counts& counts);

  Sieve sieve_;
  SmallWorld& world_;
  Counts wanted_;
  bool wants_label_ = false;
  std::vector<std::vector<Spots>> arrangements_;  // of each product with several parts, in every pose
};

}  // namespace hashlife::collisions
