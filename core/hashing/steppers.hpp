#pragma once

#include "hashing/slicer.hpp"
#include "step/stepper.hpp"

namespace hashlife {

/// Hashlife, on the open plane. It suits every rule and wants every turn.
class HashlifeStepper : public Stepper {
 public:
  HashlifeStepper(Workshop& shop, std::shared_ptr<const Program> program, Slicer& slicer)
      : shop_(shop), program_(std::move(program)), slicer_(slicer) {}

  bool suits(const Rule& rule, Node /*root*/) const override { return !rule.grid().bounded(); }
  bool wants(const Turn& /*turn*/) override { return true; }
  Moment advance(const Turn& turn) override;

 protected:
  virtual std::uint64_t choose_beat() { return shop_.tuning.beat > 0 ? shop_.tuning.beat : shop_.found_beat; }
  /// Null if it was stopped.
  virtual Root leap(const Moment& from, const BigInt& generations, const std::function<bool()>& should_stop);

  Workshop& shop_;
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
  bool wants(const Turn& turn) override;

 private:
  std::uint64_t choose_beat() override { return 1; }
  Root leap(const Moment& from, const BigInt& generations, const std::function<bool()>& should_stop) override;
};

}  // namespace hashlife
