#pragma once

// Hashlife for a wide rule. A signal moves by up to the range in a generation, so a generation is that many
// ticks, rounded up to a power of two, and the recursion stops at the smallest squares that can take a whole
// one.

#include "hashing/leap.hpp"
#include "wide/wide_field.hpp"

namespace hashlife {

class WideRecursion final : public Recursion {
 public:
  using Recursion::Recursion;

 private:
  void compute(unsigned level, Job job, const Squares& squares) override;

  Id stepped(unsigned level, Quad children, Steps steps);
  template <class Entry, class Key>
  Id intern(Table<Entry>& table, const Key& key);

  // The memo's steps of a rule that strobes start from even generations.
  const unsigned base_level_ = std::max(kLevel64, program_.tick_shift + (program_.rule.strobes() ? 3 : 2));
  WideField field_{program_, store_.budget(), [this] { leap_.poll(stack_); }};
};

}  // namespace hashlife
