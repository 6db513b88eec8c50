#pragma once

#include <mutex>

#include "hashlife/pattern.hpp"

namespace hashlife {

/// Calls `action` with the mutex locked.
template <class Action>
auto holding(std::mutex& mutex, const Action& action) {
  const std::lock_guard lock(mutex);
  return action();
}

/// The threads to use when asked for at most `wanted`, or with 0 for all.
unsigned crew_size(unsigned wanted);

/// Runs `work(worker, control)` on `size` threads, for jobs that are long and share nothing. The caller only
/// calls `supervise`, every few milliseconds. If that or any work throws, the workers' controls stop them,
/// and the first exception is thrown again once all have ended.
void run_crew(unsigned size, const std::function<void(unsigned, const Control&)>& work,
              const std::function<void()>& supervise);

}  // namespace hashlife
