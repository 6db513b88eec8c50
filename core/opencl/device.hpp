#pragma once

// An OpenCL device with the kernels of one rule. Commands are queued in order, and all are checked when the
// host next waits. Any failure is a `DeviceError`, after which the device is not to be used.

#include <deque>
#include <span>

#include "base/budget.hpp"
#include "hashlife/rule.hpp"
#include "hashlife/stats.hpp"
#include "opencl/devices.hpp"

namespace hashlife {

/// Memory on a device. It is not set until it is filled or written.
struct Buffer {
  Owned<cl_mem> memory;
  std::size_t bytes = 0;
  std::vector<Reservation> charges;
};

class Device {
 public:
  /// It may hold up to `cap` bytes.
  Device(FoundDevice found, const Rule& rule, std::size_t cap);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  const Rule& rule() const { return rule_; }
  const FoundDevice& found() const { return found_; }
  std::size_t cap() const { return budget_.limit(); }
  DeviceStats& stats() { return stats_; }
  /// From now on its buffers count against this too, if they are in the machine's own memory.
  void share_budget(Budget& host) { host_budget_ = found_.info.shares_memory ? &host : nullptr; }

  /// Throws `DeviceFull` beyond a cap, or the device's limit on one buffer.
  Buffer allocate(std::size_t bytes);
  /// A buffer of `bytes` that starts as `old` does, and goes on with zeros.
  Buffer extended(const Buffer& old, std::size_t bytes);
  void clear(const Buffer& buffer, std::size_t bytes);
  void copy(const Buffer& from, std::size_t from_byte, const Buffer& to, std::size_t bytes);
  /// Sets the whole buffer: `items`, which need not outlast the call, and then zeros.
  template <class Items>
  void write(const Buffer& to, const Items& items) {
    write_bytes(to, std::as_bytes(std::span(items)));
  }
  template <class Items>
  Buffer holding(const Items& items) {
    Buffer buffer = allocate(std::span(items).size_bytes());
    write(buffer, items);
    return buffer;
  }
  /// Waits.
  void read(const Buffer& from, void* to, std::size_t bytes);
  /// Waits for all that is queued, unless `may_go_on` says no first. The commands then run on unwatched.
  bool watch(const std::function<bool()>& may_go_on);

  /// How many items a launch has.
  struct Items {
    std::size_t count;
    std::size_t group;
  };
  /// At least `count`.
  static Items each(std::size_t count) { return {count, kGroup}; }
  /// For a kernel that loops over its work: no more than fill the device.
  Items spread(std::size_t count = ~std::size_t{0}) const {
    return {
        std::min<std::size_t>(count, found_.info.compute_units * (found_.info.kind == "gpu" ? 2048 : kGroup)),
        kGroup};
  }
  static Items one_group(std::size_t most) { return {1, most}; }

  /// The arguments are buffers, arrays for its vectors and `ulong`s, and numbers for its `uint`s.
  template <class... Arguments>
  void launch(const char* name, Items items, const Arguments&... arguments) {
    if (items.count == 0) return;
    const Entry& entry = kernel_named(name);
    cl_uint index = 0;
    (set_argument(entry.kernel.get(), index++, arguments), ...);
    enqueue(entry, items);
  }

 private:
  static constexpr std::size_t kGroup = 64;

  struct Entry {
    Owned<cl_kernel> kernel;
    std::size_t largest_group = 0;
  };

  template <class Argument>
  static void set_argument(cl_kernel kernel, cl_uint index, const Argument& argument) {
    if constexpr (std::is_same_v<Argument, Buffer>) {
      cl_mem memory = argument.memory.get();
      HASHLIFE_CL(clSetKernelArg, kernel, index, sizeof(cl_mem), static_cast<const void*>(&memory));
    } else if constexpr (std::is_integral_v<Argument>) {
      const auto word = static_cast<cl_uint>(argument);
      HASHLIFE_CL(clSetKernelArg, kernel, index, sizeof word, &word);
    } else {
      HASHLIFE_CL(clSetKernelArg, kernel, index, sizeof argument, &argument);
    }
  }

  const Entry& kernel_named(const char* name);
  void enqueue(const Entry& entry, Items items);
  void write_bytes(const Buffer& to, std::span<const std::byte> bytes);
  void finish();

  const FoundDevice found_;
  const Rule rule_;
  Budget budget_;
  Budget* host_budget_ = nullptr;
  DeviceStats stats_;
  Owned<cl_context> context_;
  Owned<cl_program> program_;
  Owned<cl_command_queue> queue_;
  std::map<std::string, Entry, std::less<>> kernels_;
  // Of the commands since the last wait.
  std::vector<Owned<cl_event>> events_;
  std::deque<std::vector<std::byte>> written_;
  std::size_t written_bytes_ = 0;
};

}  // namespace hashlife
