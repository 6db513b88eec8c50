#pragma once

#include "base/stopwatch.hpp"
#include "kernel/program.hpp"
#include "step/stepper.hpp"

namespace hashlife {

/// The tile engine for wide rules (see wide/wide_field.hpp), on the open plane or any of their grids.
///
/// Unless it is forced, it lends Hashlife some time now and then, up to a sixteenth of what the jump may
/// take. Hashlife goes on for as long as the generations that it makes would have taken the tiles longer.
class WideStepper final : public Stepper {
 public:
  WideStepper(Store& store, const Program& program, std::uint64_t& tile_steps, bool is_forced);
  ~WideStepper() override;

  bool suits(const Rule& rule, Node root) const override;
  bool wants(const Turn& turn) override;
  Moment advance(const Turn& turn) override;

 private:
  class Loaded;

  Moment take_turn(const Turn& turn);
  void consider_lending(const BigInt& generation, double generations_left);

  Store& store_;
  const Program& program_;
  std::uint64_t& tile_steps_;
  bool is_forced_;
  std::unique_ptr<Loaded> loaded_;  // kept from one slice to the next
  Stopwatch clock_;
  double seconds_ = 0;  // that the tiles have worked
  double rate_ = 0;     // their generations in a second
  double lent_ = 0;
  double next_loan_ = 0;
  double lent_until_ = 0;
  BigInt paid_to_;  // the generation up to which Hashlife has been given its time
};

}  // namespace hashlife
