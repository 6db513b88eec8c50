#include "viewer/jobs.hpp"
#include <tuple>

#include "platform/thread.hpp"

namespace hashlife::cli {

Jobs::State Jobs::state() {
  const std::lock_guard lock(mutex_);
  return state_;
}

void Jobs::begin(const std::string& title, const std::string& gesture, Turn turn) {
  std::unique_lock lock(mutex_);
  if (turn == Turn::kInstead) {
    ++cancellations_;
    cancelled_ = true;
    changed_.notify_all();
  }
  const auto is_cancelled = [&, before = cancellations_] {
    return is_closed_ || cancellations_ != before || (!gesture.empty() && gesture == cancelled_gesture_);
  };
  const auto is_over = [&] { return !state_.job || is_cancelled(); };
  if (turn == Turn::kSoon) changed_.wait_for(lock, std::chrono::seconds(2), is_over);
  if (turn == Turn::kAfter || turn == Turn::kInstead) changed_.wait(lock, is_over);
  if (is_cancelled()) throw Cancelled();
  if (state_.job) throw Busy("other work is running: wait for it, or cancel it");
  state_.job = Job{.title = title, .gesture = gesture};
  cancelled_ = false;
}

void Jobs::perform(const Work& work, const std::atomic<bool>& cancelled) const {
  const auto should_stop = [&, started = Clock::now()] {
    platform::let_others_run();
    return cancelled || (time_limit_ && Clock::now() - started > std::chrono::duration<double>(*time_limit_));
  };
  try {
    work({.should_stop = should_stop});
  } catch (const Cancelled&) {
    if (!cancelled) throw Error("stopped at the time limit");
    throw;
  } catch (const MemoryError& error) {
    throw MemoryError(error.what() + ("; " + std::string(kAdviceOnMemory)));
  }
}

void Jobs::run(const std::string& title, const std::string& gesture, Turn turn, const Work& work) {
  begin(title, gesture, turn);
  const auto finish = [&](const std::string& failure) {
    const std::lock_guard lock(mutex_);
    state_ = {std::nullopt, failure};
    changed_.notify_all();
  };
  try {
    perform(work, cancelled_);
  } catch (const std::exception& error) {
    const bool is_failure =
        dynamic_cast<const Cancelled*>(&error) == nullptr && dynamic_cast<const Stale*>(&error) == nullptr;
    finish(is_failure ? error.what() : "");
    throw;
  }
  finish("");
}

void Jobs::run_aside(const std::string& title, const Work& work) {
  const std::lock_guard one_at_a_time(guest_mutex_);
  try {
    run(title, "", Turn::kNow, work);
  } catch (const Busy&) {
    const auto leave = [](Jobs* jobs) {
      const std::lock_guard lock(jobs->mutex_);
      --jobs->guests_;
      jobs->changed_.notify_all();
    };
    ++guests_;
    const std::unique_ptr<Jobs, decltype(leave)> visit(this, leave);
    perform(work, false);  // cancelling is meant for the job
  }
}

void Jobs::cancel(const std::string& gesture) {
  const std::lock_guard lock(mutex_);
  if (gesture.empty()) {
    ++cancellations_;
  } else {
    cancelled_gesture_ = gesture;
  }
  if (gesture.empty() || (state_.job && state_.job->gesture == gesture)) cancelled_ = true;
  changed_.notify_all();
}

void Jobs::close() {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  cancelled_ = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !state_.job; });
}

void Jobs::report(const BigInt& from, const BigInt& reached, const BigInt& to) {
  const std::lock_guard lock(mutex_);
  if (state_.job)
    std::tie(state_.job->from, state_.job->reached, state_.job->to) = std::tie(from, reached, to);
}

void Jobs::wait_for_guests() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return guests_ == 0; });
}

}  // namespace hashlife::cli
