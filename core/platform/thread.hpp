#pragma once

#include <cstddef>
#include <functional>

namespace hashlife::platform {

/// Starts a thread with a stack of this size. Returns what waits for it to end; nothing if the system
/// refuses.
std::function<void()> start_thread(std::size_t stack_bytes, std::function<void()> work);

#if defined(_WIN32)
void at_thread_end(void (*action)(void*), void* argument);

/// This thread's own `T`. MinGW frees a `thread_local` before it runs its destructor.
template <class T>
T& of_this_thread() {
  thread_local T* own = nullptr;
  if (own == nullptr) at_thread_end([](void* old) { delete static_cast<T*>(old); }, own = new T{});
  return *own;
}
#else
/// This thread's own `T`.
template <class T>
T& of_this_thread() {
  thread_local T own{};
  return own;
}
#endif

/// Long work calls this often. It matters only in a browser, whose threads take turns: see web/turns.cpp.
#if defined(__EMSCRIPTEN__)
void let_others_run();
#else
inline void let_others_run() {}
#endif

}  // namespace hashlife::platform
