// Windows cannot move pages. So a block has many times its size in addresses set aside, and grows into them.

#include "platform/memory.hpp"

#include <algorithm>
#include <cstring>

#include "platform/windows/system.hpp"

namespace hashlife::platform {
namespace {

constexpr std::size_t kRoomToGrow = 64;

char* reserve_for(std::size_t bytes) {
  constexpr std::size_t kMostSpare = std::size_t{256} << 30;
  const std::size_t spare = std::min(bytes * kRoomToGrow, kMostSpare);
  return static_cast<char*>(VirtualAlloc(nullptr, bytes + spare, MEM_RESERVE, PAGE_NOACCESS));
}

bool commit(char* start, std::size_t bytes) {
  return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}

std::size_t spare_after(char* block, std::size_t bytes) {
  MEMORY_BASIC_INFORMATION next{};
  VirtualQuery(block + bytes, &next, sizeof next);
  return next.State == MEM_RESERVE && next.AllocationBase == block ? next.RegionSize : 0;
}

}  // namespace

std::size_t page_size() { return 4096; }

void* map_pages(std::size_t bytes) {
  char* const block = reserve_for(bytes);
  if (block == nullptr || commit(block, bytes)) return block;
  unmap_pages(block, bytes);
  return nullptr;
}

void* remap_pages(void* block, std::size_t old_bytes, std::size_t new_bytes) {
  char* const old = static_cast<char*>(block);
  if (new_bytes < old_bytes) VirtualFree(old + new_bytes, old_bytes - new_bytes, MEM_DECOMMIT);
  if (new_bytes <= old_bytes) return block;
  if (new_bytes - old_bytes <= spare_after(old, old_bytes))
    return commit(old + old_bytes, new_bytes - old_bytes) ? block : nullptr;
  // It moves a piece at a time, so that it is never held twice.
  char* const fresh = static_cast<char*>(map_pages(new_bytes));
  if (fresh == nullptr) return nullptr;
  for (std::size_t at = 0; at < old_bytes; at += kHugePage) {
    const std::size_t piece = std::min(kHugePage, old_bytes - at);
    std::memcpy(fresh + at, old + at, piece);
    VirtualFree(old + at, piece, MEM_DECOMMIT);
  }
  unmap_pages(block, old_bytes);
  return fresh;
}

void unmap_pages(void* block, std::size_t /*bytes*/) { VirtualFree(block, 0, MEM_RELEASE); }

void populate_pages(void* /*start*/, std::size_t /*bytes*/) {}

bool make_executable(void* block, std::size_t bytes) {
  DWORD before = 0;
  return VirtualProtect(block, bytes, PAGE_EXECUTE_READ, &before) &&
         FlushInstructionCache(GetCurrentProcess(), block, bytes);
}

void return_large_blocks() {}

std::size_t stack_room() {
  ULONG_PTR lowest = 0;
  ULONG_PTR highest = 0;
  GetCurrentThreadStackLimits(&lowest, &highest);
  return reinterpret_cast<ULONG_PTR>(&lowest) - lowest;
}

}  // namespace hashlife::platform
