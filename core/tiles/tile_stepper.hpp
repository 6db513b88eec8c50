#pragma once

#include "step/stepper.hpp"
#include "tiles/tiles.hpp"

namespace hashlife {

/// The tile engine as a stepper, on the open plane or on a grid with four edges.
class TileStepper final : public Stepper {
 public:
  TileStepper(Store& store, const Program& program);
  ~TileStepper() override;

  bool suits(const Rule& rule, Node root) const override;
  bool wants(const Turn& turn) override;
  Moment advance(const Turn& turn) override;

 private:
  class Loaded;

  Store& store_;
  const Program& program_;
  std::unique_ptr<Loaded> loaded_;  // kept from one slice to the next
};

}  // namespace hashlife
