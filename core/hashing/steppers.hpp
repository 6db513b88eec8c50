#pragma once

#include "hashing/leap.hpp"
#include "step/stepper.hpp"

namespace hashlife {

/// The recursion that suits a rule.
Leap::Maker plain_recursion(const Program& program);
/// Advances by that, in the engine's rule. Null if it was stopped.
Root leap_plainly(Hashlife& engine, const Moment& from, const BigInt& generations,
                  const std::function<bool()>& should_stop);

/// Hashlife, on the open plane. It suits every rule.
class HashlifeStepper : public Stepper {
 public:
  HashlifeStepper(Hashlife& engine, std::shared_ptr<const Program> program, Slicer& slicer)
      : engine_(engine), program_(std::move(program)), slicer_(slicer) {}

  bool suits(const Rule& rule, Node /*root*/) const override { return !rule.grid().bounded(); }
  Moment advance(const Turn& turn) override;

 protected:
  /// Null if it was stopped.
  virtual Root leap(const Moment& from, const BigInt& generations, const std::function<bool()>& should_stop);

  Hashlife& engine_;
  std::shared_ptr<const Program> program_;
  Slicer& slicer_;
};

/// The stream engine (see layers.hpp). It shares the memo and the slices with Hashlife.
class StreamStepper final : public HashlifeStepper {
 public:
  using HashlifeStepper::HashlifeStepper;

  bool suits(const Rule& rule, Node root) const override {
    return !rule.many_states() && !rule.strobes() && !rule.is_wide() && HashlifeStepper::suits(rule, root);
  }

 private:
  Root leap(const Moment& from, const BigInt& generations, const std::function<bool()>& should_stop) override;
};

}  // namespace hashlife
