#include "drive/self_test.hpp"

#include <random>

#include "kernel/kernel.hpp"
#include "opencl/device_hashlife.hpp"
#include "opencl/device_tiles.hpp"
#include "tiles/fields.hpp"
#include "tree/states.hpp"

namespace hashlife {

void self_test(Device& device) {
  constexpr int kSide = 24;
  constexpr int kGenerations = 21;
  // So small that some operations count as wide.
  constexpr std::size_t kTableBytes = std::size_t{256} << 10;
  const Rule& rule = device.rule();
  Store store(std::size_t{16} << 20, 1);
  std::minstd_rand random;
  std::vector<Cell> cells;
  for (int i = 0; i < kSide * kSide; ++i) {
    const unsigned state = random() % 4 == 0 ? random() % rule.states() : random() % 2;
    if (state != 0)
      cells.push_back({{i % kSide - kSide / 2, i / kSide - kSide / 2}, static_cast<std::uint8_t>(state)});
  }
  const Moment start{store.hold(tree_of_cells(store, cells, Coding::of(rule))), 1};
  const auto result_of = [&](Stepper&& stepper) {
    Moment now = start;
    for (const BigInt end = start.generation + kGenerations; now.generation < end;)
      now = stepper.advance({rule, now, end - now.generation, 1, 1, [](const Cost&) { return true; }});
    return now.root;
  };
  const Program program(rule, kernels()[0]);
  std::uint64_t tile_steps = 0;
  const Root expected = result_of(FieldStepper(
      store, [&](const FieldStepper::Start& from) { return load_field(store, program, from); }, tile_steps));
  const Root on_tiles = result_of(FieldStepper(
      store, [&](const FieldStepper::Start& from) { return load_device_tiles(store, device, from); },
      tile_steps));
  DeviceMemo memo{device, kTableBytes};
  const Root hashed = result_of(DeviceHashlife(store, memo, Slicer(kGenerations)));
  if (*on_tiles != *expected || *hashed != *expected)
    throw DeviceError("it gave wrong cells in the self-test");
}

}  // namespace hashlife
