#pragma once

#include <functional>
#include <memory>

namespace hashlife {

class Access;
class Universe;

/// What work may spend that needs no universe, such as compiling a rule file.
struct Limits {
  std::size_t memory = 0;             ///< in bytes; 0 for no cap
  std::function<bool()> should_stop;  ///< asked now and then; true ends the work with `Cancelled`
};

/// Makes work that takes no `Control` stoppable: reading, measuring, listing and moving. While one lives the
/// universe is this thread's, and all work there asks `should_stop` now and then, which must not work there
/// itself. One with no function shields work that must finish.
class StopScope {
 public:
  explicit StopScope(const Universe& universe, std::function<bool()> should_stop = {});
  ~StopScope();
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;

 private:
  std::function<bool()> should_stop_;
  std::unique_ptr<Access> access_;
};

}  // namespace hashlife
