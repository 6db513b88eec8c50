#include "opencl/device.hpp"

#include <bit>

#include "base/stopwatch.hpp"
#include "opencl/kernel_cache.hpp"
#include "opencl/kernel_source.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kMostUnwritten = std::size_t{32} << 20;
// Sleeping would be late for a short wait, and spinning wasteful for a long one.
constexpr double kWatchedAwakeSeconds = 0.002;

// Above 0 while it has not run.
cl_int status_of(const Owned<cl_event>& event) {
  cl_int status = CL_COMPLETE;
  HASHLIFE_CL(clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
              nullptr);
  check_status(std::min(status, 0), "a queued command");
  return status;
}

}  // namespace

// Queues a command, and keeps its event.
#define HASHLIFE_CL_ENQUEUE(name, ...)                                \
  do {                                                                \
    cl_event event = nullptr;                                         \
    HASHLIFE_CL(name, queue_.get(), __VA_ARGS__, 0, nullptr, &event); \
    events_.emplace_back(event);                                      \
  } while (false)

Device::Device(FoundDevice found, const Rule& rule, std::size_t cap)
    : found_(std::move(found)),
      rule_(rule),
      budget_(cap),
      stats_{found_.info.name},
      context_(HASHLIFE_CL_CREATE(clCreateContext, nullptr, 1U, &found_.id, nullptr, nullptr)),
      program_(build_program(context_.get(), found_, kernel_source(rule))),
      queue_(HASHLIFE_CL_CREATE(clCreateCommandQueue, context_.get(), found_.id,
                                cl_command_queue_properties{0})) {}

// What is still queued may be reading `written_`.
Device::~Device() { opencl().clFinish(queue_.get()); }

Buffer Device::allocate(std::size_t bytes) {
  if (bytes > found_.largest_buffer) throw DeviceFull("it is full");
  Buffer buffer{nullptr, bytes, {}};
  try {
    buffer.charges.emplace_back(budget_, bytes);
    if (host_budget_ != nullptr) buffer.charges.emplace_back(*host_budget_, bytes);
  } catch (const MemoryError&) {
    throw DeviceFull("it is full");
  }
  buffer.memory =
      HASHLIFE_CL_CREATE(clCreateBuffer, context_.get(), cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr);
  stats_.peak_memory = std::max(stats_.peak_memory, budget_.used());
  return buffer;
}

Buffer Device::extended(const Buffer& old, std::size_t bytes) {
  Buffer buffer = allocate(bytes);
  clear(buffer, bytes);
  if (old.bytes > 0) copy(old, 0, buffer, old.bytes);
  return buffer;
}

void Device::clear(const Buffer& buffer, std::size_t bytes) {
  launch("clear_words", spread(bytes / 4), buffer, std::array{cl_ulong{bytes / 4}});
}

void Device::copy(const Buffer& from, std::size_t from_byte, const Buffer& to, std::size_t bytes) {
  launch("copy_words", spread(bytes / 4), from, std::array{cl_ulong{from_byte / 4}}, to,
         std::array{cl_ulong{bytes / 4}});
}

void Device::write_bytes(const Buffer& to, std::span<const std::byte> bytes) {
  std::vector<std::byte>& own = written_.emplace_back(to.bytes);
  std::ranges::copy(bytes, own.begin());
  HASHLIFE_CL_ENQUEUE(clEnqueueWriteBuffer, to.memory.get(), CL_FALSE, 0, own.size(), own.data());
  written_bytes_ += own.size();
  if (written_bytes_ >= kMostUnwritten) finish();
}

void Device::finish() {
  ++stats_.waits;
  if (!events_.empty() && status_of(events_.back()) != CL_COMPLETE) HASHLIFE_CL(clFinish, queue_.get());
  for (const Owned<cl_event>& event : events_) status_of(event);
  events_.clear();
  written_.clear();
  written_bytes_ = 0;
}

void Device::read(const Buffer& from, void* to, std::size_t bytes) {
  HASHLIFE_CL_ENQUEUE(clEnqueueReadBuffer, from.memory.get(), CL_TRUE, 0, bytes, to);
  finish();
}

bool Device::watch(const std::function<bool()>& may_go_on) {
  HASHLIFE_CL(clFlush, queue_.get());
  for (const Stopwatch clock; !events_.empty() && status_of(events_.back()) != CL_COMPLETE;) {
    if (!may_go_on()) return false;
    if (clock.seconds() < kWatchedAwakeSeconds) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::duration<double>(std::min(clock.seconds() / 32, 0.002)));
    }
  }
  return true;
}

const Device::Entry& Device::kernel_named(const char* name) {
  if (const auto known = kernels_.find(name); known != kernels_.end()) return known->second;
  Entry entry{HASHLIFE_CL_CREATE(clCreateKernel, program_.get(), name)};
  HASHLIFE_CL(clGetKernelWorkGroupInfo, entry.kernel.get(), found_.id, CL_KERNEL_WORK_GROUP_SIZE,
              sizeof entry.largest_group, &entry.largest_group, nullptr);
  return kernels_.emplace(name, std::move(entry)).first->second;
}

void Device::enqueue(const Entry& entry, Items items) {
  const std::size_t group = std::min(items.group, std::bit_floor(entry.largest_group));
  const std::size_t all = (items.count + group - 1) / group * group;
  HASHLIFE_CL_ENQUEUE(clEnqueueNDRangeKernel, entry.kernel.get(), 1, nullptr, &all, &group);
  ++stats_.launches;
}

#undef HASHLIFE_CL_ENQUEUE

}  // namespace hashlife
