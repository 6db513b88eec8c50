// WebAssembly has one heap, which only grows, and no pages. So blocks come from `malloc`, and `realloc` often
// resizes one where it is. The byte before a block says how far it was moved to align it.

#include "platform/memory.hpp"

#include <emscripten/stack.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "hashlife/machine.hpp"

namespace hashlife {

unsigned usable_cores() { return 1; }

// Half of what can be addressed, since a heap has gaps.
std::size_t default_memory() { return std::size_t{2000} << 20; }

}  // namespace hashlife

namespace hashlife::platform {
namespace {

constexpr std::size_t kAlignment = 64;

std::size_t lead_of(void* block) { return block == nullptr ? 0 : static_cast<std::uint8_t*>(block)[-1]; }

}  // namespace

std::size_t page_size() { return 4096; }

void* map_pages(std::size_t bytes) { return remap_pages(nullptr, 0, bytes); }

void* remap_pages(void* block, std::size_t old_bytes, std::size_t new_bytes) {
  const std::size_t old_lead = lead_of(block);
  auto* const whole =
      static_cast<char*>(std::realloc(static_cast<char*>(block) - old_lead, new_bytes + kAlignment));
  if (whole == nullptr) return nullptr;
  const std::size_t lead = kAlignment - reinterpret_cast<std::uintptr_t>(whole) % kAlignment;
  const std::size_t kept = std::min(old_bytes, new_bytes);
  if (lead != old_lead) std::memmove(whole + lead, whole + old_lead, kept);
  whole[lead - 1] = static_cast<char>(lead);
  std::memset(whole + lead + kept, 0, new_bytes - kept);
  return whole + lead;
}

void unmap_pages(void* block, std::size_t /*bytes*/) {
  std::free(static_cast<char*>(block) - lead_of(block));
}

void populate_pages(void* /*start*/, std::size_t /*bytes*/) {}

bool make_executable(void* /*block*/, std::size_t /*bytes*/) { return false; }

void return_large_blocks() {}

std::size_t stack_room() { return emscripten_stack_get_free(); }

}  // namespace hashlife::platform
