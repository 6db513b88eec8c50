// When a thread is idle, half of a batch goes to it, and it recurses on that by itself, in the same tables.
// The first failure of any thread is that of all, and the others then stop.
#pragma once

#include "hashing/recursion.hpp"

namespace hashlife {

class Sharing {
 public:
  /// Gives the recursion of a thread, by its number.
  using Recursions = std::function<Recursion&(unsigned worker)>;
  /// Unwinds a recursion that should stop.
  struct Stopped : std::exception {};

  Sharing(Leap& leap, Recursions recursions);

  /// Solves the squares with another thread's help. False, with nothing done, if that is not worth it.
  bool share(Stack& stack, unsigned level, Recursion::Job job, const Squares& squares);
  /// Decides anew whether the first thread may share its work at all.
  void review();
  /// After memory has run out, with so many squares computed since it last did.
  void note_collection(std::uint64_t work);

  bool has_failed() const { return has_failed_; }
  /// The first failure, if there was one. It is then forgotten.
  std::exception_ptr take_failure();

 private:
  struct SharedHalf;

  template <class Action>
  void noting_failure(const Action& action) noexcept;

  Leap& leap_;
  WorkerPool& pool_;
  const std::size_t least_shared_;
  Recursions recursions_;
  bool has_room_;
  bool is_worth_it_ = false;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace hashlife
