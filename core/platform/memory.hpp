// Memory straight from the system, in whole pages that are zero at first.
#pragma once

#include <cstddef>

namespace hashlife::platform {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::size_t page_size();
/// These two give null if the system refuses. A block keeps its content, and is not copied if that can be
/// helped.
void* map_pages(std::size_t bytes);
void* remap_pages(void* block, std::size_t old_bytes, std::size_t new_bytes);
void unmap_pages(void* block, std::size_t bytes);
/// Asks for these pages now and not at their first use. It writes nothing, and is harmless if they have gone.
void populate_pages(void* start, std::size_t bytes);
/// Turns a block into code that can run and cannot change. False if the system forbids that.
bool make_executable(void* block, std::size_t bytes);

/// Has `malloc` give large blocks back when they are freed.
void return_large_blocks();
/// The bytes that this thread's stack has left.
std::size_t stack_room();

}  // namespace hashlife::platform
