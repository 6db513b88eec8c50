#include "base/budget.hpp"

#include <cstring>

#include <new>
#include "hashlife/big_int.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kSmallestMapping = std::size_t{32} << 10;

std::size_t round_up(std::size_t value, std::size_t unit) { return (value + unit - 1) / unit * unit; }

bool is_mapped(std::size_t bytes) { return bytes >= kSmallestMapping; }

// What a block takes from the system. Small ones pay a line more, for malloc's header and alignment.
std::size_t footprint(std::size_t bytes) {
  if (bytes == 0) return 0;
  return is_mapped(bytes) ? round_up(bytes, platform::page_size()) : round_up(bytes, kCacheLine) + kCacheLine;
}

}  // namespace

void require_stack(std::size_t bytes) {
  if (platform::stack_room() < bytes)
    throw InputError(
        "beyond the depth limit of this thread's stack; `ulimit -s 16384` is enough for any jump");
}

Budget::Stop::Stop(Budget& budget, const std::function<bool()>& should_stop, bool is_shield)
    : budget_(budget),
      should_stop_(should_stop),
      outer_(std::exchange(budget.innermost_, this)),
      is_shield_(is_shield) {
  budget.thread_.store(std::this_thread::get_id(), std::memory_order_relaxed);
}

Budget::Stop::~Stop() { budget_.innermost_ = outer_; }

void Budget::check() const {
  if (!is_own_thread()) return;
  for (const Stop* stop = innermost_; stop != nullptr; stop = stop->outer_) {
    if (stop->should_stop_ && stop->should_stop_()) throw Cancelled();
    if (stop->is_shield_) return;
  }
  if (should_stop && should_stop()) throw Cancelled();
}

void* Budget::allocate(std::size_t bytes) {
  if (bytes == 0) return nullptr;
  const std::size_t cost = footprint(bytes);
  charge(cost);
  void* block = is_mapped(bytes) ? platform::map_pages(cost)
                                 : operator new(bytes, std::align_val_t{kCacheLine}, std::nothrow);
  if (block == nullptr) system_refused(cost);
  if (!is_mapped(bytes)) std::memset(block, 0, bytes);
  return block;
}

void* Budget::resize(void* block, std::size_t old_bytes, std::size_t new_bytes) {
  if (new_bytes == old_bytes) return block;
  // A block that is about to earn huge pages is copied, or its start would stay on small ones.
  const std::size_t old_cost = footprint(old_bytes);
  const std::size_t new_cost = footprint(new_bytes);
  const bool crosses = old_cost < kHugePage && new_cost >= kHugePage && new_cost <= room();
  if (!is_mapped(old_bytes) || !is_mapped(new_bytes) || crosses) {
    void* fresh = allocate(new_bytes);
    if (fresh != nullptr && block != nullptr) std::memcpy(fresh, block, std::min(old_bytes, new_bytes));
    free(block, old_bytes);
    return fresh;
  }
  const std::size_t added = new_cost - std::min(old_cost, new_cost);
  charge(added);
  void* moved = platform::remap_pages(block, old_cost, new_cost);
  if (moved == nullptr) system_refused(added);
  if (new_bytes < old_bytes) {
    std::memset(static_cast<char*>(moved) + new_bytes, 0, new_cost - new_bytes);
    used_ -= old_cost - new_cost;
  }
  return moved;
}

void Budget::free(void* block, std::size_t bytes) noexcept {
  if (block == nullptr) return;
  if (is_mapped(bytes)) {
    platform::unmap_pages(block, footprint(bytes));
  } else {
    operator delete(block, std::align_val_t{kCacheLine});
  }
  used_ -= footprint(bytes);
}

void Budget::charge(std::size_t bytes) {
  if (bytes > room()) {
    throw MemoryError("out of memory: the work needs more than the " + size_text(limit()) +
                      " that its tables may take");
  }
  peak_ = std::max(peak(), used_ += bytes);
}

void Budget::system_refused(std::size_t bytes) {
  used_ -= bytes;
  // The real limit is lower than the one we were given. Adopt it, so that collecting takes over.
  limit_ = std::min(limit(), used() + bytes);
  throw MemoryError("out of memory: the system refused " + size_text(bytes) + " more, with " +
                    size_text(used()) + " in use");
}

}  // namespace hashlife
