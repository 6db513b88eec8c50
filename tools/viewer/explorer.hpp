#pragma once

// What the page explores: one pattern, and the generation of it that is shown.
//
// Whatever uses the universe is a job, which runs on its caller's thread, one at a time. A job publishes what
// it reaches as a `Scene` with its numbers, and those need no universe, so the view stays live however long
// the job takes.

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>

#include "hashlife/error.hpp"
#include "hashlife/render.hpp"
#include "hashlife/series.hpp"
#include "hashlife/universe.hpp"

namespace hashlife::cli {

/// Another job is running.
class Busy : public Error {
 public:
  using Error::Error;
};

class Explorer {
 public:
  using Clock = std::chrono::steady_clock;

  struct Opened {
    unsigned number;  ///< counts the patterns opened
    std::string name;
    Loaded loaded;
  };

  struct Shown {
    std::shared_ptr<const Opened> opened;
    Pattern pattern;
    Sample sample;
    std::optional<Rect> extent;
    Scene scene;
  };

  struct Job {
    std::string title;
    Clock::time_point started = Clock::now();
    BigInt from;  ///< these three are equal unless it is a jump
    BigInt reached;
    BigInt to;
  };

  struct Status {
    std::uint64_t serial = 0;  ///< of two, the later has the higher
    std::shared_ptr<const Shown> shown;
    std::optional<Job> job;
    std::string failure;  ///< why the last job failed, if it did
  };

  /// `time_limit` is in seconds, for each job.
  Explorer(const std::string& name, const Loaded& loaded, std::optional<double> time_limit);

  /// These three answer at once.
  Status status();
  /// Some of the generations passed so far, in order.
  std::vector<Sample> history();
  void cancel() { cancelled_ = true; }

  /// The rest are jobs, and throw `Busy` during another. After a failure the pattern is still there.
  void open(const std::string& name, std::string_view bytes, const ReadOptions& options);
  /// If it is cancelled, the last generation that it reached is shown.
  void go_to(const BigInt& generation);
  /// Calls `question` with the pattern that is shown.
  void ask(const std::string& title, const std::function<void(const Pattern&, const Control&)>& question);

 private:
  void run(const std::string& title, const std::function<void(const Control&)>& work);
  void begin(const std::string& name, const Loaded& loaded);
  void jump(const BigInt& generation, Control control);
  void show(const Pattern& pattern, const std::shared_ptr<const Opened>& opened);
  void record(const Pattern& pattern);

  const Universe universe_;
  const std::optional<double> time_limit_;
  std::atomic<bool> cancelled_ = false;
  std::deque<Pattern> recent_;  // to go back from; only a job uses them

  std::mutex mutex_;  // guards the rest, and is never held for long
  Status status_;
  std::vector<Sample> history_;
};

}  // namespace hashlife::cli
