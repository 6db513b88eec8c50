#include "hashlife/stop.hpp"

#include <utility>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

thread_local StopScope* innermost_scope = nullptr;

}  // namespace

StopScope::StopScope(std::function<bool()> should_stop)
    : should_stop_(std::move(should_stop)), outer_(std::exchange(innermost_scope, this)) {}

StopScope::~StopScope() { innermost_scope = outer_; }

void StopScope::check() {
  if (innermost_scope != nullptr && innermost_scope->should_stop_ && innermost_scope->should_stop_())
    throw Cancelled();
}

}  // namespace hashlife
