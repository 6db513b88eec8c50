#pragma once

// Whatever uses the universe is a job. Jobs run one at a time, each on its caller's thread. Brief work that
// changes nothing, such as a download, may also come as a guest: a long job lets go of the universe
// meanwhile.

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "hashlife/error.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife::cli {

/// What to do when memory has run out. Each host of the routes has its own.
extern const std::string_view kAdviceOnMemory;

/// Another job is running.
class Busy : public Error {
 public:
  using Error::Error;
};

/// The request was made for a state that is gone.
class Stale : public Error {
 public:
  Stale() : Error("the pattern has changed meanwhile, perhaps in another tab, so nothing was done") {}
};

class Jobs {
 public:
  using Clock = std::chrono::steady_clock;
  using Work = std::function<void(const Control&)>;

  /// What to do about a job that is already running.
  enum class Turn : std::uint8_t {
    kNow,      ///< throw `Busy`
    kSoon,     ///< wait a little, and then throw `Busy`
    kAfter,    ///< wait
    kInstead,  ///< cancel it, and all that wait
  };

  struct Job {
    std::string title;
    std::string gesture;
    Clock::time_point started = Clock::now();
    BigInt from;  ///< these three are equal unless it goes through generations
    BigInt reached;
    BigInt to;
  };

  struct State {
    std::optional<Job> job;
    std::string failure;  ///< why the last job failed, if it did
  };

  /// `time_limit` is in seconds, for each job.
  explicit Jobs(std::optional<double> time_limit) : time_limit_(time_limit) {}

  State state();
  void run(const std::string& title, const std::string& gesture, Turn turn, const Work& work);
  /// As a job if none is running, and otherwise as a guest.
  void run_aside(const std::string& title, const Work& work);
  /// Cancels the jobs of one gesture, even those yet to come; or, with none, all that run or wait.
  void cancel(const std::string& gesture);
  /// Cancels all jobs, even those yet to come, and waits for the one that is running.
  void close();

  /// These are for the job that is running.
  void report(const BigInt& from, const BigInt& reached, const BigInt& to);
  bool has_guests() const { return guests_ > 0; }
  void wait_for_guests();

 private:
  void begin(const std::string& title, const std::string& gesture, Turn turn);
  void perform(const Work& work, const std::atomic<bool>& cancelled) const;

  const std::optional<double> time_limit_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<unsigned> guests_ = 0;
  std::mutex guest_mutex_;  // one piece of work is done aside at a time, which bounds their memory

  std::mutex mutex_;  // guards the rest
  std::condition_variable changed_;
  State state_;
  bool is_closed_ = false;
  std::uint64_t cancellations_ = 0;
  std::string cancelled_gesture_;
};

}  // namespace hashlife::cli
