#pragma once

#include "step/stepper.hpp"
#include "tiles/tile_chooser.hpp"
#include "tiles/tiles.hpp"

namespace hashlife {

/// The tile engine as a stepper, on the open plane or on a grid with four edges.
class TileStepper final : public Stepper {
 public:
  /// Unless it `is_forced`, it gives way to Hashlife, whose slices `rival_slice` gives, as `TileChooser`
  /// says.
  TileStepper(Store& store, const Program& program, std::uint64_t& tile_steps, bool is_forced,
              std::function<BigInt(const BigInt&)> rival_slice);
  ~TileStepper() override;

  bool suits(const Rule& rule, Node root) const override;
  bool wants(const Turn& turn) override;
  Moment advance(const Turn& turn) override;

 private:
  class Loaded;

  Moment take_turn(Loaded& loaded, const Turn& turn);

  Store& store_;
  const Program& program_;
  std::uint64_t& tile_steps_;
  bool is_forced_;
  TileChooser chooser_;
  std::unique_ptr<Loaded> loaded_;  // kept from one slice to the next
};

}  // namespace hashlife
