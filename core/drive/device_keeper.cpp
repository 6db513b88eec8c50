#include "drive/device_keeper.hpp"

#include "drive/self_test.hpp"
#include "opencl/kernel_source.hpp"

namespace hashlife {
namespace {

// Enough for the self-test.
constexpr std::size_t kLeastDeviceMemory = std::size_t{512} << 10;

// What a driver may take of the machine's memory, beside its buffers.
constexpr std::size_t kDriverBytes = std::size_t{512} << 20;

void add_counts(Stats& sum, const DeviceStats& more, std::span<const LevelStats> levels) {
  DeviceStats& device = sum.device;
  if (!more.name.empty()) device.name = more.name;
  for (const auto count : {&DeviceStats::squares, &DeviceStats::tile_steps, &DeviceStats::launches,
                           &DeviceStats::waits, &DeviceStats::collections})
    device.*count += more.*count;
  device.peak_memory = std::max(device.peak_memory, more.peak_memory);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (i == sum.levels.size()) sum.levels.push_back({static_cast<unsigned>(kLeafLevel + i)});
    for (const auto count : {&LevelStats::lookups, &LevelStats::computed, &LevelStats::batches})
      sum.levels[i].*count += levels[i].*count;
  }
}

}  // namespace

DeviceKeeper::DeviceKeeper(Budget& budget, const std::string& name, std::size_t cap)
    : budget_(budget), cap_(cap), is_possible_(name != "cpu") {
  if (cap > 0 && cap < kLeastDeviceMemory)
    throw InputError("a device needs " + size_text(kLeastDeviceMemory) + " of memory or more");
  if (name == "cpu" || name == "auto") return;
  demanded_ = find_device(name);
  if (demanded_) return;
  const std::size_t count = find_devices().size();
  throw DeviceError("no such device: " + name + "; " +
                    (!has_opencl() ? "OpenCL is not installed, or this process was forked after using it"
                     : count == 0  ? "OpenCL has no driver for any device here"
                                   : "'hashlife devices' lists those that there are"));
}

void DeviceKeeper::start(const Rule& rule) {
  if (!is_possible_ || starting_.valid() || (rule_ && rule_->acts_like(rule)) || !runs_on_devices(rule))
    return;
  if (!demanded_ && !driver_memory_) {
    is_possible_ = budget_.room() >= 4 * kDriverBytes && may_have_gpu();
    if (!is_possible_) return;
    driver_memory_.emplace(budget_, kDriverBytes);
  }
  close();
  rule_ = rule.on({});
  const auto open = [found = demanded_, rule = *rule_, asked = cap_,
                     host = budget_.limit()]() mutable -> std::shared_ptr<ReadyDevice> {
    if (!found) found = find_device("gpu");
    if (!found) return nullptr;
    std::uint64_t cap =
        asked > 0 ? std::min<std::uint64_t>(asked, found->info.memory) : found->info.memory / 4 * 3;
    if (found->info.shares_memory)
      cap = std::min<std::uint64_t>(cap, std::max(host / 4 * 3, kLeastDeviceMemory));
    auto ready = std::make_shared<ReadyDevice>(*found, rule, cap);
    self_test(ready->device);
    ready->device.stats().squares = ready->device.stats().tile_steps = 0;
    return ready;
  };
  starting_ = std::async(std::launch::async, open);
}

std::shared_ptr<ReadyDevice> DeviceKeeper::ready_for(const Rule& rule, const std::function<void()>& poll) {
  while (starting_.valid()) {
    if (starting_.wait_for(std::chrono::milliseconds(poll ? 2 : 0)) != std::future_status::ready) {
      if (!poll) return nullptr;
      poll();
      continue;
    }
    try {
      ready_ = starting_.get();
      is_possible_ = ready_ != nullptr;
      if (ready_) ready_->device.share_budget(budget_);
    } catch (const DeviceError& error) {
      give_up(error);
    }
    if (poll) start(rule);  // that may have been for another rule
  }
  return ready_ && ready_->device.rule().acts_like(rule) ? ready_ : nullptr;
}

void DeviceKeeper::close() {
  if (ready_) add_counts(closed_, ready_->device.stats(), ready_->memo.levels);
  ready_ = nullptr;
}

void DeviceKeeper::give_up(const DeviceError& error) {
  const std::string name = ready_      ? ready_->device.stats().name
                           : demanded_ ? demanded_->info.name
                                       : "the GPU";
  note(name + " cannot go on: " + error.what() + ". The processor has taken over");
  if (ready_ && dynamic_cast<const DeviceFull*>(&error) != nullptr) return drop_table();
  is_possible_ = false;
  close();
}

void DeviceKeeper::drop_table() {
  if (ready_) ready_->memo.table.reset();
}

void DeviceKeeper::note(const std::string& text) {
  if (noted_.insert(text).second) notes_.push_back(text);
}

void DeviceKeeper::add_to(Stats& stats) const {
  add_counts(stats, closed_.device, closed_.levels);
  if (ready_) add_counts(stats, ready_->device.stats(), ready_->memo.levels);
}

}  // namespace hashlife
