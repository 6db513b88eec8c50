#pragma once

#include "opencl/device_table.hpp"
#include "step/handover.hpp"
#include "step/slicer.hpp"

namespace hashlife {

/// What lasts on a device from one jump to the next.
struct DeviceMemo {
  Device& device;
  std::size_t bytes;  ///< for the table
  std::optional<DeviceTable> table;
  BigInt rest;  ///< the ticks of the leap that the table's rests are for; negative from an odd generation
  std::size_t round = 1;           ///< how many wide operations to queue before the host next looks
  std::vector<LevelStats> levels;  ///< from the leaves up
};

/// Hashlife on a device, on the open plane. It makes the same leaps as on the processor, but many to a slice,
/// since the tree must come home after each slice. It keeps no beat.
class DeviceHashlife final : public Stepper {
 public:
  /// Its leaps start as `slicer` would have them.
  DeviceHashlife(Store& store, DeviceMemo& memo, const Slicer& slicer)
      : store_(store), memo_(memo), first_slicer_(slicer) {}

  bool suits(const Rule& rule, Node /*root*/) const override { return !rule.grid().bounded(); }
  Moment advance(const Turn& turn) override;

 private:
  enum class Outcome : std::uint8_t { kLanded, kTooLong, kStopped };

  void begin_leap(DeviceTable& table, const BigInt& generations, bool odd);
  Outcome leap(DeviceTable& table, const Turn& turn, const BigInt& generations, bool odd);
  void count_work(DeviceTable& table);

  Store& store_;
  DeviceMemo& memo_;
  const Slicer& first_slicer_;
  Slicer slicer_;
  BigInt left_;  // where `slicer_` has got to
  Work work_;    // of the last leap
  Handover handover_{store_};
};

}  // namespace hashlife
