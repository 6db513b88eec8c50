#include "platform/memory.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace hashlife::platform {

std::size_t page_size() {
  static const auto size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return size;
}

void unmap_pages(void* block, std::size_t bytes) { munmap(block, bytes); }

bool make_executable(void* block, std::size_t bytes) {
  if (mprotect(block, bytes, PROT_READ | PROT_EXEC) != 0) return false;
  __builtin___clear_cache(static_cast<char*>(block), static_cast<char*>(block) + bytes);
  return true;
}

#if defined(__linux__)

// Huge pages save most address-translation misses, but only blocks that are aligned can have them.
void* map_pages(std::size_t bytes) {
  const std::size_t slack = bytes >= kHugePage ? kHugePage : 0;
  void* mapping = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  if (slack == 0) return mapping;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapping) % kHugePage;
  char* block = static_cast<char*>(mapping) + lead;
  if (lead > 0) munmap(mapping, lead);
  munmap(block + bytes, slack - lead);
  madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

void* remap_pages(void* block, std::size_t old_bytes, std::size_t new_bytes) {
  if (void* aligned = new_bytes >= kHugePage && new_bytes > old_bytes ? map_pages(new_bytes) : nullptr) {
    if (mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE | MREMAP_FIXED, aligned) != MAP_FAILED) {
      madvise(aligned, new_bytes, MADV_HUGEPAGE);
      return aligned;
    }
    munmap(aligned, new_bytes);
  }
  // Under a limit on address space there may be no room for both blocks at once.
  void* moved = mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE);
  return moved == MAP_FAILED ? nullptr : moved;
}

void populate_pages(void* start, std::size_t bytes) {
  constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which the headers of older systems lack
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(start) % page_size();
  madvise(static_cast<char*>(start) - lead, bytes, kPopulateWrite);
}

#else

void* map_pages(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return block == MAP_FAILED ? nullptr : block;
}

// A block moves a piece at a time, so that it is never held twice.
void* remap_pages(void* block, std::size_t old_bytes, std::size_t new_bytes) {
  char* const old = static_cast<char*>(block);
  if (new_bytes < old_bytes) munmap(old + new_bytes, old_bytes - new_bytes);
  if (new_bytes <= old_bytes) return block;
  char* const fresh = static_cast<char*>(map_pages(new_bytes));
  for (std::size_t at = 0; fresh != nullptr && at < old_bytes; at += kHugePage) {
    const std::size_t piece = std::min(kHugePage, old_bytes - at);
    std::memcpy(fresh + at, old + at, piece);
    munmap(old + at, piece);
  }
  return fresh;
}

void populate_pages(void* /*start*/, std::size_t /*bytes*/) {}

#endif

void return_large_blocks() {
#if defined(__GLIBC__)
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

std::size_t stack_room() {
  thread_local const std::uintptr_t end = [] {  // asking takes a look at /proc
#if defined(__APPLE__)
    return reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())) -
           pthread_get_stacksize_np(pthread_self());
#else
    void* lowest = nullptr;
    std::size_t size = 0;
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &lowest, &size);
      pthread_attr_destroy(&attributes);
    }
    return reinterpret_cast<std::uintptr_t>(lowest);
#endif
  }();
  return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - end;
}

}  // namespace hashlife::platform
