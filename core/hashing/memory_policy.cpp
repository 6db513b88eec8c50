#include "hashing/memory_policy.hpp"

#include <algorithm>

namespace hashlife {

// All levels' chunks must fit under the cap at once. When the memo is short of room, smaller chunks come back
// to its entries before they are dropped.
std::size_t MemoryPolicy::chunk() const {
  return std::clamp<std::size_t>(store_.budget().limit() >> (collections_ > 0 ? 19 : 17), 8, 128);
}

std::uint8_t MemoryPolicy::clock(std::uint64_t work) const {
  const MemoryBudget& budget = store_.budget();
  if (collections_ == 0 && budget.used() <= budget.limit() / 8) return 0;
  // 128 ticks are about as many squares as the cap can hold.
  constexpr std::size_t kBytesPerSquare = 32;
  return 128 +
         std::min<std::size_t>(127, (work - work_at_collection_) * 128 * kBytesPerSquare / budget.limit());
}

std::vector<std::size_t> MemoryPolicy::make_room(std::span<const InHand> in_hand, int failures,
                                                 std::uint64_t work) {
  const MemoryBudget& budget = store_.budget();
  // Keeping more saves recomputing but collects more often; five eighths did best on the speed suite.
  // If that leaves too little room to get any further, less is kept.
  const std::size_t eighths = std::max(0, 5 - 2 * failures);
  auto [dropped, kept_memo] = collect(store_, std::min(budget.used(), budget.limit()) / 8 * eighths, in_hand);
  work_at_collection_ = work;
  ++collections_;
  // With less room than this the run would do little but collect.
  if (!kept_memo && budget.room() < budget.limit() / 4) {
    throw MemoryError("out of memory: the pattern and the squares being worked on take " +
                      size_text(budget.used()) + " of the " + size_text(budget.limit()) +
                      " that tables may take");
  }
  return std::move(dropped);
}

}  // namespace hashlife
