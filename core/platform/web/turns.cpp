// Threads that take turns, for a page whose host sends no special headers and which so cannot share memory.
//
// Each call from JavaScript has a stack of its own (see tools/viewer/static/worker.js), and the browser can
// suspend it there. So it is a thread in all but parallelism, and gives up its turn when it must wait or has
// run for a while. Emscripten's locks do nothing in such a build; the linker puts these in their place.

#include <emscripten.h>
#include <emscripten/stack.h>
#include <pthread.h>

#include <array>
#include <cerrno>
#include <utility>

#include "platform/thread.hpp"

extern "C" {
void _emscripten_stack_restore(std::uintptr_t pointer);
void* __cxa_get_globals();
}

// A message lets other events in as a timer would, without a timer's least delay.
EM_ASYNC_JS(void, hashlife_suspend, (int milliseconds), {
  await new Promise(function(resume) {
    if (milliseconds > 0) return setTimeout(resume, milliseconds);
    const channel = new MessageChannel();
    channel.port1.onmessage = function() { resume(channel.port1.close()); };
    channel.port2.postMessage(0);
  });
});

namespace hashlife::platform {
namespace {

constexpr double kTurnMilliseconds = 10;
constexpr int kWaitMilliseconds = 2;

double turn_began = 0;

void give_up_turn(int milliseconds) {
  const std::uintptr_t pointer = emscripten_stack_get_current();
  const std::uintptr_t base = emscripten_stack_get_base();
  const std::uintptr_t end = emscripten_stack_get_end();
  // The exceptions that this thread is handling, and how many it has in flight.
  auto& handled = *static_cast<std::array<std::uintptr_t, 2>*>(__cxa_get_globals());
  const auto own = std::exchange(handled, {});
  hashlife_suspend(milliseconds);
  _emscripten_stack_restore(pointer);
  emscripten_stack_set_limits(reinterpret_cast<void*>(base), reinterpret_cast<void*>(end));
  handled = own;
  turn_began = emscripten_get_now();
}

// What a mutex holds, after the word in which it has its type.
struct TurnLock {
  int type;
  std::uintptr_t owner;
  unsigned depth;
};

TurnLock& lock_of(pthread_mutex_t* mutex) { return *reinterpret_cast<TurnLock*>(mutex); }

}  // namespace

void let_others_run() {
  if (emscripten_get_now() > turn_began + kTurnMilliseconds) give_up_turn(0);
}

extern "C" {

pthread_t __wrap_pthread_self() { return reinterpret_cast<pthread_t>(emscripten_stack_get_base()); }

int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) {
  TurnLock& lock = lock_of(mutex);
  if (lock.depth > 0 && lock.owner != emscripten_stack_get_base()) return EBUSY;
  lock.owner = emscripten_stack_get_base();
  ++lock.depth;
  return 0;
}

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  while (__wrap_pthread_mutex_trylock(mutex) != 0) give_up_turn(kWaitMilliseconds);
  return 0;
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  --lock_of(mutex).depth;
  return 0;
}

int __wrap_pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* /*attributes*/) {
  *mutex = {};
  return 0;
}

// A wait may end for no reason, so every caller looks at its condition and its clock again.
int __wrap_pthread_cond_wait(pthread_cond_t* /*condition*/, pthread_mutex_t* mutex) {
  __wrap_pthread_mutex_unlock(mutex);
  give_up_turn(kWaitMilliseconds);
  return __wrap_pthread_mutex_lock(mutex);
}

int __wrap_pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                  const timespec* /*until*/) {
  return __wrap_pthread_cond_wait(condition, mutex);
}
}

}  // namespace hashlife::platform
