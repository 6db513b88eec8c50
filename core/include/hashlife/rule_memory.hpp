#pragma once

#include <cstddef>

namespace hashlife {

/// Caps the memory that reading and compiling a rule file may take on this thread, for as long as it lives. A
/// universe sets one while it reads a pattern. Only the innermost counts.
class RuleMemoryScope {
 public:
  explicit RuleMemoryScope(std::size_t bytes);
  ~RuleMemoryScope();
  RuleMemoryScope(const RuleMemoryScope&) = delete;
  RuleMemoryScope& operator=(const RuleMemoryScope&) = delete;

  /// Counts so many more bytes as taken, and throws `MemoryError` if that passes the cap.
  static void charge(std::size_t bytes);

 private:
  std::size_t limit_;
  std::size_t used_ = 0;
  RuleMemoryScope* outer_;
};

}  // namespace hashlife
