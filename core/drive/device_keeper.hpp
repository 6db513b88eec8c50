#pragma once

// A universe's OpenCL device: which it may have, starting it, and what the user is told when it cannot be
// used. Starting takes from a fraction of a second to many, so it is done on a thread of its own while the
// processor works.

#include <future>
#include <set>

#include "opencl/device_hashlife.hpp"

namespace hashlife {

/// A device that has passed its self-test, for one rule.
struct ReadyDevice {
  ReadyDevice(const FoundDevice& found, const Rule& rule, std::size_t cap)
      : device(found, rule, cap), memo{device, cap} {}

  Device device;
  DeviceMemo memo;
};

class DeviceKeeper {
 public:
  /// The arguments are as in `UniverseOptions`.
  DeviceKeeper(Budget& budget, const std::string& name, std::size_t cap);

  bool is_demanded() const { return demanded_.has_value(); }
  /// Starts the device for this rule, if there may be one and that is not under way already.
  void start(const Rule& rule);
  /// Null unless it is ready for this rule. With `poll`, it waits for one that is starting.
  std::shared_ptr<ReadyDevice> ready_for(const Rule& rule, const std::function<void()>& poll = {});
  /// Gives the device up: for good if it has failed, and if it is only full, until the next jump.
  void give_up(const DeviceError& error);
  void drop_table();

  /// Each is given once.
  void note(const std::string& text);
  std::vector<std::string> take_notes() { return std::exchange(notes_, {}); }
  void add_to(Stats& stats) const;
  std::uint64_t squares() const {
    return closed_.device.squares + (ready_ ? ready_->device.stats().squares : 0);
  }

 private:
  void close();

  Budget& budget_;
  const std::size_t cap_;
  std::optional<FoundDevice> demanded_;
  bool is_possible_;
  std::optional<Reservation> driver_memory_;  // for one that was not asked for
  std::optional<Rule> rule_;                  // that it is ready for, or starting for
  std::future<std::shared_ptr<ReadyDevice>> starting_;
  std::shared_ptr<ReadyDevice> ready_;
  Stats closed_;  // the work of those that are gone
  std::vector<std::string> notes_;
  std::set<std::string> noted_;
};

}  // namespace hashlife
