#include "hashlife/rule_memory.hpp"

#include <utility>

#include "hashlife/big_int.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

thread_local RuleMemoryScope* innermost_rule_memory = nullptr;

}  // namespace

RuleMemoryScope::RuleMemoryScope(std::size_t bytes)
    : limit_(bytes), outer_(std::exchange(innermost_rule_memory, this)) {}

RuleMemoryScope::~RuleMemoryScope() { innermost_rule_memory = outer_; }

void RuleMemoryScope::charge(std::size_t bytes) {
  RuleMemoryScope* const scope = innermost_rule_memory;
  if (scope == nullptr) return;
  scope->used_ += bytes;
  if (scope->used_ > scope->limit_)
    throw MemoryError("out of memory: compiling the rule file needs more than the " +
                      size_text(scope->limit_) + " that the cap leaves");
}

}  // namespace hashlife
